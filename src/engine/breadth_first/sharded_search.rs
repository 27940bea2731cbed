//! Expands one level of a large breadth-first search, whose states are split by hash into groups called
//! *shards*. It does so in several [`Round`]s, on one thread or many.
//!
//! A round takes only a part of the frontier, so that its buffers stay small. The next level is not
//! begun until every round of this one has ended, which is what keeps paths shortest.

use std::hash::Hash;

use super::growth::Growth;
use super::round::{Round, RoundEnd, Worker, pieces_for};
use super::sharded_level::{Piece, ShardedLevel};
use super::sharded_levels::ShardedLevels;
use super::visited::SHARDS;
use crate::base::report::{FARTHEST_KEPT, Stop};
use crate::engine::limits::reservation::Reservation;

/// Runs one round, on one thread or on many.
type RunRound<'r, S> = &'r dyn Fn(Round<S>, &mut [Worker<S>]) -> Result<RoundEnd<S>, Stop>;

/// The least memory for the neighbours of one round. With more, each shard does more work while it is
/// in the cache.
const ROUND_BYTES: u64 = 16 << 20;

pub(super) struct ShardedSearch<'a, S> {
    pub levels: ShardedLevels<'a, S>,
    workers: Vec<Worker<'a, S>>,
    /// The neighbours that each state was given in the last round.
    fan_out: f64,
}

impl<'a, S: Clone + Eq + Hash> ShardedSearch<'a, S> {
    pub fn new(levels: ShardedLevels<'a, S>) -> Self {
        Self {
            fan_out: levels.memory.monitor.mean_branching().max(1.0),
            levels,
            workers: Vec::new(),
        }
    }

    pub fn grow(&mut self, threads: usize, run: RunRound<S>) -> Result<Growth<S>, Stop> {
        let monitor = self.levels.memory.monitor;
        self.workers.resize_with(threads.max(self.workers.len()), || Worker::new(monitor));
        let (mut found, frees_frontier) =
            (Vec::from_iter((0..SHARDS).map(|_| Vec::new())), self.levels.plan_to_free_frontier());
        let (mut unexpanded, mut first, mut width) = (self.levels.frontier().width(), 0, 0);
        // If this level turns out to be the last, a census will show some of its states.
        let first_freed = if frees_frontier {
            pieces_for(&self.levels.frontier().pieces, FARTHEST_KEPT).0
        } else {
            usize::MAX
        };
        while unexpanded > 0 {
            let share = self.round_share(width, unexpanded, frees_frontier);
            let (count, states) = pieces_for(&self.levels.frontier().pieces[first..], share);
            let round = Round {
                levels: &mut self.levels,
                pieces: first..first + count,
                states,
                first_freed,
                fan_out: self.fan_out,
                found: &mut found,
                memory: Reservation::new(monitor, 0),
            };
            let RoundEnd { neighbours, new_states, target } =
                run(round, &mut self.workers[..threads])?;
            if let Some(target) = target {
                self.levels.memory.remove_bytes(found.iter().flatten().map(Piece::bytes).sum());
                if frees_frontier {
                    self.levels.drop_old_levels(0);
                }
                return Ok(Growth::Reached(target));
            }
            self.fan_out = (neighbours as f64 / states as f64).max(1.0);
            (unexpanded, first, width) = (unexpanded - states, first + count, width + new_states);
        }
        if width == 0 {
            return Ok(Growth::Exhausted);
        }
        let mut pieces = Vec::with_capacity(found.iter().map(Vec::len).sum());
        pieces.extend(found.into_iter().flatten());
        self.levels.push(ShardedLevel::of(&self.levels.memory, pieces)?)?;
        self.levels.has_used_moves = !self.levels.inverses.is_empty();
        self.levels.drop_old_levels(if self.levels.has_used_moves { 1 } else { 2 });
        Ok(Growth::Grew)
    }

    /// How many of the frontier's `unexpanded` states to expand next, once `found` new ones are known.
    fn round_share(&self, found: usize, unexpanded: usize, frees_frontier: bool) -> usize {
        let (levels, limit) = (&self.levels, self.levels.memory.monitor.max_memory());
        let state_bytes = levels.state_bytes.max(1) as u64;
        // Each round fills its duplicate filters afresh, so it must be large enough to be worth that. It
        // may be larger if the frontier makes way for it.
        let refilled = match levels.visited {
            Some(_) => 0,
            None => found.max(levels.frontier().width()) as u64 * (2 + u64::from(frees_frontier)),
        };
        let bytes = ROUND_BYTES.min(limit / 32).max((refilled * state_bytes).min(limit / 8));
        let most = ((bytes / state_bytes) as f64 / self.fan_out).max(1.0) as usize;
        unexpanded.div_ceil(unexpanded.div_ceil(most))
    }
}
