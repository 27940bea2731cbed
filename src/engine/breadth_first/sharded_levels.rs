//! The levels of a large ball, and which of them can be let go.

use super::sharded_level::{Piece, ShardedLevel};
use super::visited::{Visited, shard_of};
use crate::base::problem::Structure;
use crate::base::report::Stop;
use crate::engine::direction::Direction;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;

/// What a ball is kept for, beyond growing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Only its frontier is read.
    Frontier,
    /// A path is read back through it.
    Path,
    EveryLevel,
}

pub(super) struct ShardedLevels<'a, D: Direction> {
    pub direction: D,
    structure: Structure,
    pub memory: Reservation<'a>,
    /// Every state, where moves may be one-way and so can lead back to any level.
    pub visited: Option<Visited<D::State>>,
    /// One that was let go is empty.
    levels: Vec<ShardedLevel<D::State>>,
    /// The levels before this have been either let go or kept for good.
    settled: usize,
    /// The last one kept for good.
    landmark: usize,
}

impl<'a, D: Direction> ShardedLevels<'a, D> {
    pub fn new<'s>(
        monitor: &'a Monitor<'a>,
        direction: D,
        structure: Structure,
        levels: impl Iterator<Item = &'s [D::State]>,
    ) -> Result<Self, Stop>
    where
        D::State: 's,
    {
        let visited = (structure == Structure::Directed).then(Visited::new);
        let copies = 1 + usize::from(visited.is_some());
        let memory = Reservation::new(monitor, copies * direction.heap_bytes_per_state());
        let mut sharded_levels = Vec::new();
        for states in levels {
            let mut sorted: Vec<_> = states.iter().map(|state| (shard_of(state), state)).collect();
            sorted.sort_by_key(|&(shard, _)| shard);
            let (mut level, mut pieces) = (ShardedLevel::new(), Vec::new());
            for run in sorted.chunk_by(|a, b| a.0 == b.0) {
                let mut piece = Piece { shard: run[0].0, states: Vec::new() };
                memory.reserve(&mut piece.states, run.len())?;
                piece.states.extend(run.iter().map(|&(_, state)| state.clone()));
                if let Some(visited) = &visited {
                    visited.insert_all(&memory, piece.shard, &piece.states, |_| ())?;
                }
                pieces.push(piece);
            }
            monitor.check()?;
            level.extend(&memory, pieces)?;
            memory.push(&mut sharded_levels, level)?;
        }
        let levels = sharded_levels;
        Ok(Self { direction, structure, memory, visited, levels, settled: 0, landmark: 0 })
    }

    /// Counts the levels it was made from as its own, once their first holder has let them go.
    pub fn adopt_states(&self) -> Result<(), Stop> {
        self.memory.add_states(self.levels.iter().map(|level| level.width() as u64).sum())
    }

    pub fn level(&self, depth: usize) -> &ShardedLevel<D::State> {
        &self.levels[depth]
    }

    pub fn frontier(&self) -> &ShardedLevel<D::State> {
        &self.levels[self.levels.len() - 1]
    }

    /// The only old levels that can hold a neighbour of the frontier, where moves reverse.
    pub fn next_to_frontier(&self) -> &[ShardedLevel<D::State>] {
        let frontier = self.levels.len() - 1;
        match self.structure {
            Structure::Directed => &[],
            Structure::Undirected => &self.levels[frontier.saturating_sub(1)..],
            Structure::Bipartite => &self.levels[frontier.saturating_sub(1)..frontier],
        }
    }

    pub fn push(&mut self, level: ShardedLevel<D::State>) -> Result<(), Stop> {
        self.memory.push(&mut self.levels, level)
    }

    /// Frees the levels that neither growing nor `keep` needs.
    pub fn thin(&mut self, keep: Keep) {
        for depth in self.settled..self.levels.len().saturating_sub(2) {
            let is_needed = match keep {
                Keep::Frontier => false,
                Keep::Path => self.is_landmark(depth),
                Keep::EveryLevel => true,
            };
            if is_needed {
                self.landmark = depth;
            } else {
                if self.visited.is_none() {
                    self.memory.remove_states(self.levels[depth].width() as u64);
                }
                self.levels[depth].free(&self.memory);
            }
            self.settled = depth + 1;
        }
    }

    /// A path is read back by a small search inward from one kept level to the next. So they lie
    /// as far apart as leaves that search far smaller than the levels between.
    fn is_landmark(&self, depth: usize) -> bool {
        const MAX_GAP: u32 = 16;
        let gap = (depth + 1 - self.landmark) as u32;
        let reach = (self.memory.monitor.branching().max(3) - 1).saturating_pow(gap);
        !self.direction.knows_inward()
            || depth == 0
            || gap > MAX_GAP
            || reach > self.levels[depth].width() as u64 / 4
    }
}
