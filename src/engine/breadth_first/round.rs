//! One round of growing a large ball: part of the frontier, taken through two steps.
//!
//! 1. **Scatter.** Each batch expands its states and sorts their neighbours into a bucket for each
//!    shard.
//! 2. **Gather.** Each shard takes its bucket from every batch, and keeps the states that are new.
//!
//! Within a step no two tasks write to the same place, and a shard sees its states in the same
//! order however many batches there are. So threads neither wait nor change the result.

use std::ops::Range;

use rayon::prelude::*;

use super::duplicate_filter::DuplicateFilter;
use super::sharded_level::{Piece, ShardedLevel};
use super::sharded_levels::ShardedLevels;
use super::target::Target;
use super::visited::{SHARDS, shard_of};
use crate::base::report::Stop;
use crate::engine::direction::Direction;
use crate::engine::limits::reservation::Reservation;
use crate::platform::prefetch::prefetch;

/// The shards that one thread takes at a time.
const SHARDS_PER_TASK: usize = 8;

/// One scatter task's buckets, one for each shard.
pub(super) type Batch<S> = Vec<Vec<S>>;

/// What some shards found in a round.
pub(super) struct Gathered<S> {
    pub pieces: Vec<Piece<S>>,
    pub target: Option<S>,
}

impl<S> Gathered<S> {
    fn nothing() -> Self {
        Self { pieces: Vec::new(), target: None }
    }

    fn join(mut self, mut later: Self) -> Self {
        self.pieces.append(&mut later.pieces);
        Self { pieces: self.pieces, target: self.target.or(later.target) }
    }
}

pub(super) struct Round<'a, D: Direction> {
    pub ball: &'a ShardedLevels<'a, D>,
    pub frontier: Vec<&'a [D::State]>,
    /// What earlier rounds found of the level.
    pub found: &'a ShardedLevel<D::State>,
    /// Pays for the buckets.
    pub memory: &'a Reservation<'a>,
    /// About how many neighbours the frontier has.
    pub neighbours: usize,
}

/// A few batches a thread, so that one slow thread does not hold up the step.
pub(super) fn parallel_batches() -> usize {
    (2 * rayon::current_num_threads()).min(256)
}

