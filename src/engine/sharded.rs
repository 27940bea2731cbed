//! The levels of a large ball, kept by shard and grown in [`Round`]s.
//!
//! A level ends only when all its rounds have, which is the barrier that keeps paths shortest.
//! There are no parent pointers: a path is found by walking back through the levels.

use std::ops::Range;

use super::round::{Batch, Gathered, Round};
use super::visited::{SHARDS, Visited};
use super::{Account, Direction, Growth, Meter};
use crate::report::Stop;
use crate::space::Structure;

/// The neighbours of one round. More lets a shard do more while it is in cache, and costs memory.
const ROUND_BYTES: u64 = 24 << 20;
/// The unit in which a frontier is dealt to rounds and batches.
const SLICE_STATES: usize = 256;

/// States of one level that all belong to one shard.
pub(super) struct Piece<S> {
    pub shard: usize,
    pub states: Vec<S>,
}

pub(super) struct Sharded<'a, D: Direction> {
    pub direction: D,
    structure: Structure,
    pub account: Account<'a>,
    pub visited: Visited<D::State>,
    /// The pieces of each level, in order of shard.
    levels: Vec<Vec<Piece<D::State>>>,
    batches: Vec<Batch<D::State>>,
}

impl<'a, D: Direction> Sharded<'a, D> {
    pub fn new<'s>(
        meter: &'a Meter<'a>,
        direction: D,
        structure: Structure,
        levels: impl Iterator<Item = &'s [D::State]>,
    ) -> Result<Self, Stop>
    where
        D::State: 's,
    {
        let account = meter.account(2 * direction.heap_bytes_per_state());
        let (visited, mut sharded_levels) = (Visited::new(), Vec::new());
        for level in levels {
            let mut sorted: Vec<_> =
                level.iter().map(|state| (visited.shard_of(state), state)).collect();
            sorted.sort_by_key(|&(shard, _)| shard);
            let mut pieces = Vec::new();
            for run in sorted.chunk_by(|a, b| a.0 == b.0) {
                let mut piece = Piece { shard: run[0].0, states: Vec::new() };
                account.reserve(&mut piece.states, run.len())?;
                piece.states.extend(run.iter().map(|&(_, state)| state.clone()));
                if structure == Structure::Directed {
                    visited.insert_all(&account, piece.shard, &piece.states, |_| ())?;
                }
                account.push(&mut pieces, piece)?;
            }
            meter.check()?;
            account.push(&mut sharded_levels, pieces)?;
        }
        Ok(Self {
            direction,
            structure,
            account,
            visited,
            levels: sharded_levels,
            batches: Vec::new(),
        })
    }

    pub fn level(&self, depth: usize) -> impl Iterator<Item = &[D::State]> {
        self.levels[depth].iter().map(|piece| piece.states.as_slice())
    }

    pub fn level_in_shard(&self, depth: usize, shard: usize) -> impl Iterator<Item = &[D::State]> {
        let pieces = &self.levels[depth];
        let first = pieces.partition_point(|piece| piece.shard < shard);
        pieces[first..]
            .iter()
            .take_while(move |piece| piece.shard == shard)
            .map(|piece| piece.states.as_slice())
    }

    #[inline]
    pub fn contains(&self, state: &D::State) -> bool {
        self.visited.contains(state)
    }

    /// The only old levels that can hold a neighbour of the frontier, where moves reverse.
    fn levels_next_to_frontier(&self) -> Option<Range<usize>> {
        let frontier = self.levels.len() - 1;
        match self.structure {
            Structure::Directed => None,
            Structure::Undirected => Some(frontier.saturating_sub(1)..frontier + 1),
            Structure::Bipartite => Some(frontier.saturating_sub(1)..frontier),
        }
    }

    pub fn grow(
        &mut self,
        batch_count: usize,
        run: impl Fn(&Round<D>, &mut [Batch<D::State>]) -> Result<Vec<Gathered<D::State>>, Stop>,
    ) -> Result<Growth<D::State>, Stop> {
        let mut batches = std::mem::take(&mut self.batches);
        batches.resize_with(batch_count.max(batches.len()), || vec![Vec::new(); SHARDS]);
        let mut slices =
            self.level(self.levels.len() - 1).flat_map(|piece| piece.chunks(SLICE_STATES));
        let (mut next_level, mut refill) = (Vec::new(), self.levels_next_to_frontier());
        while let Some(frontier) = self.take_round(&mut slices) {
            let gathered = run(
                &Round { ball: self, frontier, refill: refill.take() },
                &mut batches[..batch_count],
            )?;
            for Gathered { piece, target } in gathered {
                if let Some(target) = target {
                    return Ok(Growth::Reached(target));
                } else if !piece.states.is_empty() {
                    self.account.push(&mut next_level, piece)?;
                }
            }
        }
        drop(slices);
        self.batches = batches;
        if next_level.is_empty() {
            return Ok(Growth::Exhausted);
        }
        next_level.sort_by_key(|piece| piece.shard);
        self.account.push(&mut self.levels, next_level)?;
        Ok(Growth::Grew)
    }

    /// As many slices as will about fill the buckets.
    fn take_round<'s>(
        &self,
        slices: &mut impl Iterator<Item = &'s [D::State]>,
    ) -> Option<Vec<&'s [D::State]>> {
        let meter = self.account.meter;
        let state_bytes =
            (size_of::<D::State>() + self.direction.heap_bytes_per_state()).max(1) as u64;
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

    pub fn path_to(&self, state: D::State, depth: usize) -> Result<Vec<D::State>, Stop> {
        let mut path = vec![state];
        for depth in (0..depth).rev() {
            let parent = self.parent_at(depth, &path[path.len() - 1])?;
            path.push(parent.expect(
                "a problem must list the same moves every time, and keep to its structure",
            ));
        }
        path.reverse();
        Ok(path)
    }

    fn parent_at(&self, depth: usize, child: &D::State) -> Result<Option<D::State>, Stop> {
        let mut tally = self.account.meter.tally();
        let mut parent = None;
        if self.direction.knows_inward() {
            tally.expand()?;
            self.direction.inward(child, |state| {
                tally.generated += 1;
                let mut pieces = self.level_in_shard(depth, self.visited.shard_of(&state));
                if parent.is_none() && pieces.any(|piece| piece.contains(&state)) {
                    parent = Some(state);
                }
            });
            return Ok(parent);
        }
        let mut level = self.level(depth).flatten();
        while parent.is_none()
            && let Some(state) = level.next()
        {
            tally.expand()?;
            self.direction.outward(state, |next| {
                tally.generated += 1;
                if next == *child {
                    parent = Some(state.clone());
                }
            });
        }
        Ok(parent)
    }

    pub fn forget_inner_levels(&mut self) {
        let inner = self.levels.len().saturating_sub(2);
        for level in self.levels[..inner].iter_mut().rev().take_while(|level| !level.is_empty()) {
            self.account.refund(level.capacity() * size_of::<Piece<D::State>>());
            for Piece { states, .. } in std::mem::take(level) {
                self.account.refund(states.capacity() * size_of::<D::State>());
                // With one-way moves the visited set still holds them.
                if self.structure != Structure::Directed {
                    self.account.forget(states.len() as u64);
                }
            }
        }
    }

    /// Counts the levels it was made from as its own, once their first holder has let them go.
    pub fn adopt_states(&self) -> Result<(), Stop> {
        self.account.hold(self.levels.iter().flatten().map(|piece| piece.states.len() as u64).sum())
    }
}
