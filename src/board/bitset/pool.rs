//! The page allocator of a bitset BFS. Segments (the pieces of a bitset) borrow pages of a fixed
//! size from a pool, and give them back.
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
        Self { memory: Reservation::new(monitor, 0), free: Mutex::new(free) }
    }

    /// Allocates `count` pages for one segment, the most recently released first. Returns `None` if
    /// there are too few pages, or if no more segments may hold any.
    pub fn allocate(&self, count: usize) -> Option<Vec<Page<'a>>> {
        let mut free = lock(&self.free);
        if free.segments_left == 0 || free.released.len() + free.untouched.len() < count {
            return None;
        }
        while free.released.len() < count {
            let page = free.untouched.next()?;
            self.memory.add_bytes(size_of_val(page)).ok()?;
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
