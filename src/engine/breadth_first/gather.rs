//! The second step of a round: takes the states of one *shard* from every run, and keeps those that are
//! new. Equal states have the same hash, and so the same shard.

use std::borrow::Borrow;
use std::hash::Hash;

use super::duplicate_filter::DuplicateFilter;
use super::scatter::Segment;
use super::sharded_level::Piece;
use super::sharded_levels::ShardedLevels;
use super::visited::Visited;
use crate::base::report::Stop;
use crate::engine::limits::reservation::Reservation;
use crate::engine::target::Target;
use crate::engine::used_moves::{MoveSet, is_light};
use crate::platform::prefetch::prefetch;

/// The work on one shard.
pub(super) struct Gather<'s, S> {
    pub levels: &'s ShardedLevels<'s, S>,
    pub target: &'s dyn Target<S>,
    pub shard: usize,
    /// The segment of each run that holds the shard.
    pub runs: &'s [Segment<S>],
    /// What earlier rounds found of the new level. This round adds a piece.
    pub found: &'s mut Vec<Piece<S>>,
}

impl<S: Clone + Eq + Hash> Gather<'_, S> {
    /// Returns a new state that is a target, if there is one. `scratch` counts the memory of `filter`.
    pub fn run(
        self,
        filter: &mut DuplicateFilter<S>,
        scratch: &Reservation,
    ) -> Result<Option<S>, Stop> {
        if self.runs.iter().all(|run| run.in_shard(self.shard).is_empty()) {
            return Ok(None);
        }
        scratch.monitor.check_running()?;
        let own_scratch = || Reservation::new(scratch.monitor, 0);
        let merged = match &self.levels.visited {
            Some(visited) => self.by_visited_set(visited, &own_scratch())?,
            None if is_light::<S>() => self.by_filter(filter, scratch, S::clone)?,
            None => {
                self.by_filter(&mut DuplicateFilter::default(), &own_scratch(), |state| state)?
            }
        };
        let old_bits = self.found.iter_mut().flat_map(|piece| &mut piece.used);
        old_bits.zip(merged.old_bits).for_each(|(used, more)| *used |= more);
        self.found.extend(Some(merged.new).filter(|piece| !piece.states.is_empty()));
        Ok(merged.target)
    }

    fn by_visited_set(
        &self,
        visited: &Visited<S>,
        scratch: &Reservation,
    ) -> Result<Merged<S>, Stop> {
        let mut new = Vec::new();
        scratch.reserve(&mut new, self.candidates())?;
        for run in self.runs {
            visited.insert_all(
                &self.levels.memory,
                self.shard,
                run.in_shard(self.shard),
                &mut new,
            )?;
        }
        let new = self.piece(&new, &[])?;
        let target = self.target.find(&new.states).map(|place| new.states[place].clone());
        Ok(Merged { new, old_bits: Vec::new(), target })
    }

    /// The filter is first given the states that can be met again, so the new ones come last in it.
    fn by_filter<'s, K: Borrow<S> + Clone + Eq + Hash>(
        &'s self,
        filter: &mut DuplicateFilter<K>,
        scratch: &Reservation,
        key: impl Fn(&'s S) -> K + Copy,
    ) -> Result<Merged<S>, Stop> {
        let shard = self.shard;
        let older = self.levels.next_to_frontier().iter().flat_map(|level| level.in_shard(shard));
        let known = self.found.iter().map(|piece| &piece.states[..]).chain(older);
        let known_count: usize = known.clone().map(<[_]>::len).sum();
        let any =
            self.runs.iter().find_map(|run| run.in_shard(shard).first()).expect("there is a state");
        filter.reset(scratch, known_count + self.candidates(), key(any))?;
        known.for_each(|states| filter.insert_all(states.iter().map(key), 0));
        let first_new = filter.states().len();
        for (index, run) in self.runs.iter().enumerate() {
            if let Some(later) = self.runs.get(index + 2) {
                later
                    .in_shard(shard)
                    .iter()
                    .step_by(64usize.div_ceil(size_of::<S>().max(1)))
                    .take(32)
                    .for_each(|state| prefetch(state));
            }
            filter.insert_all(run.in_shard(shard).iter().map(key), run.used);
        }

        let used = if self.levels.inverses.is_empty() { &[] } else { &filter.used()[first_new..] };
        let new = self.piece(&filter.states()[first_new..], used)?;
        let old_bits =
            filter.used()[..self.found.iter().map(|piece| piece.used.len()).sum()].to_vec();
        let mut target = None;
        match self.target.in_shard(shard) {
            // No earlier state was a target, so any target that the filter holds is new.
            Some(pieces) => filter.among(pieces.into_iter().flatten().map(key), |_, state| {
                target = Some(state.borrow().clone())
            }),
            None => target = self.target.find(&new.states).map(|place| new.states[place].clone()),
        }
        Ok(Merged { new, old_bits, target })
    }

    fn candidates(&self) -> usize {
        self.runs.iter().map(|run| run.in_shard(self.shard).len()).sum()
    }

    fn piece(&self, states: &[impl Borrow<S>], used: &[MoveSet]) -> Result<Piece<S>, Stop> {
        self.levels.memory.add_bytes(states.len() * size_of::<S>() + size_of_val(used))?;
        let mut piece = Piece { shard: self.shard, states: Vec::new(), used: Vec::new() };
        piece
            .states
            .try_reserve_exact(states.len())
            .and(piece.used.try_reserve_exact(used.len()))
            .or(Err(Stop::Memory))?;
        piece.states.extend(states.iter().map(|state| state.borrow().clone()));
        piece.used.extend_from_slice(used);
        Ok(piece)
    }
}

struct Merged<S> {
    new: Piece<S>,
    /// More used moves for the states that earlier rounds found.
    old_bits: Vec<MoveSet>,
    target: Option<S>,
}
