//! Holds the *pattern databases*, the precomputed distance tables of a heuristic for sliding tiles, that a
//! solver has in memory. A missing table is loaded from the cache folder if possible, and otherwise built and
//! saved there.
//!
//! Threads take turns, so each table is loaded or built only once. The threads that wait may be all that the
//! caller's thread pool has, so a table is built in a pool of its own.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use super::build::build;
use super::cache::CacheFile;
use super::database::{Database, TableEntry};
use super::partition::Partition;
use super::placements::Placements;
use super::weighted_build;
use crate::base::report::Stop;
use crate::board::puzzle::graph::Grid;
use crate::engine::{Monitor, Reservation};
use crate::platform::threads::{in_own_pool, lock};
use crate::solver::{TableEvent, TableSettings};

#[derive(Default)]
struct Tables {
    /// The numberings of placements, keyed by rows, columns and the number of tiles in a pattern.
    spaces: HashMap<(usize, usize, usize), Arc<Placements>>,
    databases: HashMap<TableKey, Arc<Database>>,
}

/// Identifies a table by its grid, the blank's goal cell and the goal cells and weights of the pattern's tiles.
type TableKey = (Grid, usize, Vec<usize>, Vec<u8>);

fn key(partition: &Partition, goal_cells: &[usize]) -> TableKey {
    (partition.grid, partition.blank, goal_cells.to_vec(), partition.weights_of(goal_cells))
}

/// The pattern databases that a solver and its clones have in memory.
#[derive(Default)]
pub(crate) struct LoadedTables {
    tables: Mutex<Tables>,
    /// The lock held by the thread that is loading or building, so that others wait instead of
    /// repeating its work.
    builder: Mutex<()>,
}

/// The tables in memory, and the settings for getting more.
pub(crate) struct TableStore<'a> {
    pub loaded: &'a LoadedTables,
    pub settings: &'a TableSettings,
}

impl TableStore<'_> {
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
        let _turn = self.wait_for_turn(monitor)?;
        let memory = Reservation::new(monitor, 0);
        partition
            .patterns
            .iter()
            .map(|goal_cells| self.database(&memory, partition, goal_cells, may_build, simd))
            .collect()
    }

    fn wait_for_turn(&self, monitor: &Monitor) -> Result<MutexGuard<'_, ()>, Stop> {
        loop {
            match self.loaded.builder.try_lock() {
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
        let (goal, is_weighted) =
            (TableEntry::goal(&space, goal_cells, partition.blank), !partition.weights.is_empty());
        let bytes = space.table_bytes() * if is_weighted { 8 } else { 1 };
        let file = self.file(partition, goal_cells);

        memory.add_bytes(bytes)?;
        let table = match file
            .as_ref()
            .map(|file| file.load(memory.monitor, bytes))
            .transpose()?
            .flatten()
        {
            Some(table) => table,
            None if !may_build => return Ok(None),
            None => {
                // Building needs twice the table's size. Check that this fits before announcing
                // the build, and then release both amounts, since `build` reserves its own
                // memory.
                memory.add_bytes(bytes)?;
                memory.remove_bytes(2 * bytes);
                self.settings.announce(TableEvent::Building {
                    bytes: bytes as u64,
                    path: file.as_ref().map(|file| file.path.clone()),
                });
                let table = in_own_pool(|| match is_weighted {
                    true => {
                        weighted_build::build(memory, &space, goal, goal_cells, &partition.weights)
                    }
                    false => build(memory, &space, goal.site, goal.order, simd),
                })?;
                if let Some(file) = file
                    && let Err(error) = file.save(memory.monitor, bytemuck::cast_slice(&table))?
                {
                    self.settings.announce(TableEvent::NotSaved {
                        path: file.path,
                        cause: error.to_string(),
                    });
                }
                table.into_read_only().ok_or(Stop::Memory)?
            }
        };
        let database = Arc::new(Database::new(space, goal, table));
        self.with_tables(|tables| tables.databases.insert(key, Arc::clone(&database)));
        self.settings.add_bytes(bytes);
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
        self.with_tables(|tables| tables.spaces.insert(key, Arc::clone(&space)));
        self.settings.add_bytes(space.bytes());
        Ok(space)
    }

    fn file(&self, partition: &Partition, goal_cells: &[usize]) -> Option<CacheFile> {
        self.settings.folder.as_ref().map(|folder| {
            CacheFile::new(
                folder,
                partition.grid,
                partition.blank,
                goal_cells,
                &partition.weights_of(goal_cells),
            )
        })
    }

    fn with_tables<T>(&self, use_them: impl FnOnce(&mut Tables) -> T) -> T {
        use_them(&mut lock(&self.loaded.tables))
    }
}
