//! Stores the levels of a large breadth-first search, each split by hash into groups called *shards*. To save
//! memory, it drops the old levels that are needed neither to find duplicates nor to recover a path.

use std::hash::Hash;

use super::sharded_level::{Piece, ShardedLevel};
use super::visited::{SHARDS, Visited, shard_of};
use crate::base::problem::Structure;
use crate::base::report::{Side, Stop};
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::moves::{Moves, inverse_bits};
use crate::engine::used_moves::MoveSet;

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
    keep: Keep,
    /// For each numbered move, the bit of its inverse. It is empty unless this is a frontier search.
    pub inverses: Vec<MoveSet>,
    /// Whether the frontier has its used-move bits. One that was copied in has none.
    pub has_used_moves: bool,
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
    /// The last level that was freed while it was expanded.
    last_freed: Option<usize>,
}

impl<'a, S: Clone + Eq + Hash> ShardedLevels<'a, S> {
    /// The numbers of the moves are checked on the `samples`.
    pub fn new(
        monitor: &'a Monitor<'a>,
        moves: &dyn Moves<S>,
        side: Side,
        structure: Structure,
        keep: Keep,
        samples: &[S],
    ) -> Self {
        let visited = (structure == Structure::Directed).then(Visited::new);
        let copies = 1 + usize::from(visited.is_some());
        Self {
            side,
            structure,
            keep,
            inverses: inverse_bits(moves, samples),
            has_used_moves: false,
            has_predecessors: moves.has_predecessors(),
            state_bytes: size_of::<S>() + moves.heap_bytes_per_state(),
            memory: Reservation::new(monitor, copies * moves.heap_bytes_per_state()),
            visited,
            levels: Vec::new(),
            first_undecided: 0,
            last_kept: 0,
            last_freed: None,
        }
    }

    /// Adds a copy of a level that was found by other means.
    pub fn copy_level(&mut self, states: &[S]) -> Result<(), Stop> {
        let key = |(place, state)| place as u64 | (shard_of(state) as u64) << 32;
        let mut keys: Vec<u64> = states.iter().enumerate().map(key).collect();
        keys.sort_unstable();
        let mut pieces = Vec::with_capacity(keys.len().min(SHARDS));
        for run in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
            let mut piece =
                Piece { shard: (run[0] >> 32) as usize, states: Vec::new(), used: Vec::new() };
            self.memory.reserve(&mut piece.states, run.len())?;
            piece.states.extend(run.iter().map(|&key| states[key as u32 as usize].clone()));
            if let Some(visited) = &self.visited {
                visited.insert_all(&self.memory, piece.shard, &piece.states, &mut Vec::new())?;
            }
            pieces.push(piece);
        }
        self.memory.monitor.check()?;
        self.push(ShardedLevel::of(&self.memory, pieces)?)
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

    pub fn frontier_mut(&mut self) -> &mut ShardedLevel<S> {
        self.levels.last_mut().expect("there is a level 0")
    }

    /// The finished levels into which expanding the frontier can lead, if every move can be undone. Those
    /// are the level before it, unless the moves to that are marked as used, and the frontier itself,
    /// unless there are no odd cycles.
    pub fn next_to_frontier(&self) -> &[ShardedLevel<S>] {
        let frontier = self.levels.len() - 1;
        let first = frontier.saturating_sub(usize::from(!self.has_used_moves));
        match self.structure {
            Structure::Directed => &[],
            Structure::Undirected => &self.levels[first..],
            Structure::Bipartite => &self.levels[first..frontier],
        }
    }

    /// Decides whether each part of the frontier is to be freed as soon as it has been expanded.
    pub fn plan_to_free_frontier(&mut self) -> bool {
        let depth = self.levels.len() - 1;
        let may_free =
            self.has_used_moves && self.structure == Structure::Bipartite && !self.is_needed(depth);
        self.last_freed = may_free.then_some(depth).or(self.last_freed);
        may_free
    }

    pub fn push(&mut self, level: ShardedLevel<S>) -> Result<(), Stop> {
        self.memory.push(&mut self.levels, level)
    }

    /// Frees the levels that are needed neither to go on nor for what the caller wants to keep. The
    /// last `spared` levels are left alone.
    pub fn drop_old_levels(&mut self, spared: usize) {
        for depth in self.first_undecided..self.levels.len().saturating_sub(spared) {
            if self.last_freed != Some(depth) && self.is_needed(depth) {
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

    fn is_needed(&self, depth: usize) -> bool {
        self.keep == Keep::EveryLevel || self.keep == Keep::Path && self.is_needed_for_path(depth)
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
