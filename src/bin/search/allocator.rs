//! glibc's allocator, on huge pages.
//!
//! Giving back a gigabyte of small pages takes over a tenth of a second, so a large search could
//! not stop within half a second of Ctrl-C. On huge pages it takes a fiftieth of a second.
#![expect(unsafe_code, reason = "an allocator, and the calls that tune it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rustix::process::{Resource, getrlimit};

/// Smaller blocks are not worth a look. They fill the gaps among the larger ones.
const LEAST_ADVISED: usize = 32 << 10;

/// Where the heap ended when [`tune`] ran. From there to its present end, all memory is malloc's.
static HEAP_START: AtomicUsize = AtomicUsize::new(usize::MAX);
/// Where it ended when it was last advised.
static ADVISED_END: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// Call before any thread starts.
pub fn tune() {
    // One heap, so that what a thread frees serves the others and `--max-memory` holds at any
    // thread count. It holds the tables too, and grows by enough at a time to have whole huge
    // pages, unless address space is scarce.
    let is_scarce =
        [Resource::As, Resource::Data].map(getrlimit).iter().any(|limit| limit.current.is_some());
    let growth = if is_scarce { 128 << 10 } else { 16 << 20 };
    for (option, value) in
        [(libc::M_ARENA_MAX, 1), (libc::M_MMAP_THRESHOLD, 32 << 20), (libc::M_TOP_PAD, growth)]
    {
        // SAFETY: `mallopt` takes plain numbers, and no other thread is allocating.
        unsafe { libc::mallopt(option, value) };
    }
    HEAP_START.store(heap_end(), Relaxed);
}

struct HugePages;

fn heap_end() -> usize {
    // SAFETY: with an increment of 0 it only reads the program break.
    unsafe { libc::sbrk(0) }.addr()
}

/// Asks for huge pages under a new block: for the heap if it lies there and that has changed size,
/// and otherwise for the block alone. No memory but this allocator's is ever named.
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= LEAST_ADVISED && !block.is_null() {
        let heap = HEAP_START.load(Relaxed)..heap_end();
        if !heap.contains(&block.addr()) {
            advise(block.addr()..block.addr() + size);
        } else if ADVISED_END.swap(heap.end, Relaxed) != heap.end {
            advise(heap);
        }
    }
    block
}

/// Advises the whole pages within `memory`.
fn advise(memory: Range<usize>) {
    let page = rustix::param::page_size();
    let first = memory.start.next_multiple_of(page);
    let length = (memory.end / page * page).saturating_sub(first);
    // SAFETY: this advice changes no contents, and is refused harmlessly if the heap has just shrunk.
    unsafe { libc::madvise(std::ptr::without_provenance_mut(first), length, libc::MADV_HUGEPAGE) };
}

// SAFETY: every block comes from `System` and goes back to it, with the caller's own layout.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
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
