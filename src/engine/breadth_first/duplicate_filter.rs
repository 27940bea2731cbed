//! A hash set that merges the duplicates among some states, and combines their used-move bits. It is
//! given one *shard* at a time, which is the states whose hashes share a few bits. So it stays in the
//! processor's cache.
//!
//! The states lie in a list, in the order in which they were first added, and a table holds their places.
//! That is a third full at most, and probed linearly. A lookup then nearly always ends at its first
//! slot, whether the state is new or not, so the processor overlaps many of them.

use std::hash::Hash;

use crate::base::report::Stop;
use crate::engine::hashing::hash;
use crate::engine::limits::reservation::Reservation;
use crate::engine::used_moves::MoveSet;

const SLOTS_PER_STATE: usize = 3;
const EMPTY: u32 = u32::MAX;

/// `K` is a state or, if states are costly to copy, a reference to one.
pub(crate) struct DuplicateFilter<K> {
    slots: Vec<u32>,
    /// Only the first `len` of each are in the set. The rest is room.
    states: Vec<K>,
    used: Vec<MoveSet>,
    len: usize,
    /// It is empty until [`among`](Self::among) needs it.
    hashes: Vec<u64>,
}

impl<K> Default for DuplicateFilter<K> {
    fn default() -> Self {
        Self { slots: Vec::new(), states: Vec::new(), used: Vec::new(), len: 0, hashes: Vec::new() }
    }
}

impl<K: Clone + Eq + Hash> DuplicateFilter<K> {
    /// Empties it, and makes room for `count` states. The room is filled with copies of `any`.
    pub fn reset(&mut self, memory: &Reservation, count: usize, any: K) -> Result<(), Stop> {
        let slots = u32::try_from(SLOTS_PER_STATE * count + 1).or(Err(Stop::Memory))? as usize;
        if self.states.len() <= count {
            let room = count + count / 8 + 1;
            memory.clear_with_room(&mut self.slots, SLOTS_PER_STATE * room)?;
            memory.clear_with_room(&mut self.used, room)?;
            memory.clear_with_room(&mut self.states, room)?;
            memory.clear_with_room(&mut self.hashes, room)?;
            self.states.resize(room, any);
            self.used.resize(room, 0);
        }
        self.hashes.clear();
        self.slots.clear();
        self.slots.resize(slots, EMPTY);
        self.used[..std::mem::take(&mut self.len)].fill(0);
        Ok(())
    }

    pub fn states(&self) -> &[K] {
        &self.states[..self.len]
    }

    /// For each of the states, all the bits that it was added with.
    pub fn used(&self) -> &[MoveSet] {
        &self.used[..self.len]
    }

    /// Adds `states`, each with the bits `used`. Whether a state is new cannot be predicted, so this
    /// does not branch on it.
    #[inline(always)]
    pub fn insert_all(&mut self, states: impl Iterator<Item = K>, used: MoveSet) {
        let (slots, list, mut len) = (&mut self.slots[..], &mut self.states[..], self.len);
        let bits = &mut self.used[..list.len()];
        for state in states {
            let (slot, place) = probe(slots, list, len, state);
            slots[slot] = place as u32;
            bits[place] |= used;
            len += usize::from(place == len);
        }
        self.len = len;
        self.hashes.clear();
    }

    /// Calls `visit` with each of `states` that the set holds, and its place in the set.
    ///
    /// Nearly none is, and a probe that fails is often mispredicted. So a bit for each hash value, in
    /// an array that is nearly all zeros, turns most of them away first.
    #[inline(always)]
    pub fn among(&mut self, states: impl Iterator<Item = K>, mut visit: impl FnMut(usize, &K)) {
        let (slots, list, len) = (&self.slots[..], &mut self.states[..], self.len);
        let words = (len / 2).next_power_of_two();
        let word_and_bit =
            |state: &K| ((hash(state) >> 6) as usize & (words - 1), 1 << (hash(state) % 64));
        let unrecorded = if self.hashes.is_empty() { len } else { 0 };
        self.hashes.resize(words, 0);
        let hashes = &mut self.hashes[..words];
        list[..unrecorded].iter().map(word_and_bit).for_each(|(word, bit)| hashes[word] |= bit);
        for state in states {
            let (word, bit) = word_and_bit(&state);
            if hashes[word] & bit != 0
                && let (_, place) = probe(slots, list, len, state)
                && place < len
            {
                visit(place, &list[place]);
            }
        }
    }
}

/// The slot of `state` and its place in the `list`, which is `len` if it is not there.
///
/// The state is put at the end of the list first, and an empty slot is read as that place. It then
/// compares as equal, which leaves one branch in place of two.
#[inline(always)]
fn probe<K: Clone + Eq + Hash>(
    slots: &[u32],
    list: &mut [K],
    len: usize,
    state: K,
) -> (usize, usize) {
    // The shard was chosen by the hash's high bits.
    let mut slot = ((u64::from(hash(&state) as u32) * slots.len() as u64) >> 32) as usize;
    list[len] = state.clone();
    loop {
        let place = len.min(slots[slot] as usize);
        if list[place] == state {
            return (slot, place);
        }
        slot = if slot + 1 == slots.len() { 0 } else { slot + 1 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::limits::monitor::Monitor;
    use crate::engine::limits::search_limits::Limits;

    #[test]
    fn equal_states_are_merged_with_their_bits() -> Result<(), Stop> {
        let limits = Limits::default();
        let monitor = Monitor::new(&limits);
        let (memory, mut filter) = (Reservation::new(&monitor, 0), DuplicateFilter::default());
        for _ in 0..2 {
            filter.reset(&memory, 503, 0u32)?;
            filter.insert_all((0..500).map(|number| number % 70), 1);
            filter.insert_all([69, 70, 70].into_iter(), 4);
            let mut held = Vec::new();
            filter.among([70, 71, 0].into_iter(), |_, &state| held.push(state));
            assert_eq!((filter.states(), held), (&Vec::from_iter(0..71)[..], vec![70, 0]));
            assert_eq!(filter.used()[68..], [1, 5, 4]);
        }
        Ok(())
    }
}
