//! The hash table with which a search tells whether it has seen a state before. Each state that has been seen
//! has a number, and the table finds that number from the state's hash.
//!
//! A slot holds a number and half of the hash, so that the table can grow, and most comparisons can fail,
//! without reading a state. Probing is linear, so a lookup usually costs one cache miss, which can be
//! prefetched. The table is split by hash into parts called *shards*, so that it grows a little at a time.

use super::state_id::StateId;
use crate::base::report::Stop;
use crate::engine::limits::reservation::Reservation;
use crate::platform::prefetch::prefetch;

const SHARDS: usize = 64;
const FIRST_SLOTS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Slot {
    tag: u32,
    state: StateId,
}

const EMPTY: Slot = Slot { tag: 0, state: StateId(u32::MAX) };

pub(super) struct IdTable {
    shards: Box<[Shard; SHARDS]>,
}

#[derive(Default)]
struct Shard {
    /// None, or a power of two. At most three quarters are used.
    slots: Vec<Slot>,
    len: usize,
}

/// The shard of a hash, and its tag.
#[inline(always)]
fn split(hash: u64) -> (usize, u32) {
    ((hash >> 58) as usize % SHARDS, hash as u32)
}

impl IdTable {
    pub fn new() -> Self {
        Self { shards: Box::new(std::array::from_fn(|_| Shard::default())) }
    }

    /// Starts to load the slot at which a lookup of `hash` begins.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        let (shard, tag) = split(hash);
        let shard = &self.shards[shard];
        prefetch(shard.slots.as_ptr().wrapping_add(shard.first_slot(tag)));
    }

    /// The number of the state with this `hash` that passes `is_equal`. If there is none, `new` is
    /// added and returned.
    #[inline(always)]
    pub fn find_or_add(
        &mut self,
        memory: &Reservation,
        hash: u64,
        is_equal: impl Fn(StateId) -> bool,
        new: StateId,
    ) -> Result<StateId, Stop> {
        let (shard, tag) = split(hash);
        let shard = &mut self.shards[shard];
        if 4 * shard.len >= 3 * shard.slots.len() {
            shard.grow(memory)?;
        }
        let at = shard.probe(tag, |slot| slot.tag == tag && is_equal(slot.state));
        if shard.slots[at].state == EMPTY.state {
            shard.slots[at] = Slot { tag, state: new };
            shard.len += 1;
        }
        Ok(shard.slots[at].state)
    }

    /// Removes `state`, which must be in the table under this `hash`.
    pub fn remove(&mut self, hash: u64, state: StateId) {
        let (shard, tag) = split(hash);
        let shard = &mut self.shards[shard];
        let mut at = shard.probe(tag, |slot| slot.state == state);
        (shard.slots[at], shard.len) = (EMPTY, shard.len - 1);
        // A lookup would stop at the gap, so the slots that follow it are placed again.
        loop {
            at = (at + 1) & (shard.slots.len() - 1);
            match std::mem::replace(&mut shard.slots[at], EMPTY) {
                EMPTY => return,
                slot => shard.place(slot),
            }
        }
    }
}

impl Shard {
    #[inline(always)]
    fn first_slot(&self, tag: u32) -> usize {
        tag as usize & self.slots.len().wrapping_sub(1)
    }

    /// The slot that passes `is_wanted`, or else the empty one where it belongs.
    #[inline(always)]
    fn probe(&self, tag: u32, is_wanted: impl Fn(Slot) -> bool) -> usize {
        let mut at = self.first_slot(tag);
        while self.slots[at].state != EMPTY.state && !is_wanted(self.slots[at]) {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    fn place(&mut self, slot: Slot) {
        let at = self.probe(slot.tag, |_| false);
        self.slots[at] = slot;
    }

    #[cold]
    fn grow(&mut self, memory: &Reservation) -> Result<(), Stop> {
        let larger = memory.filled(EMPTY, FIRST_SLOTS.max(2 * self.slots.len()))?;
        let old = std::mem::replace(&mut self.slots, larger);
        old.iter().filter(|&&slot| slot != EMPTY).for_each(|&slot| self.place(slot));
        memory.remove_bytes(size_of_val(old.as_slice()));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Limits, Monitor};

    #[test]
    fn colliding_states_are_told_apart_and_survive_growth_and_removal() {
        let limits = Limits::default();
        let monitor = Monitor::new(&limits);
        let (memory, mut table) = (Reservation::new(&monitor, 0), IdTable::new());
        // Only seven hashes, whose slots run past the end of a shard and wrap around.
        let hash = |number: u32| u64::from(u32::MAX - number % 7);
        let find = |table: &mut IdTable, number: u32, new: u32| {
            table
                .find_or_add(&memory, hash(number), |state| state.0 == number, StateId(new))
                .unwrap()
                .0
        };
        (0..300).for_each(|number| assert_eq!(find(&mut table, number, number), number));
        (0..300).step_by(3).for_each(|number| table.remove(hash(number), StateId(number)));
        for number in 0..300 {
            assert_eq!(find(&mut table, number, 999), if number % 3 == 0 { 999 } else { number });
        }
    }
}
