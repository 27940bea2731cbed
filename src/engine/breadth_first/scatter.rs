//! The first step of a round: expands a part of the frontier, and sorts the neighbours by *shard*, which
//! is a few bits of their hash.
//!
//! They are sorted in buckets that stay in the cache, and then copied out as a *run* that takes exactly
//! the memory it needs. In a frontier search, a run holds the results of just one numbered move. So
//! its states all have the same used-move bit, which is stored only once.

use std::hash::Hash;
use std::ops::Range;

use super::sharded_level::Piece;
use super::visited::{SHARDS, shard_of};
use crate::base::report::{Side, Stop};
use crate::engine::limits::reservation::Reservation;
use crate::engine::moves::Moves;
use crate::engine::used_moves::{MoveSet, is_light};

/// Neighbours are generated about this many bytes at a time, which fit the fastest cache.
const GENERATED_BYTES: usize = 4 << 10;
/// The most states to which a numbered move is applied at once.
const BLOCK: usize = 256;

/// A run is cut into this many segments, so that its memory can be freed while it is being gathered.
pub(in crate::engine) const SEGMENTS: usize = 8;
pub(in crate::engine) const SHARDS_PER_SEGMENT: usize = SHARDS / SEGMENTS;

/// The states of a run that belong to some neighbouring shards.
pub(in crate::engine) struct Segment<S> {
    states: Vec<S>,
    /// Where each shard begins, and where the last ends.
    bounds: [u32; SHARDS_PER_SEGMENT + 1],
    pub used: MoveSet,
}

impl<S> Segment<S> {
    #[inline(always)]
    pub fn in_shard(&self, shard: usize) -> &[S] {
        self.in_shards(shard..shard + 1)
    }

    #[inline(always)]
    pub fn in_shards(&self, shards: Range<usize>) -> &[S] {
        let first = shards.start % SHARDS_PER_SEGMENT;
        &self.states[self.bounds[first] as usize..self.bounds[first + shards.len()] as usize]
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.states)
    }
}

/// One thread's means of sorting states by shard.
pub(in crate::engine) struct Sorter<'a, S> {
    memory: Reservation<'a>,
    buckets: Box<[Vec<S>; SHARDS]>,
    neighbours: Vec<S>,
}

impl<'a, S: Clone + Eq + Hash> Sorter<'a, S> {
    pub fn new(memory: Reservation<'a>) -> Self {
        Self { memory, buckets: Box::new([const { Vec::new() }; SHARDS]), neighbours: Vec::new() }
    }

    /// Makes room for a run of about this many states.
    pub fn expect(&mut self, states: usize) -> Result<(), Stop> {
        let mean = states / SHARDS;
        // A bucket that runs over doubles, so leave room for four standard deviations.
        let room = mean + 4 * mean.isqrt();
        self.buckets.iter_mut().try_for_each(|bucket| self.memory.clear_with_room(bucket, room))
    }

    /// Adds all the neighbours of the states of `pieces`, and counts the work.
    pub(super) fn add_neighbours(
        &mut self,
        moves: &dyn Moves<S>,
        side: Side,
        pieces: &[Piece<S>],
    ) -> Result<(), Stop> {
        let monitor = self.memory.monitor;
        let state_bytes = (size_of::<S>() + moves.heap_bytes_per_state()).max(1);
        let at_once = GENERATED_BYTES / (state_bytes * monitor.branching() as usize);
        let mut counters = monitor.counters();
        self.neighbours.clear();
        for mut rest in pieces.iter().map(|piece| &piece.states[..]) {
            while !rest.is_empty() {
                let states;
                (states, rest) =
                    rest.split_at(counters.expand_up_to(at_once.clamp(1, rest.len()))?);
                moves.neighbours(side, states, &mut self.neighbours);
                counters.generated += self.neighbours.len() as u64;
                sort(&self.memory, &mut self.buckets, self.neighbours.drain(..))?;
            }
        }
        Ok(())
    }

    /// Adds the result of move `number` from each state of `pieces` that has not used it. A move that
    /// is passed over still counts as generated, and the states count as expanded with move 0.
    pub(super) fn add_move(
        &mut self,
        moves: &dyn Moves<S>,
        number: usize,
        pieces: &[Piece<S>],
    ) -> Result<(), Stop> {
        let (monitor, mut expanded, mut generated) = (self.memory.monitor, 0, 0);
        for piece in pieces {
            for (index, states) in piece.states.chunks(BLOCK).enumerate() {
                if index % 8 == 0 {
                    monitor.check_running()?;
                }
                let used = piece
                    .used
                    .get(index * BLOCK..)
                    .filter(|used| !used.is_empty())
                    .unwrap_or(&[0; BLOCK]);
                let (made, passed) =
                    moves.make_move(number, states, &used[..states.len()], &mut self.neighbours);
                generated += made + passed;
                match is_light::<S>() {
                    true => sort(
                        &self.memory,
                        &mut self.buckets,
                        self.neighbours[..made].iter().cloned(),
                    )?,
                    false => sort(&self.memory, &mut self.buckets, self.neighbours.drain(..))?,
                }
            }
            expanded += if number == 0 { piece.states.len() } else { 0 };
        }
        monitor.count(expanded as u64, generated as u64);
        Ok(())
    }

    pub fn add_states(&mut self, states: &[S]) -> Result<(), Stop> {
        sort(&self.memory, &mut self.buckets, states.iter().cloned())
    }

    /// Moves the states out into a run, whose bytes `memory` counts.
    pub fn take_run(
        &mut self,
        memory: &Reservation,
        used: MoveSet,
    ) -> Result<Vec<Segment<S>>, Stop> {
        let count = |buckets: &[Vec<S>]| buckets.iter().map(Vec::len).sum::<usize>();
        let total = u32::try_from(count(&*self.buckets)).or(Err(Stop::Memory))? as usize;
        memory.add_bytes(SEGMENTS * size_of::<Segment<S>>() + total * size_of::<S>())?;
        let segment = |buckets: &mut [Vec<S>]| {
            let (mut states, mut bounds) = (Vec::new(), [0; SHARDS_PER_SEGMENT + 1]);
            states.try_reserve_exact(count(buckets)).or(Err(Stop::Memory))?;
            for (bucket, end) in buckets.iter_mut().zip(&mut bounds[1..]) {
                states.append(bucket);
                *end = states.len() as u32;
            }
            Ok(Segment { states, bounds, used })
        };
        self.buckets.chunks_mut(SHARDS_PER_SEGMENT).map(segment).collect()
    }
}

#[inline(never)]
fn sort<S: Hash>(
    memory: &Reservation,
    buckets: &mut [Vec<S>; SHARDS],
    states: impl Iterator<Item = S>,
) -> Result<(), Stop> {
    for state in states {
        memory.push(&mut buckets[shard_of(&state) % SHARDS], state)?;
    }
    Ok(())
}
