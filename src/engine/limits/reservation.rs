//! Counts the bytes and states that one data structure holds against the search's memory limit, and gives
//! them back when it is dropped. It also has helpers that grow vectors and hash tables within that limit.
//!
//! A structure reserves memory here before it allocates any, so the limit holds while tables grow.

use std::hash::Hash;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashSet;

use super::monitor::Monitor;
use crate::base::report::Stop;
use crate::engine::hashing::Hasher;
use crate::platform::pages::Pages;

/// The items that fit one group of a hash table's slots.
pub(in crate::engine) const SMALL_TABLE: usize = 14;

/// The memory and states that one data structure holds. Dropping it gives them back.
pub(crate) struct Reservation<'a> {
    pub monitor: &'a Monitor<'a>,
    heap_per_state: usize,
    bytes: AtomicU64,
    states: AtomicU64,
}

impl<'a> Reservation<'a> {
    /// For a data structure whose states each own `heap_per_state` bytes.
    pub fn new(monitor: &'a Monitor<'a>, heap_per_state: usize) -> Self {
        Self { monitor, heap_per_state, bytes: AtomicU64::new(0), states: AtomicU64::new(0) }
    }

    pub fn add_bytes(&self, bytes: usize) -> Result<(), Stop> {
        if !self.monitor.bytes.rise(bytes as u64, self.monitor.max_memory()) {
            return Err(Stop::Memory);
        }
        self.bytes.fetch_add(bytes as u64, Relaxed);
        self.monitor.release_freed_memory();
        Ok(())
    }

    pub fn remove_bytes(&self, bytes: usize) {
        self.bytes.fetch_sub(bytes as u64, Relaxed);
        self.monitor.free(bytes as u64);
    }

    /// Counts `states` more as stored.
    pub fn add_states(&self, states: u64) -> Result<(), Stop> {
        if self.heap_per_state > 0 {
            self.add_bytes(states as usize * self.heap_per_state)?;
        }
        self.states.fetch_add(states, Relaxed);
        self.monitor.add_states(states);
        Ok(())
    }

    /// Raises the count of stored states to `states`, if it is lower.
    #[inline]
    pub fn raise_states_to(&self, states: u64) -> Result<(), Stop> {
        match states.checked_sub(self.states()) {
            Some(more @ 1..) => self.add_states(more),
            _ => Ok(()),
        }
    }

    /// Stops counting `states` as stored.
    pub fn remove_states(&self, states: u64) {
        self.remove_bytes(states as usize * self.heap_per_state);
        self.states.fetch_sub(states, Relaxed);
        self.monitor.drop_states(states);
    }

    /// States held now.
    pub fn states(&self) -> u64 {
        self.states.load(Relaxed)
    }

    #[inline]
    pub fn push<T>(&self, list: &mut Vec<T>, item: T) -> Result<(), Stop> {
        self.reserve(list, 1)?;
        list.push(item);
        Ok(())
    }

    /// Makes room for `additional` items, at least doubling the list if it must grow.
    #[inline]
    pub fn reserve<T>(&self, list: &mut Vec<T>, additional: usize) -> Result<(), Stop> {
        if list.capacity() - list.len() >= additional {
            Ok(())
        } else {
            self.grow(list, additional)
        }
    }

    /// Empties `list`, and makes room for `items`. A short list gets some spare room too, so that it
    /// need not be allocated again each time that it is reused.
    #[inline]
    pub fn clear_with_room<T>(&self, list: &mut Vec<T>, items: usize) -> Result<(), Stop> {
        list.clear();
        if list.capacity() < items {
            self.remove_bytes(std::mem::take(list).capacity() * size_of::<T>());
            let spare = (2 * items).min(2048 / size_of::<T>().max(1));
            self.grow(list, items + spare)?;
        }
        Ok(())
    }

    #[cold]
    fn grow<T>(&self, list: &mut Vec<T>, additional: usize) -> Result<(), Stop> {
        let capacity = list.len().saturating_add(additional).max(2 * list.capacity()).max(4);
        self.replace(
            list.capacity() * size_of::<T>(),
            capacity.saturating_mul(size_of::<T>()),
            || list.try_reserve_exact(capacity - list.len()).is_ok(),
        )
    }

    /// A list of `length` copies of `item`.
    pub fn filled<T: Clone>(&self, item: T, length: usize) -> Result<Vec<T>, Stop> {
        let mut list = Vec::new();
        self.reserve(&mut list, length)?;
        list.resize(length, item);
        Ok(list)
    }

    /// Makes room in a full hashbrown table of `held` items of type `T` for as many again, and for at
    /// least `least` more. `reserve` is told how many more to make room for, and says whether it could.
    #[cold]
    pub fn grow_table<T>(
        &self,
        held: usize,
        least: usize,
        reserve: impl FnOnce(usize) -> bool,
    ) -> Result<(), Stop> {
        // A power of two of slots, at most 7/8 full, with one control byte each.
        let bytes = |items: usize| match items {
            0 => 0,
            _ => (items * 8).div_ceil(7).next_power_of_two() * (size_of::<T>() + 1),
        };
        let more = held.max(least);
        self.replace(bytes(held), bytes(held + more), || reserve(more))
    }

    /// Inserts `item`, and says whether it is new.
    #[inline]
    pub fn insert<T: Eq + Hash>(
        &self,
        set: &mut HashSet<T, Hasher>,
        item: T,
    ) -> Result<bool, Stop> {
        if set.len() == set.capacity() {
            self.grow_table::<T>(set.len(), SMALL_TABLE, |more| set.try_reserve(more).is_ok())?;
        }
        Ok(set.insert(item))
    }

    /// Reserves the `new` bytes before it gives back the `old`, since both exist during a move.
    fn replace(
        &self,
        old: usize,
        new: usize,
        reallocate: impl FnOnce() -> bool,
    ) -> Result<(), Stop> {
        self.add_bytes(new)?;
        let moved = reallocate();
        self.remove_bytes(if moved { old } else { new });
        moved.then_some(()).ok_or(Stop::Memory)
    }

    pub fn zeroed_pages(&self, words: usize) -> Result<Pages, Stop> {
        self.add_bytes(words.saturating_mul(size_of::<u64>()))?;
        Pages::zeroed(words).ok_or(Stop::Memory)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.monitor.free(*self.bytes.get_mut());
        self.monitor.drop_states(*self.states.get_mut());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Limits;

    #[test]
    fn growth_counts_the_old_list_and_the_new_and_a_drop_gives_everything_back() {
        let limits = Limits { max_memory: Some(1_000), ..Limits::default() };
        let monitor = Monitor::new(&limits);
        let memory = Reservation::new(&monitor, 0);
        let mut list = memory.filled(0u8, 400).unwrap();
        // 800 bytes would fit, but not beside the 400 that are being copied.
        assert_eq!(
            (memory.push(&mut list, 1), list.len(), monitor.bytes_held()),
            (Err(Stop::Memory), 400, 400)
        );
        drop(memory);
        assert_eq!(monitor.bytes_held(), 0);
    }
}
