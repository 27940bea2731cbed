//! The memory that a reader may take, so that a large file is refused before it aborts the process.

use crate::base::error::Error;
use crate::base::words::bytes;

#[derive(Clone, Copy)]
pub(crate) struct ReadingMemory {
    limit: u64,
    taken: u64,
}

impl ReadingMemory {
    pub const UNLIMITED: Self = Self::new(u64::MAX);

    pub const fn new(limit: u64) -> Self {
        Self { limit, taken: 0 }
    }

    /// The longest line that fits. A line is copied several times as it is cut up.
    pub fn line_bytes(self) -> usize {
        (self.limit / 16).max(1 << 20).try_into().unwrap_or(usize::MAX)
    }

    /// Counts one more row that is kept, and that takes about `row_bytes`.
    pub fn keep(&mut self, row_bytes: usize) -> Result<(), Error> {
        self.taken += row_bytes as u64;
        if self.taken <= self.limit {
            return Ok(());
        }
        Err(Error::input(format!(
            "the rows so far fill the memory limit of {}; split the file, or allow more memory",
            bytes(self.limit)
        )))
    }
}
