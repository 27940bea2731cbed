//! One *round* of a large breadth-first search, which expands a part of the frontier. States are divided by
//! hash into groups called *shards*, so that equal states fall in the same one. A round has two steps.
//!
//! 1. **Scatter.** Each task expands some states, and sorts their neighbours by hash into a bucket
//!    for each shard. A task's buckets are its *batch*.
//! 2. **Gather.** Each shard takes its bucket from every batch, and keeps the states that are new.
//!
//! Within a step no two tasks write to the same place, so threads need no locks. A shard sees its
//! states in the same order however many batches there are, so threads do not change the result.

use std::hash::Hash;
use std::ops::Range;
use std::sync::Mutex;

use super::duplicate_filter::DuplicateFilter;
use super::sharded_level::{Piece, ShardedLevel};
use super::sharded_levels::ShardedLevels;
use super::visited::{SHARDS, shard_of};
use crate::base::report::Stop;
use crate::engine::limits::reservation::Reservation;
use crate::engine::moves::Moves;
use crate::engine::target::Target;
use crate::platform::prefetch::prefetch;
use crate::platform::threads::{lock, map_in_parallel, try_in_parallel};

/// Neighbours are generated about this many bytes at a time, which fit the fastest cache.
const GENERATED_BYTES: usize = 8 << 10;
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

pub(super) struct Round<'a, S> {
    pub levels: &'a ShardedLevels<'a, S>,
    pub frontier: Vec<&'a [S]>,
    /// What earlier rounds found of the level.
    pub found: &'a ShardedLevel<S>,
    /// The reservation for the buckets.
    pub memory: &'a Reservation<'a>,
    /// About how many neighbours the frontier has.
    pub neighbours: usize,
}

/// The number of batches in a parallel round. Each thread gets a few, so that one slow thread does not hold up the step.
pub(super) fn parallel_batches() -> usize {
    (2 * rayon::current_num_threads()).min(256)
}

impl<S: Clone + Eq + Hash> Round<'_, S> {
    pub fn run(
        &self,
        batches: &mut [Batch<S>],
        moves: &dyn Moves<S>,
        target: &dyn Target<S>,
    ) -> Result<Gathered<S>, Stop> {
        let count = batches.len();
        for (index, batch) in batches.iter_mut().enumerate() {
            self.scatter(moves, index, count, batch)?;
        }
        self.gather(0..SHARDS, batches, target)
    }

    pub fn run_parallel(
        &self,
        batches: &mut [Batch<S>],
        moves: &(dyn Moves<S> + Sync),
        target: &(dyn Target<S> + Sync),
    ) -> Result<Gathered<S>, Stop>
    where
        S: Send + Sync,
    {
        let count = batches.len();
        let unshared: Vec<_> = batches.iter_mut().map(Mutex::new).collect();
        try_in_parallel(count, &|index| {
            self.scatter(moves, index, count, &mut lock(&unshared[index]))
        })?;
        let gather = |task| {
            self.gather(task * SHARDS_PER_TASK..(task + 1) * SHARDS_PER_TASK, batches, target)
        };
        let parts = map_in_parallel(SHARDS / SHARDS_PER_TASK, gather)?;
        Ok(parts.into_iter().fold(Gathered::nothing(), Gathered::join))
    }

    /// Expands the share of the frontier that falls to batch number `index` of `count`.
    fn scatter(
        &self,
        moves: &dyn Moves<S>,
        index: usize,
        count: usize,
        buckets: &mut Batch<S>,
    ) -> Result<(), Stop> {
        let memory = self.memory;
        let share = index * self.frontier.len() / count..(index + 1) * self.frontier.len() / count;
        let mean = self.neighbours / (count * SHARDS);
        // A bucket that runs over doubles, so leave room for four standard deviations.
        let room = mean + mean / 32 + 4 * mean.isqrt();
        for bucket in buckets.iter_mut() {
            memory.clear_with_room(bucket, room)?;
        }
        let buckets = &mut buckets[..SHARDS];
        let (mut counters, mut neighbours) = (memory.monitor.counters(), Vec::new());
        let at_once = GENERATED_BYTES
            / (self.levels.state_bytes.max(1) * memory.monitor.branching() as usize);
        for mut slice in self.frontier[share].iter().copied() {
            while !slice.is_empty() {
                let states;
                (states, slice) =
                    slice.split_at(counters.expand_up_to(at_once.clamp(1, slice.len()))?);
                moves.neighbours(self.levels.side, states, &mut neighbours);
                counters.generated += neighbours.len() as u64;
                for next in neighbours.drain(..) {
                    let bucket = &mut buckets[shard_of(&next)];
                    // There are more buckets than the processor's own prefetcher can follow.
                    prefetch(bucket.as_ptr().wrapping_add(bucket.len()).wrapping_byte_add(64));
                    memory.push(bucket, next)?;
                }
            }
        }
        Ok(())
    }

    /// Finds the new states of `shards`, and the first of them that is a target.
    fn gather(
        &self,
        shards: Range<usize>,
        batches: &[Batch<S>],
        target: &dyn Target<S>,
    ) -> Result<Gathered<S>, Stop> {
        let ShardedLevels { memory, visited, .. } = self.levels;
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
                    visited.insert_all(memory, shard, bucket, &mut new)?;
                }
            } else {
                self.fill(&scratch, &mut filter, shard, candidates)?;
                new.resize(candidates, first);
                keep_new(&mut filter, buckets, &mut new);
            }
            if new.is_empty() {
                continue;
            }
            let mut states = Vec::new();
            memory.reserve(&mut states, new.len())?;
            memory.add_states(new.len() as u64)?;
            states.extend(new.iter().copied().cloned());
            let mut reached = None;
            match target.in_shard(shard).filter(|_| visited.is_none()) {
                // No earlier state was a target, so any target that the filter holds is new.
                Some(pieces) => pieces
                    .iter()
                    .for_each(|piece| filter.among(piece, &mut |state| reached = Some(state))),
                None => reached = target.find(&states).map(|place| &states[place]),
            }
            gathered.target = gathered.target.or_else(|| reached.cloned());
            gathered.pieces.push(Piece { shard, states });
        }
        Ok(gathered)
    }

    /// Gives `filter` the states of `shard` that can be met again, and room for `candidates` more.
    fn fill<'s>(
        &'s self,
        memory: &Reservation,
        filter: &mut DuplicateFilter<'s, S>,
        shard: usize,
        candidates: usize,
    ) -> Result<(), Stop> {
        let levels = self.levels.next_to_frontier().iter().chain([self.found]);
        let known = levels.flat_map(|level| level.in_shard(shard));
        filter.reset(memory, candidates + known.clone().map(<[_]>::len).sum::<usize>())?;
        known.for_each(|piece| filter.insert_all(piece, |_, _| ()));
        Ok(())
    }
}

/// Leaves in `new`, which is as long as the buckets, the states that `filter` did not hold.
fn keep_new<'s, S: Eq + Hash>(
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
