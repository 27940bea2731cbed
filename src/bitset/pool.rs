//! The memory of a sweep, in pages that segments borrow and give back.
//!
//! The page given back last is lent first, while it is still in the cache.

use std::slice::ChunksExactMut;
use std::sync::Mutex;

use crate::engine::{Monitor, Reservation};
use crate::platform::threads::lock;

pub(super) type Page<'a> = &'a mut [u64];

pub(super) struct Pool<'a> {
    /// Pays for each page when it is first lent, since until then it takes no memory.
    memory: Reservation<'a>,
    free: Mutex<FreePages<'a>>,
}

struct FreePages<'a> {
    released: Vec<Page<'a>>,
    untouched: ChunksExactMut<'a, u64>,
    /// How many more segments may have pages. Each also has a list of its chunks.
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

    /// A seat and `count` pages, the warmest first, if there are so many.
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

    /// Takes back all but the first `kept` of `pages`, and with the last of them their seat.
    pub fn release(&self, pages: &mut Vec<Page<'a>>, kept: usize) {
        if kept < pages.len() {
            let mut free = lock(&self.free);
            free.segments_left += usize::from(kept == 0);
            free.released.extend(pages.drain(kept..).rev());
        }
    }
}
