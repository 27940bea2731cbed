//! glibc's allocator, on huge pages.
//!
//! Giving back a gigabyte of small pages takes over a tenth of a second, so a large search could
//! not stop within half a second of Ctrl-C. On huge pages it takes a fiftieth of a second.
#![expect(unsafe_code, reason = "an allocator, and the calls that tune it")]

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;
/// Smaller blocks are not worth a system call. They fill the gaps among the larger ones.
const LEAST_ADVISED: usize = 32 << 10;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// Call before any thread starts.
pub fn tune() {
    // One heap, so that what a thread frees serves the others and `--max-memory` holds at any
    // thread count. It holds the tables too, and grows by enough at a time to have whole huge
    // pages, unless address space is scarce.
    let growth = if crate::machine::address_space_limit().is_some() { 128 << 10 } else { 16 << 20 };
    for (option, value) in
        [(libc::M_ARENA_MAX, 1), (libc::M_MMAP_THRESHOLD, 32 << 20), (libc::M_TOP_PAD, growth)]
    {
        // SAFETY: `mallopt` takes plain numbers, and no other thread is allocating.
        unsafe { libc::mallopt(option, value) };
    }
}

/// Returns the heap's gaps to the system, so that one search's leavings do not add to the next.
pub fn release_free_memory() {
    // SAFETY: `malloc_trim` is thread-safe, and touches only memory that is free.
    unsafe { libc::malloc_trim(0) };
}

struct HugePages;

/// Asks for huge pages under a new block and a little past it, where the next ones will go.
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= LEAST_ADVISED && !block.is_null() {
        let first_page = block.map_addr(|address| address & !(HUGE_PAGE - 1));
        // SAFETY: this advice changes no contents, and is refused harmlessly where nothing is mapped.
        unsafe {
            libc::madvise(
                first_page.cast(),
                (size + 3 * HUGE_PAGE) & !(HUGE_PAGE - 1),
                libc::MADV_HUGEPAGE,
            )
        };
    }
    block
}

// SAFETY: every block comes from `System` and goes back to it, with the caller's own layout.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }
}
