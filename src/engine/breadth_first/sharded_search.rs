//! Growing a large ball by a level, in [`Round`]s.
//!
//! A level ends only when all its rounds have, which is the barrier that keeps paths shortest.

use super::round::{Batch, Gathered, Round};
use super::sharded_level::ShardedLevel;
use super::sharded_levels::ShardedLevels;
use super::visited::SHARDS;
use crate::base::report::Stop;
use crate::engine::direction::{Direction, Growth};
use crate::engine::limits::reservation::Reservation;

/// The neighbours of one round, at least. More lets a shard do more while it is in cache, and costs memory.
const ROUND_BYTES: u64 = 16 << 20;
/// The unit in which a frontier is dealt to rounds and batches.
const SLICE_STATES: usize = 256;

pub(super) struct ShardedSearch<'a, D: Direction> {
    pub levels: ShardedLevels<'a, D>,
    buckets: Buckets<'a, D::State>,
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

impl<'a, D: Direction> ShardedSearch<'a, D> {
    pub fn new(levels: ShardedLevels<'a, D>) -> Self {
        Self { buckets: Buckets::beside(&levels.memory), levels }
    }

    pub fn grow(
        &mut self,
        batch_count: usize,
        run: impl Fn(&Round<D>, &mut [Batch<D::State>]) -> Result<Gathered<D::State>, Stop>,
    ) -> Result<Growth<D::State>, Stop> {
        let mut found = ShardedLevel::new();
        let target = self.run_rounds(batch_count, &mut found, run)?;
        if self.levels.frontier().width() * size_of::<D::State>() > ROUND_BYTES as usize / 16 {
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
        found: &mut ShardedLevel<D::State>,
        run: impl Fn(&Round<D>, &mut [Batch<D::State>]) -> Result<Gathered<D::State>, Stop>,
    ) -> Result<Option<D::State>, Stop> {
        let (ball, Buckets { memory, batches }) = (&self.levels, &mut self.buckets);
        batches.resize_with(batch_count.max(batches.len()), || vec![Vec::new(); SHARDS]);
        let mut slices = ball.frontier().pieces().flat_map(|piece| piece.chunks(SLICE_STATES));
        let mut waiting = ball.frontier().width();
        while waiting > 0 {
            let (share, mut taken) = (round_share(ball, found.width(), waiting), 0);
            let mut frontier = Vec::new();
            while taken < share
                && let Some(slice) = slices.next()
            {
                taken += slice.len();
                frontier.push(slice);
            }
            waiting -= taken;
            let neighbours = (taken as f64 * memory.monitor.mean_branching()) as usize;
            let round = Round { ball, frontier, found, memory, neighbours };
            let Gathered { pieces, target } = run(&round, &mut batches[..batch_count])?;
            if target.is_some() {
                return Ok(target);
            }
            found.extend(&ball.memory, pieces)?;
        }
        Ok(None)
    }
}

/// How many of the frontier's `waiting` states to expand next, once `found` new ones are known.
fn round_share<D: Direction>(ball: &ShardedLevels<D>, found: usize, waiting: usize) -> usize {
    let monitor = ball.memory.monitor;
    let state_bytes = (size_of::<D::State>() + ball.direction.heap_bytes_per_state()).max(1) as u64;
    // Each round fills its sieves afresh, which must not outweigh its own work.
    let sieved = match ball.visited {
        Some(_) => 0,
        None => found.max(ball.frontier().width()) as u64 * 2,
    };
    let bytes = (ROUND_BYTES.min(monitor.max_memory() / 32))
        .max((sieved * state_bytes).min(monitor.max_memory() / 8));
    let most = (bytes / (monitor.branching() * state_bytes)).max(1) as usize;
    waiting.div_ceil(waiting.div_ceil(most))
}
