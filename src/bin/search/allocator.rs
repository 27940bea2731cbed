//! The command's memory allocator: glibc's `malloc`, with the kernel asked to use huge pages.
//!
//! Freeing a gigabyte of small pages takes over a tenth of a second, so a large search could not
//! stop within half a second of Ctrl-C. With huge pages it takes a fiftieth of a second.
#![expect(unsafe_code, reason = "an allocator, and the calls that tune it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rustix::process::{Resource, getrlimit};

/// Blocks smaller than this do not trigger a request for huge pages. They only fill the gaps among
/// the larger blocks.
const LEAST_ADVISED: usize = 32 << 10;

/// Where the heap ended when [`tune`] ran. From there to its present end, all memory is malloc's.
static HEAP_START: AtomicUsize = AtomicUsize::new(usize::MAX);
/// Where the heap ended when huge pages were last requested for it.
static ADVISED_END: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

/// Sets `malloc`'s options. Call this before any thread starts.
pub fn tune() {
    // All threads share one heap, so memory that one frees serves the others and `--max-memory`
    // holds at any thread count. The search's tables go in that heap too. It grows in steps large
    // enough to hold whole huge pages, unless address space is scarce.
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

/// Requests huge pages for a new block, and returns the block. If the block lies in the heap, the
/// request covers the whole heap, and is made only if the heap has changed size. Otherwise it
/// covers the block alone. A request never covers memory that this allocator does not own.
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

/// Asks the kernel to use huge pages for the whole pages within `memory`.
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
