//! One round of growing a large ball: part of the frontier, taken through two steps.
//!
//! 1. **Scatter.** Each batch expands its states and sorts their neighbours into a bucket for each
//!    shard of the visited set.
//! 2. **Gather.** Each shard takes its bucket from every batch, and keeps the states that are new.
//!
//! Within a step no two tasks write to the same place, and a shard sees its states in the same
//! order however many batches there are. So threads neither wait nor change the result.

use std::ops::Range;

use rayon::prelude::*;

use super::account::Account;
use super::direction::Direction;
use super::levels::{Levels, Piece};
use super::visited::SHARDS;
use crate::base::report::Stop;

/// One scatter task's buckets, one for each shard.
pub(super) type Batch<S> = Vec<Vec<S>>;

/// What one shard found in a round.
pub(super) struct Gathered<S> {
    pub piece: Piece<S>,
    pub target: Option<S>,
}

pub(super) struct Round<'a, D: Direction> {
    pub ball: &'a Levels<'a, D>,
    pub frontier: Vec<&'a [D::State]>,
    /// If set, each shard first drops what it holds and takes these levels instead.
    pub refill: Option<Range<usize>>,
}

/// A few batches a thread, so that one slow thread does not hold up the step.
pub(super) fn parallel_batches() -> usize {
    (4 * rayon::current_num_threads()).min(SHARDS)
}

impl<D: Direction> Round<'_, D> {
    pub fn run(
        &self,
        batches: &mut [Batch<D::State>],
        is_target: &impl Fn(&D::State) -> bool,
    ) -> Result<Vec<Gathered<D::State>>, Stop> {
        let count = batches.len();
        batches
            .iter_mut()
            .enumerate()
            .try_for_each(|(index, batch)| self.scatter(index, count, batch))?;
        (0..SHARDS).map(|shard| self.gather(shard, batches, is_target)).collect()
    }

    pub fn run_parallel(
        &self,
        batches: &mut [Batch<D::State>],
        is_target: &(impl Fn(&D::State) -> bool + Sync),
    ) -> Result<Vec<Gathered<D::State>>, Stop>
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
            .with_max_len(4)
            .map(|shard| self.gather(shard, batches, is_target))
            .collect()
    }

    fn scatter(
        &self,
        index: usize,
        count: usize,
        buckets: &mut Batch<D::State>,
    ) -> Result<(), Stop> {
        let Levels { direction, account, visited, .. } = self.ball;
        let share = index * self.frontier.len() / count..(index + 1) * self.frontier.len() / count;
        let mut tally = account.meter.tally();
        let mut pushed = Ok(());
        buckets.iter_mut().for_each(Vec::clear);
        for &slice in &self.frontier[share] {
            for state in slice {
                tally.expand()?;
                direction.outward(state, |next| {
                    tally.generated += 1;
                    if let Err(stop) = account.push(&mut buckets[visited.shard_of(&next)], next) {
                        pushed = Err(stop);
                    }
                });
            }
            pushed?;
        }
        Ok(())
    }

    fn gather(
        &self,
        shard: usize,
        batches: &[Batch<D::State>],
        is_target: &impl Fn(&D::State) -> bool,
    ) -> Result<Gathered<D::State>, Stop> {
        let Levels { account, visited, .. } = self.ball;
        account.meter.check()?;
        if let Some(levels) = self.refill.clone() {
            visited.clear(shard);
            for piece in levels.flat_map(|depth| self.ball.level_in_shard(depth, shard)) {
                visited.insert_all(account, shard, piece, |_| ())?;
            }
        }
        let scratch = Account::new(account.meter, 0);
        let (mut new, mut states) = (Vec::new(), Vec::new());
        scratch.reserve(&mut new, batches.iter().map(|buckets| buckets[shard].len()).sum())?;
        for buckets in batches {
            visited.insert_all(account, shard, &buckets[shard], |state| new.push(state.clone()))?;
        }
        // Shrinking `new` in place would leave the heap full of gaps.
        account.reserve(&mut states, new.len())?;
        states.append(&mut new);
        account.hold(states.len() as u64)?;
        let target = states.iter().find(|state| is_target(state)).cloned();
        Ok(Gathered { piece: Piece { shard, states }, target })
    }
}
