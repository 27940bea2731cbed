//! The memory allocator of the bitset BFS, a breadth-first search with one bit for each state. It cuts one
//! large allocation into *pages* of a fixed size. The pieces of the bitset (*segments*) borrow pages from
//! this pool, and give them back.
//!
//! The page that was released last is allocated first, because it is probably still in the cache.

use std::slice::ChunksExactMut;
use std::sync::Mutex;

use crossbeam::utils::CachePadded;

use crate::engine::{Monitor, Reservation};
use crate::platform::threads::lock;

pub(super) type Page<'a> = &'a mut [u64];

/// A thread keeps the pages of this many segments at most.
const KEPT_SEGMENTS: usize = 4;

pub(super) struct Pool<'a> {
    /// A page counts against the memory limit from when it is first allocated. Until it is touched,
    /// it takes no physical memory.
    memory: Reservation<'a>,
    page_bytes: usize,
    /// Whoever locks both this and a thread's own pages locks this first.
    shared: Mutex<(FreePages<'a>, ChunksExactMut<'a, u64>)>,
    /// Each thread keeps a few of the pages that it has released, so that it seldom needs the shared lock.
    own: Vec<CachePadded<Mutex<FreePages<'a>>>>,
}

#[derive(Default)]
struct FreePages<'a> {
    pages: Vec<Page<'a>>,
    /// How many more segments may hold pages. This is limited because each such segment also needs
    /// memory for an index of its chunks.
    segments: usize,
}

impl<'a> FreePages<'a> {
    fn take(&mut self, count: usize) -> Option<Vec<Page<'a>>> {
        let kept = self.pages.len().checked_sub(count)?;
        self.segments = self.segments.checked_sub(1)?;
        Some(self.pages.drain(kept..).rev().collect())
    }

    /// Moves up to this many of the oldest `pages`, and of the `segments`, to `other`.
    fn give(&mut self, other: &mut Self, pages: usize, segments: usize) {
        other.pages.extend(self.pages.drain(..pages.min(self.pages.len())));
        other.segments += segments.min(self.segments);
        self.segments = self.segments.saturating_sub(segments);
    }
}

impl<'a> Pool<'a> {
    pub fn new(
        monitor: &'a Monitor<'a>,
        words: &'a mut [u64],
        page_words: usize,
        max_segments: usize,
        threads: usize,
    ) -> Self {
        let free = FreePages { pages: Vec::new(), segments: max_segments };
        Self {
            memory: Reservation::new(monitor, 0),
            page_bytes: page_words * size_of::<u64>(),
            shared: Mutex::new((free, words.chunks_exact_mut(page_words))),
            own: (0..threads).map(|_| CachePadded::default()).collect(),
        }
    }

    fn own(&self) -> &Mutex<FreePages<'a>> {
        &self.own[rayon::current_thread_index().unwrap_or(0) % self.own.len()]
    }

    /// Allocates `count` pages for one segment, the most recently released first. Returns `None` if
    /// there are too few pages, or if no more segments may hold any.
    pub fn allocate(&self, count: usize) -> Option<Vec<Page<'a>>> {
        if let Some(pages) = lock(self.own()).take(count) {
            return Some(pages);
        }
        let (shared, untouched) = &mut *lock(&self.shared);
        let mut take = |shared: &mut FreePages<'a>| {
            let new_pages = count.saturating_sub(shared.pages.len());
            (shared.segments > 0 && untouched.len() >= new_pages).then_some(())?;
            self.memory.add_bytes(new_pages * self.page_bytes).ok()?;
            shared.pages.splice(..0, untouched.take(new_pages));
            shared.take(count)
        };
        lock(self.own()).give(shared, usize::MAX, usize::MAX);
        let pages = take(shared).or_else(|| {
            let mut others = Vec::from_iter(self.own.iter().map(|own| lock(own)));
            others.iter_mut().for_each(|own| own.give(shared, usize::MAX, usize::MAX));
            take(shared)
        })?;
        let (own, spare) = (&mut *lock(self.own()), shared.pages.len().saturating_sub(2 * count));
        own.pages.extend(shared.pages.drain(spare..));
        shared.give(own, 0, 2);
        Some(pages)
    }

    /// Takes back all but the first `kept` of a segment's `pages`. If it keeps none, another
    /// segment may take its place.
    pub fn release(&self, pages: &mut Vec<Page<'a>>, kept: usize) {
        if kept < pages.len() {
            let (mut own, most) = (lock(self.own()), KEPT_SEGMENTS * pages.capacity());
            own.segments += usize::from(kept == 0);
            own.pages.extend(pages.drain(kept..).rev());
            if own.pages.len() > most {
                drop(own);
                let shared = &mut lock(&self.shared).0;
                lock(self.own()).give(shared, most / 2, KEPT_SEGMENTS);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Limits;

    #[test]
    fn a_refusal_loses_no_page_and_released_pages_come_back_first() {
        let limits = Limits { max_memory: Some(100), ..Limits::default() };
        let (monitor, mut words) = (Monitor::new(&limits), [0; 12]);
        let (other, pool) =
            (Reservation::new(&monitor, 0), Pool::new(&monitor, &mut words, 4, 1, 2));
        other.add_bytes(50).unwrap();
        assert!(pool.allocate(3).is_none());
        drop(other);
        let mut pages = pool.allocate(3).unwrap();
        assert!(pool.allocate(0).is_none(), "only one segment may hold pages");
        pages[0][0] = 7;
        pool.release(&mut pages, 0);
        assert_eq!((pool.allocate(1).unwrap()[0][0], monitor.bytes_held()), (7, 96));
    }
}
