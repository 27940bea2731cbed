//! Holds the pattern databases that a solver has in memory. A missing table is loaded from the
//! cache folder if possible, and otherwise built and saved there.
//!
//! Threads normally take turns, so that each table is loaded or built once. Threads of a rayon pool
//! that several searches may share cannot wait for a turn, so two of them may build the same table.

use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use super::build::build;
use super::cache::CacheFile;
use super::database::{Database, TableEntry};
use super::partition::Partition;
use super::placements::Placements;
use crate::base::report::Stop;
use crate::base::words;
use crate::board::puzzle::graph::Grid;
use crate::engine::{Monitor, Reservation};
use crate::platform::threads::lock;

/// Something that happened to a pattern database, which a user may want to know. It prints as a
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
}

impl fmt::Display for TableEvent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Building { bytes, path } => {
                write!(formatter, "building a pattern database of {}", words::bytes(*bytes))?;
                path.iter()
                    .try_for_each(|path| write!(formatter, ", to be kept in {}", path.display()))
            }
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

pub(crate) type TableObserver = Arc<dyn Fn(&TableEvent) + Send + Sync>;

#[derive(Default)]
struct Tables {
    /// The numberings of placements, keyed by rows, columns and the number of tiles in a pattern.
    spaces: HashMap<(usize, usize, usize), Arc<Placements>>,
    databases: HashMap<TableKey, Arc<Database>>,
}

/// Identifies a table by its grid, the blank's goal cell and the goal cells of the pattern's tiles.
type TableKey = (Grid, usize, Vec<usize>);

fn key(partition: &Partition, goal_cells: &[usize]) -> TableKey {
    (partition.grid, partition.blank, goal_cells.to_vec())
}

/// The tables in memory, and the settings for getting more. Clones share their tables.
#[derive(Clone, Default)]
pub(crate) struct TableStore {
    pub folder: Option<PathBuf>,
    pub observer: Option<TableObserver>,
    /// The caller's promise that no two searches share a rayon pool. One search can then wait for
    /// another to build a table without risking deadlock.
    pub has_pool_for_each_search: bool,
    tables: Arc<Mutex<Tables>>,
    /// The lock held by the thread that is loading or building, so that others wait instead of
    /// repeating its work.
    builder: Arc<Mutex<()>>,
    bytes: Arc<AtomicU64>,
}

impl TableStore {
    /// The memory that all the tables in this store take.
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    /// Whether every pattern's table is in memory or has a cache file. The files are not checked,
    /// so one may still turn out to be damaged.
    pub fn has_tables(&self, partition: &Partition) -> bool {
        partition.patterns.iter().all(|goal_cells| {
            self.with_tables(|tables| tables.databases.contains_key(&key(partition, goal_cells)))
                || self.file(partition, goal_cells).is_some_and(|file| file.path.is_file())
        })
    }

    /// Returns a table for each pattern of `partition`. Returns `None` if a table would have to be
    /// built and `may_build` is false.
    pub fn fetch(
        &self,
        monitor: &Monitor,
        partition: &Partition,
        may_build: bool,
        simd: bool,
    ) -> Result<Option<Vec<Arc<Database>>>, Stop> {
        let held = |goal_cells: &Vec<usize>| {
            self.with_tables(|tables| tables.databases.get(&key(partition, goal_cells)).cloned())
        };
        if let Some(databases) = partition.patterns.iter().map(held).collect() {
            return Ok(Some(databases));
        }
        // A thread of a shared pool must not wait. Rayon may have started this search on a thread
        // that was in the middle of one of the builder's tasks, and waiting would then deadlock.
        let may_wait = self.has_pool_for_each_search || rayon::current_thread_index().is_none();
        let _turn = may_wait.then(|| self.wait_for_turn(monitor)).transpose()?;
        let memory = Reservation::new(monitor, 0);
        partition
            .patterns
            .iter()
            .map(|goal_cells| self.database(&memory, partition, goal_cells, may_build, simd))
            .collect()
    }

    fn wait_for_turn(&self, monitor: &Monitor) -> Result<MutexGuard<'_, ()>, Stop> {
        loop {
            match self.builder.try_lock() {
                Ok(turn) => return Ok(turn),
                Err(TryLockError::Poisoned(turn)) => return Ok(turn.into_inner()),
                Err(TryLockError::WouldBlock) => monitor.check()?,
            }
            std::thread::sleep(Duration::from_micros(100));
        }
    }

    fn database(
        &self,
        memory: &Reservation,
        partition: &Partition,
        goal_cells: &[usize],
        may_build: bool,
        simd: bool,
    ) -> Result<Option<Arc<Database>>, Stop> {
        let key = key(partition, goal_cells);
        if let Some(database) = self.with_tables(|tables| tables.databases.get(&key).cloned()) {
            return Ok(Some(database));
        }
        let space = self.space(memory, partition, goal_cells.len())?;
        let (goal, bytes) =
            (TableEntry::goal(&space, goal_cells, partition.blank), space.table_bytes());
        let file = self.file(partition, goal_cells);

        memory.add_bytes(bytes)?;
        let table =
            match file.as_ref().map(|file| file.load(memory.monitor, bytes)).transpose()?.flatten()
            {
                Some(table) => table,
                None if !may_build => return Ok(None),
                None => {
                    // Building needs twice the table's size. Check that this fits before announcing
                    // the build, and then release both amounts, since `build` reserves its own
                    // memory.
                    memory.add_bytes(bytes)?;
                    memory.remove_bytes(2 * bytes);
                    self.announce(TableEvent::Building {
                        bytes: bytes as u64,
                        path: file.as_ref().map(|file| file.path.clone()),
                    });
                    let table = build(memory, &space, goal.site, goal.order, simd)?;
                    if let Some(file) = file
                        && let Err(error) =
                            file.save(memory.monitor, bytemuck::cast_slice(&table))?
                    {
                        self.announce(TableEvent::NotSaved {
                            path: file.path,
                            cause: error.to_string(),
                        });
                    }
                    table.into_read_only().ok_or(Stop::Memory)?
                }
            };
        let database = Arc::new(Database::new(space, goal, table));
        if self.with_tables(|tables| tables.databases.insert(key, Arc::clone(&database))).is_none()
        {
            self.bytes.fetch_add(bytes as u64, Relaxed);
        }
        Ok(Some(database))
    }

    fn space(
        &self,
        memory: &Reservation,
        partition: &Partition,
        tiles: usize,
    ) -> Result<Arc<Placements>, Stop> {
        let key = (partition.grid.rows, partition.grid.columns, tiles);
        if let Some(space) = self.with_tables(|tables| tables.spaces.get(&key).cloned()) {
            return Ok(space);
        }
        let space = Arc::new(Placements::new(memory, partition.grid, tiles)?);
        if self.with_tables(|tables| tables.spaces.insert(key, Arc::clone(&space))).is_none() {
            self.bytes.fetch_add(space.bytes() as u64, Relaxed);
        }
        Ok(space)
    }

    fn file(&self, partition: &Partition, goal_cells: &[usize]) -> Option<CacheFile> {
        self.folder
            .as_ref()
            .map(|folder| CacheFile::new(folder, partition.grid, partition.blank, goal_cells))
    }

    fn announce(&self, event: TableEvent) {
        if let Some(observer) = &self.observer {
            observer(&event);
        }
    }

    fn with_tables<T>(&self, use_them: impl FnOnce(&mut Tables) -> T) -> T {
        use_them(&mut lock(&self.tables))
    }
}
