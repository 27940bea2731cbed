//! A list indexed by a state's number. It is stored in chunks, so it grows without ever copying much at once.
//!
//! A plain `Vec` of gigabytes would need twice its memory each time that it grew, and could not be
//! stopped by a limit while it was copied.

use std::ops::{Index, IndexMut};

use super::state_id::StateId;
use crate::base::report::Stop;
use crate::engine::limits::reservation::Reservation;
use crate::platform::prefetch::prefetch;

const CHUNK: usize = 1 << 14;

pub(super) struct ChunkedVec<T> {
    chunks: Vec<Vec<T>>,
    len: usize,
}

impl<T> ChunkedVec<T> {
    pub fn new() -> Self {
        Self { chunks: Vec::new(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, state: StateId) -> Option<&T> {
        self.chunks.get(state.index() / CHUNK)?.get(state.index() % CHUNK)
    }

    /// Starts to load the item of `state` into the cache, if there is one.
    #[inline(always)]
    pub fn prefetch(&self, state: StateId) {
        if let Some(chunk) = self.chunks.get(state.index() / CHUNK) {
            prefetch(chunk.as_ptr().wrapping_add(state.index() % CHUNK));
        }
    }

    #[inline(always)]
    pub fn push(&mut self, memory: &Reservation, item: T) -> Result<(), Stop> {
        if self.len / CHUNK == self.chunks.len() {
            self.chunks.push(Vec::new());
        }
        memory.push(&mut self.chunks[self.len / CHUNK], item)?;
        self.len += 1;
        Ok(())
    }

    /// Appends copies of `item` until there are `len` items. The caller must have reserved the memory.
    pub fn fill_to(&mut self, len: usize, item: T) -> Result<(), Stop>
    where
        T: Clone,
    {
        self.chunks.resize_with(len.div_ceil(CHUNK).max(self.chunks.len()), Vec::new);
        while self.len < len {
            let (chunk, more) = (
                &mut self.chunks[self.len / CHUNK],
                (len - self.len).min(CHUNK - self.len % CHUNK),
            );
            chunk.try_reserve_exact(more).or(Err(Stop::Memory))?;
            chunk.resize(chunk.len() + more, item.clone());
            self.len += more;
        }
        Ok(())
    }

    /// Replaces the items from number `first` on with those that `kept` names, in that order.
    pub fn keep_only(&mut self, first: usize, kept: &[StateId])
    where
        T: Clone,
    {
        let items: Vec<T> = kept.iter().map(|&state| self[state].clone()).collect();
        for (item, index) in items.into_iter().zip(first..) {
            self[StateId(index as u32)] = item;
        }
        self.truncate(first + kept.len());
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        let last = self.len.div_ceil(CHUNK);
        self.len = len;
        for number in len / CHUNK..last {
            self.chunks[number].truncate(len.saturating_sub(number * CHUNK));
        }
    }
}

impl<T> Default for ChunkedVec<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Index<StateId> for ChunkedVec<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, state: StateId) -> &T {
        &self.chunks[state.index() / CHUNK][state.index() % CHUNK]
    }
}

impl<T> IndexMut<StateId> for ChunkedVec<T> {
    #[inline(always)]
    fn index_mut(&mut self, state: StateId) -> &mut T {
        &mut self.chunks[state.index() / CHUNK][state.index() % CHUNK]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::limits::monitor::Monitor;
    use crate::engine::limits::search_limits::Limits;

    #[test]
    fn the_kept_items_move_to_the_front_across_chunks() -> Result<(), Stop> {
        let limits = Limits::default();
        let monitor = Monitor::new(&limits);
        let (memory, mut list) = (Reservation::new(&monitor, 0), ChunkedVec::new());
        (0..3 * CHUNK).try_for_each(|item| list.push(&memory, item))?;
        list.keep_only(CHUNK - 1, &[StateId(2 * CHUNK as u32), StateId(CHUNK as u32 - 1)]);
        list.push(&memory, 7)?;
        let tail = (CHUNK - 2..CHUNK + 3).map(|index| list.get(StateId(index as u32)).copied());
        assert_eq!(
            Vec::from_iter(tail),
            [Some(CHUNK - 2), Some(2 * CHUNK), Some(CHUNK - 1), Some(7), None]
        );
        Ok(())
    }
}
