//! The memory allocator of the bitset BFS, a breadth-first search with one bit for each state. It cuts one
//! large allocation into *pages* of a fixed size. The pieces of the bitset (*segments*) borrow pages from
//! this pool, and give them back.
//!
//! The page that was released last is allocated first, because it is probably still in the cache.

use std::slice::ChunksExactMut;
use std::sync::Mutex;

use crate::engine::{Monitor, Reservation};
use crate::platform::threads::lock;

pub(super) type Page<'a> = &'a mut [u64];

pub(super) struct Pool<'a> {
    /// A page counts against the memory limit from when it is first allocated. Until it is touched,
    /// it takes no physical memory.
    memory: Reservation<'a>,
    page_bytes: usize,
    free: Mutex<FreePages<'a>>,
}

struct FreePages<'a> {
    released: Vec<Page<'a>>,
    untouched: ChunksExactMut<'a, u64>,
    /// How many more segments may hold pages. This is limited because each such segment also needs
    /// memory for an index of its chunks.
    segments_left: usize,
}

impl<'a> Pool<'a> {
    pub fn new(
        monitor: &'a Monitor<'a>,
        words: &'a mut [u64],
        page_words: usize,
        max_segments: usize,
    ) -> Self {
        let free = FreePages {
            released: Vec::new(),
            untouched: words.chunks_exact_mut(page_words),
            segments_left: max_segments,
        };
        Self {
            memory: Reservation::new(monitor, 0),
            page_bytes: page_words * size_of::<u64>(),
            free: Mutex::new(free),
        }
    }

    /// Allocates `count` pages for one segment, the most recently released first. Returns `None` if
    /// there are too few pages, or if no more segments may hold any.
    pub fn allocate(&self, count: usize) -> Option<Vec<Page<'a>>> {
        let mut free = lock(&self.free);
        if free.segments_left == 0 || free.released.len() + free.untouched.len() < count {
            return None;
        }
        let new_pages = count.saturating_sub(free.released.len());
        self.memory.add_bytes(new_pages * self.page_bytes).ok()?;
        for _ in 0..new_pages {
            let page = free.untouched.next()?;
            free.released.insert(0, page);
        }
        free.segments_left -= 1;
        let kept = free.released.len() - count;
        Some(free.released.drain(kept..).rev().collect())
    }

    /// Takes back all but the first `kept` of a segment's `pages`. If it keeps none, another
    /// segment may take its place.
    pub fn release(&self, pages: &mut Vec<Page<'a>>, kept: usize) {
        if kept < pages.len() {
            let mut free = lock(&self.free);
            free.segments_left += usize::from(kept == 0);
            free.released.extend(pages.drain(kept..).rev());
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
        let (other, pool) = (Reservation::new(&monitor, 0), Pool::new(&monitor, &mut words, 4, 1));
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
