//! Growing a large ball by a level, in [`Round`]s.
//!
//! A level ends only when all its rounds have, which is the barrier that keeps paths shortest.

use super::direction::{Direction, Growth};
use super::levels::Levels;
use super::round::{Batch, Gathered, Round};
use super::visited::SHARDS;
use crate::base::report::Stop;

/// The neighbours of one round. More lets a shard do more while it is in cache, and costs memory.
const ROUND_BYTES: u64 = 24 << 20;
/// The unit in which a frontier is dealt to rounds and batches.
const SLICE_STATES: usize = 256;

pub(super) struct Sharded<'a, D: Direction> {
    pub levels: Levels<'a, D>,
    batches: Vec<Batch<D::State>>,
}

impl<'a, D: Direction> Sharded<'a, D> {
    pub fn new(levels: Levels<'a, D>) -> Self {
        Self { levels, batches: Vec::new() }
    }

    pub fn grow(
        &mut self,
        batch_count: usize,
        run: impl Fn(&Round<D>, &mut [Batch<D::State>]) -> Result<Vec<Gathered<D::State>>, Stop>,
    ) -> Result<Growth<D::State>, Stop> {
        let mut batches = std::mem::take(&mut self.batches);
        batches.resize_with(batch_count.max(batches.len()), || vec![Vec::new(); SHARDS]);
        let mut slices = self.levels.frontier().flat_map(|piece| piece.chunks(SLICE_STATES));
        let (mut next_level, mut refill) = (Vec::new(), self.levels.levels_next_to_frontier());
        while let Some(frontier) = self.take_round(&mut slices) {
            let gathered = run(
                &Round { ball: &self.levels, frontier, refill: refill.take() },
                &mut batches[..batch_count],
            )?;
            for Gathered { piece, target } in gathered {
                if let Some(target) = target {
                    return Ok(Growth::Reached(target));
                } else if !piece.states.is_empty() {
                    self.levels.account.push(&mut next_level, piece)?;
                }
            }
        }
        drop(slices);
        self.batches = batches;
        if next_level.is_empty() {
            return Ok(Growth::Exhausted);
        }
        self.levels.push(next_level)?;
        Ok(Growth::Grew)
    }

    /// As many slices as will about fill the buckets.
    fn take_round<'s>(
        &self,
        slices: &mut impl Iterator<Item = &'s [D::State]>,
    ) -> Option<Vec<&'s [D::State]>> {
        let meter = self.levels.account.meter;
        let state_bytes =
            (size_of::<D::State>() + self.levels.direction.heap_bytes_per_state()).max(1) as u64;
        let room = ROUND_BYTES.min(meter.max_memory() / 32) / (meter.branching() * state_bytes);
        let (mut round, mut taken) = (Vec::new(), 0);
        while taken <= room
            && let Some(slice) = slices.next()
        {
            taken += slice.len() as u64;
            round.push(slice);
        }
        (!round.is_empty()).then_some(round)
    }
}
