//! Stores the levels of a large breadth-first search, each split by hash into groups called *shards*. To save
//! memory, it drops the old levels that are needed neither to find duplicates nor to recover a path.

use std::hash::Hash;

use super::sharded_level::{Piece, ShardedLevel};
use super::visited::{SHARDS, Visited, shard_of};
use crate::base::problem::Structure;
use crate::base::report::{Side, Stop};
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::moves::Moves;

/// What the caller will want from the levels, which decides how many of them are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// Only the frontier.
    Frontier,
    /// A path, for which one level in several is enough.
    Path,
    EveryLevel,
}

pub(super) struct ShardedLevels<'a, S> {
    pub side: Side,
    structure: Structure,
    has_predecessors: bool,
    /// A state's own size, and that of the memory which it owns.
    pub state_bytes: usize,
    pub memory: Reservation<'a>,
    /// Every state so far. It is needed only if moves may be one-way, since those can lead back to
    /// any level.
    pub visited: Option<Visited<S>>,
    /// A level that was dropped is empty.
    levels: Vec<ShardedLevel<S>>,
    /// Each level before this one has been either dropped or kept for good.
    first_undecided: usize,
    /// The last level that was kept for good.
    last_kept: usize,
}

impl<'a, S: Clone + Eq + Hash> ShardedLevels<'a, S> {
    pub fn new(
        monitor: &'a Monitor<'a>,
        moves: &dyn Moves<S>,
        side: Side,
        structure: Structure,
    ) -> Self {
        let visited = (structure == Structure::Directed).then(Visited::new);
        let copies = 1 + usize::from(visited.is_some());
        Self {
            side,
            structure,
            has_predecessors: moves.has_predecessors(),
            state_bytes: size_of::<S>() + moves.heap_bytes_per_state(),
            memory: Reservation::new(monitor, copies * moves.heap_bytes_per_state()),
            visited,
            levels: Vec::new(),
            first_undecided: 0,
            last_kept: 0,
        }
    }

    /// Adds a copy of a level that was found by other means.
    pub fn copy_level(&mut self, states: &[S]) -> Result<(), Stop> {
        let key = |(place, state)| place as u64 | (shard_of(state) as u64) << 32;
        let mut keys: Vec<u64> = states.iter().enumerate().map(key).collect();
        keys.sort_unstable();
        let mut pieces = Vec::with_capacity(keys.len().min(SHARDS));
        for run in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
            let mut piece = Piece { shard: (run[0] >> 32) as usize, states: Vec::new() };
            self.memory.reserve(&mut piece.states, run.len())?;
            piece.states.extend(run.iter().map(|&key| states[key as u32 as usize].clone()));
            if let Some(visited) = &self.visited {
                visited.insert_all(&self.memory, piece.shard, &piece.states, &mut Vec::new())?;
            }
            pieces.push(piece);
        }
        self.memory.monitor.check()?;
        let mut level = ShardedLevel::new();
        level.extend(&self.memory, pieces)?;
        self.push(level)
    }

    /// Counts the copied states as stored. Call it once the originals are dropped.
    pub fn count_copied_states(&self) -> Result<(), Stop> {
        self.memory.add_states(self.levels.iter().map(|level| level.width() as u64).sum())
    }

    pub fn level(&self, depth: usize) -> &ShardedLevel<S> {
        &self.levels[depth]
    }

    pub fn frontier(&self) -> &ShardedLevel<S> {
        &self.levels[self.levels.len() - 1]
    }

    /// The finished levels that can hold a neighbour of the frontier, if every move can be undone:
    /// the level before it and, unless there are no odd cycles, the frontier itself.
    pub fn next_to_frontier(&self) -> &[ShardedLevel<S>] {
        let frontier = self.levels.len() - 1;
        match self.structure {
            Structure::Directed => &[],
            Structure::Undirected => &self.levels[frontier.saturating_sub(1)..],
            Structure::Bipartite => &self.levels[frontier.saturating_sub(1)..frontier],
        }
    }

    pub fn push(&mut self, level: ShardedLevel<S>) -> Result<(), Stop> {
        self.memory.push(&mut self.levels, level)
    }

    /// Frees the levels that are needed neither to go on nor for what the caller wants to `keep`.
    pub fn drop_old_levels(&mut self, keep: Keep) {
        for depth in self.first_undecided..self.levels.len().saturating_sub(2) {
            let is_needed = match keep {
                Keep::Frontier => false,
                Keep::Path => self.is_needed_for_path(depth),
                Keep::EveryLevel => true,
            };
            if is_needed {
                self.last_kept = depth;
            } else {
                if self.visited.is_none() {
                    self.memory.remove_states(self.levels[depth].width() as u64);
                }
                self.levels[depth].free(&self.memory);
            }
            self.first_undecided = depth + 1;
        }
    }

    /// A path is read back by a small search from each kept level to the one before. A level is kept
    /// when a longer gap would make that search nearly as large as the level itself.
    fn is_needed_for_path(&self, depth: usize) -> bool {
        const MAX_GAP: u32 = 16;
        let gap = (depth + 1 - self.last_kept) as u32;
        let search_size = (self.memory.monitor.branching().max(3) - 1).saturating_pow(gap);
        !self.has_predecessors
            || depth == 0
            || gap > MAX_GAP
            || search_size > self.levels[depth].width() as u64 / 4
    }
}
