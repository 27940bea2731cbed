//! Gets large arrays directly from the operating system by memory mapping, bypassing the allocator. Such
//! memory starts as zeros, takes no physical memory until it is used, and can use *huge pages*, larger units
//! of memory that make random access faster.
//!
//! It also maps files of cached heuristic tables into memory, read-only, which is much faster than reading
//! them. WebAssembly uses `plain_pages.rs` instead.

use std::fs::File;
use std::io;
use std::ops::{Deref, DerefMut};
use std::path::Path;

pub(crate) use memmap2::Mmap as ReadOnly;
use memmap2::{MmapMut, MmapOptions};

/// An array of 64-bit words that start as zero. A page takes physical memory only once it is used.
pub(crate) struct Pages(MmapMut);

impl Pages {
    /// Allocates `words` words, on huge pages if the system has them. Returns `None` if the system
    /// refuses the memory.
    pub fn zeroed(words: usize) -> Option<Self> {
        let pages = MmapMut::map_anon(words.checked_mul(size_of::<u64>())?).ok()?;
        // This is only a hint. A kernel without huge pages refuses it, and the memory still works.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Some(Self(pages))
    }

    pub fn into_read_only(self) -> Option<ReadOnly> {
        self.0.make_read_only().ok()
    }
}

/// Maps a file into memory for reading. Use this only for files in the pattern database cache,
/// which are never changed in place.
#[expect(unsafe_code, reason = "the 8-tile table maps in 1.5 ms and reads in 109 ms")]
pub(crate) fn map(path: &Path) -> io::Result<ReadOnly> {
    let file = File::open(path)?;
    // SAFETY: the mapping is sound while nothing changes the file in place. This crate only ever
    // replaces a cache file by renaming, which leaves an open mapping as it was.
    unsafe { MmapOptions::new().populate().map(&file) }
}

impl Deref for Pages {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
