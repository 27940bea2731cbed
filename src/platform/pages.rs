//! Large blocks of memory, straight from the system.

use std::ops::{Deref, DerefMut};

use memmap2::{Mmap, MmapMut};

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

    pub fn into_read_only(self) -> Option<Mmap> {
        self.0.make_read_only().ok()
    }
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
