//! A memory budget for reading a file, so that a file that is too large gives an error before the
//! process runs out of memory.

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

    /// The length of the longest line allowed. It is a fraction of the limit, because parsing
    /// copies a line several times, but it is at least 1 MiB.
    pub fn line_bytes(self) -> usize {
        (self.limit / 16).max(1 << 20).try_into().unwrap_or(usize::MAX)
    }

    /// Fails unless `needed` bytes for `what` would fit.
    pub fn check(self, what: &str, needed: usize) -> Result<(), Error> {
        if needed as u64 <= self.limit {
            return Ok(());
        }
        let mut error = Error::input(format!(
            "{what} needs more than the memory limit of {}",
            bytes(self.limit)
        ));
        error.is_too_large = true;
        Err(error)
    }

    /// Charges about `row_bytes` for one more row that the caller stores. Fails if the rows
    /// together exceed the limit.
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
