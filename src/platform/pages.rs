//! Large blocks of memory, straight from the system.

use std::fs::File;
use std::io;
use std::ops::{Deref, DerefMut};
use std::path::Path;

pub(crate) use memmap2::Mmap as ReadOnly;
use memmap2::{MmapMut, MmapOptions};

/// Words that start as zero, and take memory only once they are touched.
pub(crate) struct Pages(MmapMut);

impl Pages {
    /// On huge pages where the system has them. `None` if it refuses the memory.
    pub fn zeroed(words: usize) -> Option<Self> {
        let pages = MmapMut::map_anon(words.checked_mul(size_of::<u64>())?).ok()?;
        // Only a hint: a kernel without huge pages refuses it, and the memory works as it is.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Some(Self(pages))
    }

    pub fn into_read_only(self) -> Option<ReadOnly> {
        self.0.make_read_only().ok()
    }
}

/// Only for a file of the table cache.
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
