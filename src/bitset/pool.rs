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
    stock: Mutex<Stock<'a>>,
}

struct Stock<'a> {
    used: Vec<Page<'a>>,
    untouched: ChunksExactMut<'a, u64>,
    /// How many more segments may have pages. Each also has a list of its chunks.
    seats: usize,
}

impl<'a> Pool<'a> {
    pub fn new(
        monitor: &'a Monitor<'a>,
        words: &'a mut [u64],
        page_words: usize,
        seats: usize,
    ) -> Self {
        let stock =
            Stock { used: Vec::new(), untouched: words.chunks_exact_mut(page_words), seats };
        Self { memory: Reservation::new(monitor, 0), stock: Mutex::new(stock) }
    }

    /// A seat and `count` pages, the warmest first, if there are so many.
    pub fn lend(&self, count: usize) -> Option<Vec<Page<'a>>> {
        let mut stock = lock(&self.stock);
        if stock.seats == 0 || stock.used.len() + stock.untouched.len() < count {
            return None;
        }
        while stock.used.len() < count {
            let page = stock.untouched.next()?;
            self.memory.add_bytes(size_of_val(page)).ok()?;
            stock.used.insert(0, page);
        }
        stock.seats -= 1;
        let kept = stock.used.len() - count;
        Some(stock.used.drain(kept..).rev().collect())
    }

    /// Takes back all but the first `kept` of `pages`, and with the last of them their seat.
    pub fn take_back(&self, pages: &mut Vec<Page<'a>>, kept: usize) {
        if kept < pages.len() {
            let mut stock = lock(&self.stock);
            stock.seats += usize::from(kept == 0);
            stock.used.extend(pages.drain(kept..).rev());
        }
    }
}
