//! The bookkeeping for large tables that outlive a search, such as *pattern databases*, which hold a
//! heuristic's precomputed values. It keeps their cache folder, counts their memory, and tells the caller
//! when one is about to be built or cannot be saved. The tables themselves are built elsewhere.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::words;

/// Something that happened to a heuristic's table, which a user may want to know. It prints as a
/// sentence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TableEvent {
    /// A table is about to be built.
    #[non_exhaustive]
    Building {
        /// The table's size.
        bytes: u64,
        /// The file it will be saved to, if there is a cache folder.
        path: Option<PathBuf>,
    },
    /// A table could not be saved. The search goes on without the file.
    #[non_exhaustive]
    NotSaved {
        /// The file that could not be written.
        path: PathBuf,
        /// The operating system's error message.
        cause: String,
    },
    /// Something that the user should know, such as that a table of estimates is too high.
    #[non_exhaustive]
    Warning {
        /// Says what it is.
        sentence: String,
    },
}

impl fmt::Display for TableEvent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Building { bytes, path } => {
                write!(formatter, "building a pattern database of {}", words::bytes(*bytes))?;
                path.iter()
                    .try_for_each(|path| write!(formatter, ", to be kept in {}", path.display()))
            }
            Self::Warning { sentence } => formatter.write_str(sentence),
            Self::NotSaved { path, cause } => {
                write!(
                    formatter,
                    "could not save {}: {cause}; it will be built again next time",
                    path.display()
                )
            }
        }
    }
}

type TableObserver = Arc<dyn Fn(&TableEvent) + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct TableSettings {
    /// Where tables are kept between runs.
    pub folder: Option<PathBuf>,
    pub observer: Option<TableObserver>,
    /// The memory that the loaded tables take. Clones share the tables, so they share this count.
    bytes: Arc<AtomicU64>,
}

impl TableSettings {
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    /// Records the size of a table that has been loaded. It counts against the memory limit of
    /// every later search.
    pub fn add_bytes(&self, bytes: usize) {
        self.bytes.fetch_add(bytes as u64, Relaxed);
    }

    pub fn announce(&self, event: TableEvent) {
        if let Some(observer) = &self.observer {
            observer(&event);
        }
    }
}
