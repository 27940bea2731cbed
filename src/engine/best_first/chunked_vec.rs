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
    /// The first items, which are the quickest to read. A list that is filled at once has no others.
    head: Vec<T>,
    chunks: Vec<Vec<T>>,
    len: usize,
}

impl<T> ChunkedVec<T> {
    pub fn new() -> Self {
        Self { head: Vec::new(), chunks: Vec::new(), len: 0 }
    }

    /// A list of `len` copies of `item`. The caller must have reserved the memory.
    pub fn filled(item: T, len: usize) -> Result<Self, Stop>
    where
        T: Clone,
    {
        let mut head = Vec::new();
        head.try_reserve_exact(len).or(Err(Stop::Memory))?;
        head.resize(len, item);
        Ok(Self { head, chunks: Vec::new(), len })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The first items: all of them, if the list was filled at once.
    #[inline(always)]
    pub fn head(&self) -> &[T] {
        &self.head
    }

    #[inline(always)]
    pub fn head_mut(&mut self) -> &mut [T] {
        &mut self.head
    }

    #[inline(always)]
    pub fn get(&self, state: StateId) -> Option<&T> {
        match state.index().checked_sub(self.head.len()) {
            None => Some(&self.head[state.index()]),
            Some(index) => self.chunks.get(index / CHUNK)?.get(index % CHUNK),
        }
    }

    /// Starts to load the item of `state` into the cache, if there is one.
    #[inline(always)]
    pub fn prefetch(&self, state: StateId) {
        if let Some(item) = self.get(state) {
            prefetch(item);
        }
    }

    #[inline(always)]
    pub fn push(&mut self, memory: &Reservation, item: T) -> Result<(), Stop> {
        if self.len < CHUNK {
            memory.push(&mut self.head, item)?;
        } else {
            let chunk = (self.len - self.head.len()) / CHUNK;
            if chunk == self.chunks.len() {
                self.chunks.push(Vec::new());
            }
            memory.push(&mut self.chunks[chunk], item)?;
        }
        self.len += 1;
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
        let [old, new] = [self.len, len].map(|len| len.saturating_sub(self.head.len()));
        self.len = len;
        self.head.truncate(len);
        for number in new / CHUNK..old.div_ceil(CHUNK) {
            self.chunks[number].truncate(new.saturating_sub(number * CHUNK));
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
        match state.index().checked_sub(self.head.len()) {
            None => &self.head[state.index()],
            Some(index) => &self.chunks[index / CHUNK][index % CHUNK],
        }
    }
}

impl<T> IndexMut<StateId> for ChunkedVec<T> {
    #[inline(always)]
    fn index_mut(&mut self, state: StateId) -> &mut T {
        match state.index().checked_sub(self.head.len()) {
            None => &mut self.head[state.index()],
            Some(index) => &mut self.chunks[index / CHUNK][index % CHUNK],
        }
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