impl<D: Direction> Round<'_, D> {
    pub fn run(
        &self,
        batches: &mut [Batch<D::State>],
        target: &impl Target<D::State>,
    ) -> Result<Gathered<D::State>, Stop> {
        let count = batches.len();
        batches
            .iter_mut()
            .enumerate()
            .try_for_each(|(index, batch)| self.scatter(index, count, batch))?;
        self.gather(0..SHARDS, batches, target)
    }

    pub fn run_parallel(
        &self,
        batches: &mut [Batch<D::State>],
        target: &(impl Target<D::State> + Sync),
    ) -> Result<Gathered<D::State>, Stop>
    where
        D: Sync,
        D::State: Send + Sync,
    {
        let count = batches.len();
        batches
            .par_iter_mut()
            .enumerate()
            .try_for_each(|(index, batch)| self.scatter(index, count, batch))?;
        (0..SHARDS)
            .into_par_iter()
            .step_by(SHARDS_PER_TASK)
            .with_max_len(1)
            .map(|first| self.gather(first..first + SHARDS_PER_TASK, batches, target))
            .try_reduce(Gathered::nothing, |earlier, later| Ok(earlier.join(later)))
    }

    fn scatter(
        &self,
        index: usize,
        count: usize,
        buckets: &mut Batch<D::State>,
    ) -> Result<(), Stop> {
        let (memory, direction) = (self.memory, self.ball.direction);
        let share = index * self.frontier.len() / count..(index + 1) * self.frontier.len() / count;
        let mean = self.neighbours / (count * SHARDS);
        // A bucket that runs over doubles, so leave room for four standard deviations.
        let room = mean + mean / 32 + 4 * mean.isqrt();
        for bucket in buckets.iter_mut() {
            memory.clear_with_room(bucket, room)?;
        }
        let (mut counters, mut pushed) = (memory.monitor.counters(), Ok(()));
        let buckets = &mut buckets[..SHARDS];
        for &slice in &self.frontier[share] {
            for state in slice {
                counters.expand()?;
                direction.outward(
                    state,
                    #[inline(always)]
                    |next| {
                        counters.generated += 1;
                        let bucket = &mut buckets[shard_of(&next)];
                        // There are more buckets than the processor follows by itself.
                        prefetch(bucket.as_ptr().wrapping_add(bucket.len()).wrapping_byte_add(64));
                        if let Err(stop) = memory.push(bucket, next) {
                            pushed = Err(stop);
                        }
                    },
                );
            }
            pushed?;
        }
        Ok(())
    }

    fn gather(
        &self,
        shards: Range<usize>,
        batches: &[Batch<D::State>],
        target: &impl Target<D::State>,
    ) -> Result<Gathered<D::State>, Stop> {
        let ShardedLevels { memory, visited, .. } = self.ball;
        let scratch = Reservation::new(memory.monitor, 0);
        let (mut gathered, mut filter, mut new) =
            (Gathered::nothing(), DuplicateFilter::new(), Vec::new());
        for shard in shards {
            let buckets = batches.iter().map(|buckets| buckets[shard].as_slice());
            let Some(first) = buckets.clone().find_map(<[_]>::first) else { continue };
            memory.monitor.check()?;
            let candidates = buckets.clone().map(<[_]>::len).sum();
            scratch.clear_with_room(&mut new, candidates)?;
            if let Some(visited) = visited {
                for bucket in buckets {
                    visited.insert_all(memory, shard, bucket, |state| new.push(state))?;
                }
            } else {
                self.fill(&scratch, &mut filter, shard, candidates)?;
                new.resize(candidates, first);
                sift(&mut filter, buckets, &mut new);
            }
            if new.is_empty() {
                continue;
            }
            let mut reached = None;
            match target.listed(shard).filter(|_| visited.is_none()) {
                // The ball held no target before, so any in the filter is new.
                Some(pieces) => {
                    pieces.for_each(|piece| filter.among(piece, |state| reached = Some(state)))
                }
                None => reached = new.iter().copied().find(|state| target.includes(state)),
            }
            gathered.target = gathered.target.or_else(|| reached.cloned());
            let mut states = Vec::new();
            memory.reserve(&mut states, new.len())?;
            memory.add_states(new.len() as u64)?;
            states.extend(new.iter().copied().cloned());
            gathered.pieces.push(Piece { shard, states });
        }
        Ok(gathered)
    }

    /// Gives `filter` the states of `shard` that can be met again, and room for `candidates` more.
    fn fill<'s>(
        &'s self,
        memory: &Reservation,
        filter: &mut DuplicateFilter<'s, D::State>,
        shard: usize,
        candidates: usize,
    ) -> Result<(), Stop> {
        let levels = self.ball.next_to_frontier().iter().chain([self.found]);
        let known = levels.flat_map(|level| level.in_shard(shard));
        filter.reset(memory, candidates + known.clone().map(<[_]>::len).sum::<usize>())?;
        known.for_each(|piece| filter.insert_all(piece, |_, _| ()));
        Ok(())
    }
}

/// Leaves in `new`, which is as long as the buckets, the states that `filter` did not hold.
fn sift<'s, S: Eq + std::hash::Hash>(
    filter: &mut DuplicateFilter<'s, S>,
    buckets: impl Iterator<Item = &'s [S]>,
    new: &mut Vec<&'s S>,
) {
    let (places, mut kept) = (new.as_mut_slice(), 0);
    for bucket in buckets {
        filter.insert_all(bucket, |state, is_new| {
            // Whether a state is new cannot be predicted, so this does not branch on it.
            places[kept] = state;
            kept += usize::from(is_new);
        });
    }
    new.truncate(kept);
}
