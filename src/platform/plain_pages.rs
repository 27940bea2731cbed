//! Allocates large zeroed arrays on WebAssembly. It replaces `pages.rs`, which maps memory and files through
//! the operating system, as WebAssembly cannot. The arrays are ordinary vectors, and mapping a file always
//! fails.

use std::io;
use std::ops::{Deref, DerefMut};
use std::path::Path;

/// An array of 64-bit words that start as zero.
pub(crate) struct Pages(Vec<u64>);

pub(crate) struct ReadOnly(Vec<u64>);

impl Pages {
    /// Allocates `count` words. Returns `None` if the system refuses the memory.
    pub fn zeroed(count: usize) -> Option<Self> {
        let mut words = Vec::new();
        words.try_reserve_exact(count).ok()?;
        words.resize(count, 0);
        Some(Self(words))
    }

    pub fn into_read_only(self) -> Option<ReadOnly> {
        Some(ReadOnly(self.0))
    }
}

pub(crate) fn map(_: &Path) -> io::Result<ReadOnly> {
    Err(io::ErrorKind::Unsupported.into())
}

impl Deref for Pages {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.0
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

impl Deref for ReadOnly {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}
