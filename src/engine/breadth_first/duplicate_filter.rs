//! A hash set that removes the duplicates from a new level of a breadth-first search, one *shard* at a time.
//! A shard is the states whose hashes share a few bits. The set is small enough to stay in the processor's
//! cache, and holds references to the states instead of copies.
//!
//! It is a third full at most, and probed linearly. A lookup then nearly always ends at its first
//! slot, whether the state is new or not, so the processor overlaps many of them.

use std::hash::Hash;
use std::hint::select_unpredictable;

use crate::base::report::Stop;
use crate::engine::hashing::hash;
use crate::engine::limits::reservation::Reservation;
use crate::platform::prefetch::prefetch;

const SLOTS_PER_STATE: usize = 3;
/// The states whose slots are loaded together.
const BLOCK: usize = 32;

pub(super) struct DuplicateFilter<'s, S> {
    slots: Vec<Option<&'s S>>,
}

impl<'s, S: Eq + Hash> DuplicateFilter<'s, S> {
    pub fn new() -> Self {
        Self { slots: Vec::new() }
    }

    /// Empties it, and makes room for `states`.
    pub fn reset(&mut self, memory: &Reservation, states: usize) -> Result<(), Stop> {
        let slots = SLOTS_PER_STATE * states + 1;
        self.slots.clear();
        memory.reserve(&mut self.slots, slots)?;
        self.slots.resize(slots, None);
        Ok(())
    }

    /// Adds `states`, and tells `note` of each whether it is new.
    #[inline(always)]
    pub fn insert_all(&mut self, states: &'s [S], mut note: impl FnMut(&'s S, bool)) {
        let slots = self.slots.as_mut_slice();
        for block in states.chunks(BLOCK) {
            for (state, first) in block.iter().zip(first_slots(slots, block)) {
                note(state, slots[probe(slots, state, first)].replace(state).is_none());
            }
        }
    }

    /// Calls `visit` with each of `states` that the set holds.
    pub fn among<'t>(&self, states: &'t [S], visit: &mut dyn FnMut(&'t S)) {
        let slots = self.slots.as_slice();
        for block in states.chunks(BLOCK) {
            for (state, first) in block.iter().zip(first_slots(slots, block)) {
                if slots[probe(slots, state, first)].is_some() {
                    visit(state);
                }
            }
        }
    }
}

/// The first slot to try for each state. It also starts to load those slots into the cache.
#[inline(always)]
fn first_slots<S: Hash>(slots: &[Option<&S>], block: &[S]) -> [usize; BLOCK] {
    let mut first_slots = [0; BLOCK];
    for (first, state) in first_slots.iter_mut().zip(block) {
        // The shard was chosen by the hash's high bits.
        *first = ((u128::from(hash(state) << 32) * slots.len() as u128) >> 64) as usize;
        prefetch(slots.as_ptr().wrapping_add(*first));
    }
    first_slots
}

/// The slot that holds `state`, or else the empty one where it belongs.
#[inline(always)]
fn probe<S: Eq>(slots: &[Option<&S>], state: &S, mut at: usize) -> usize {
    // An empty slot compares as equal, which leaves one branch in place of two.
    while select_unpredictable(slots[at].is_some(), slots[at], Some(state)) != Some(state) {
        at = if at + 1 == slots.len() { 0 } else { at + 1 };
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::limits::monitor::Monitor;
    use crate::engine::limits::search_limits::Limits;

    #[test]
    fn only_the_first_of_equal_states_is_new() -> Result<(), Stop> {
        let limits = Limits::default();
        let (monitor, states) =
            (Monitor::new(&limits), Vec::from_iter((0..500u32).map(|number| number % 70)));
        let (mut filter, mut new, mut held) = (DuplicateFilter::new(), Vec::new(), Vec::new());
        filter.reset(&Reservation::new(&monitor, 0), states.len())?;
        filter.insert_all(&states, |&state, is_new| new.extend(is_new.then_some(state)));
        filter.among(&[69, 70, 0], &mut |&state| held.push(state));
        assert_eq!((new, held), (Vec::from_iter(0..70), vec![69, 0]));
        Ok(())
    }
}
