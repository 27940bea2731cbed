//! The levels of a large ball, kept by shard.
//!
//! There are no parent pointers: a path is found by walking back through the levels.

use std::ops::Range;

use super::account::Account;
use super::direction::Direction;
use super::meter::Meter;
use super::visited::Visited;
use crate::base::problem::Structure;
use crate::base::report::Stop;

/// States of one level that all belong to one shard.
pub(super) struct Piece<S> {
    pub shard: usize,
    pub states: Vec<S>,
}

pub(super) struct Levels<'a, D: Direction> {
    pub direction: D,
    structure: Structure,
    pub account: Account<'a>,
    pub visited: Visited<D::State>,
    /// The pieces of each level, in order of shard.
    levels: Vec<Vec<Piece<D::State>>>,
}

impl<'a, D: Direction> Levels<'a, D> {
    pub fn new<'s>(
        meter: &'a Meter<'a>,
        direction: D,
        structure: Structure,
        levels: impl Iterator<Item = &'s [D::State]>,
    ) -> Result<Self, Stop>
    where
        D::State: 's,
    {
        let account = Account::new(meter, 2 * direction.heap_bytes_per_state());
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
        Ok(Self { direction, structure, account, visited, levels: sharded_levels })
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

    /// The only old levels that can hold a neighbour of the frontier, where moves reverse.
    pub fn levels_next_to_frontier(&self) -> Option<Range<usize>> {
        let frontier = self.levels.len() - 1;
        match self.structure {
            Structure::Directed => None,
            Structure::Undirected => Some(frontier.saturating_sub(1)..frontier + 1),
            Structure::Bipartite => Some(frontier.saturating_sub(1)..frontier),
        }
    }

    pub fn frontier(&self) -> impl Iterator<Item = &[D::State]> {
        self.level(self.levels.len() - 1)
    }

    pub fn push(&mut self, mut level: Vec<Piece<D::State>>) -> Result<(), Stop> {
        level.sort_by_key(|piece| piece.shard);
        self.account.push(&mut self.levels, level)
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
        let mut parent = None;
        if self.direction.knows_inward() {
            self.account.meter.check()?;
            self.direction.inward(child, |state| {
                let mut pieces = self.level_in_shard(depth, self.visited.shard_of(&state));
                if parent.is_none() && pieces.any(|piece| piece.contains(&state)) {
                    parent = Some(state);
                }
            });
            return Ok(parent);
        }
        for piece in self.level(depth) {
            self.account.meter.check()?;
            let leads_to_child = |state: &&D::State| {
                let mut is_parent = false;
                self.direction.outward(state, |next| is_parent |= next == *child);
                is_parent
            };
            if let Some(state) = piece.iter().find(leads_to_child) {
                return Ok(Some(state.clone()));
            }
        }
        Ok(None)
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
