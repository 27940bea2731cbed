//! Expands one level of a large breadth-first search, whose states are split by hash into groups called
//! *shards*. It does so in several [`Round`]s, on one thread or many.
//!
//! A round takes only a part of the frontier, so that its buffers stay small. The next level is not
//! begun until every round of this one has ended, which is what keeps paths shortest.

use std::hash::Hash;

use super::growth::Growth;
use super::round::{Batch, Gathered, Round};
use super::sharded_level::ShardedLevel;
use super::sharded_levels::ShardedLevels;
use super::visited::SHARDS;
use crate::base::report::Stop;
use crate::engine::limits::reservation::Reservation;

/// Runs one round, on one thread or on many.
type RunRound<'r, S> = &'r dyn Fn(&Round<S>, &mut [Batch<S>]) -> Result<Gathered<S>, Stop>;

/// The least memory for the neighbours of one round. With more, each shard does more work while it is
/// in the cache.
const ROUND_BYTES: u64 = 16 << 20;
/// The unit in which a frontier is divided among rounds and batches.
const SLICE_STATES: usize = 256;

pub(super) struct ShardedSearch<'a, S> {
    pub levels: ShardedLevels<'a, S>,
    buckets: Buckets<'a, S>,
}

struct Buckets<'a, S> {
    memory: Reservation<'a>,
    batches: Vec<Batch<S>>,
}

impl<'a, S> Buckets<'a, S> {
    fn beside(other: &Reservation<'a>) -> Self {
        Self { memory: Reservation::new(other.monitor, 0), batches: Vec::new() }
    }
}

impl<'a, S: Clone + Eq + Hash> ShardedSearch<'a, S> {
    pub fn new(levels: ShardedLevels<'a, S>) -> Self {
        Self { buckets: Buckets::beside(&levels.memory), levels }
    }

    pub fn grow(&mut self, batch_count: usize, run: RunRound<S>) -> Result<Growth<S>, Stop> {
        let mut found = ShardedLevel::new();
        let target = self.run_rounds(batch_count, &mut found, run)?;
        if self.levels.frontier().width() * size_of::<S>() > ROUND_BYTES as usize / 16 {
            // The other end of the search, or the path, can use this memory.
            self.buckets = Buckets::beside(&self.levels.memory);
        }
        Ok(match target {
            Some(target) => Growth::Reached(target),
            None if found.width() == 0 => Growth::Exhausted,
            None => self.levels.push(found).map(|()| Growth::Grew)?,
        })
    }

    /// Fills `found` with the next level, or with as much as it takes to reach a target.
    fn run_rounds(
        &mut self,
        batch_count: usize,
        found: &mut ShardedLevel<S>,
        run: RunRound<S>,
    ) -> Result<Option<S>, Stop> {
        let (levels, Buckets { memory, batches }) = (&self.levels, &mut self.buckets);
        batches.resize_with(batch_count.max(batches.len()), || vec![Vec::new(); SHARDS]);
        let mut slices = levels.frontier().pieces().flat_map(|piece| piece.chunks(SLICE_STATES));
        let mut unexpanded = levels.frontier().width();
        while unexpanded > 0 {
            let (share, mut taken) = (round_share(levels, found.width(), unexpanded), 0);
            let mut frontier = Vec::new();
            while taken < share
                && let Some(slice) = slices.next()
            {
                taken += slice.len();
                frontier.push(slice);
            }
            unexpanded -= taken;
            let neighbours = (taken as f64 * memory.monitor.mean_branching()) as usize;
            let round = Round { levels, frontier, found, memory, neighbours };
            let Gathered { pieces, target } = run(&round, &mut batches[..batch_count])?;
            if target.is_some() {
                return Ok(target);
            }
            found.extend(&levels.memory, pieces)?;
        }
        Ok(None)
    }
}

/// How many of the frontier's `unexpanded` states to expand next, once `found` new ones are known.
fn round_share<S: Clone + Eq + Hash>(
    levels: &ShardedLevels<S>,
    found: usize,
    unexpanded: usize,
) -> usize {
    let monitor = levels.memory.monitor;
    let state_bytes = levels.state_bytes.max(1) as u64;
    // Each round fills its duplicate filters afresh, so it must be large enough to be worth that.
    let refilled = match levels.visited {
        Some(_) => 0,
        None => found.max(levels.frontier().width()) as u64 * 2,
    };
    let bytes = (ROUND_BYTES.min(monitor.max_memory() / 32))
        .max((refilled * state_bytes).min(monitor.max_memory() / 8));
    let most = (bytes / (monitor.branching() * state_bytes)).max(1) as usize;
    unexpanded.div_ceil(unexpanded.div_ceil(most))
}
