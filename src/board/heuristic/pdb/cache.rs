//! Saves *pattern databases*, the precomputed distance tables of a heuristic for sliding tiles, to disk and
//! loads them again, so that later runs need not build them.
//!
//! A file holds the table, then its key as text, and then an XXH3 checksum of both in eight
//! little-endian bytes. The key is also the file's name, and gives the format version, byte order,
//! grid, blank and pattern, and any weights. A file with the wrong length, key or checksum is treated as missing.
//!
//! A new file is written as a temporary file and then renamed. Other processes therefore never see
//! it half written, and it is never changed in place.

use std::fs;
use std::hash::Hasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use twox_hash::XxHash3_64;

use crate::base::report::Stop;
use crate::board::puzzle::graph::Grid;
use crate::engine::Monitor;
use crate::platform::disk;
use crate::platform::files::{Replacement, folder_of};
use crate::platform::pages::{ReadOnly, map};

/// Increase this whenever the meaning of any bit in a file changes.
const FORMAT_VERSION: u32 = 1;
/// Tables are hashed and written in pieces of this size, and the search's limits are checked
/// between pieces.
const PIECE_BYTES: usize = 8 << 20;

pub(super) struct CacheFile {
    pub path: PathBuf,
    key: String,
}

impl CacheFile {
    pub fn new(
        folder: &Path,
        grid: Grid,
        blank: usize,
        goal_cells: &[usize],
        weights: &[u8],
    ) -> Self {
        let pattern: u32 = goal_cells.iter().map(|goal_cell| 1 << goal_cell).sum();
        let byte_order = if cfg!(target_endian = "little") { "le" } else { "be" };
        let Grid { rows, columns } = grid;
        let weights: String = weights.iter().map(|weight| format!("-{weight}")).collect();
        let key = format!(
            "v{FORMAT_VERSION}{byte_order}-{rows}x{columns}-blank{blank}-pattern{pattern:x}{weights}.pdb"
        );
        Self { path: folder.join(&key), key }
    }

    /// Maps the file into memory. Returns `None` unless the file exists and passes every check.
    pub fn load(&self, monitor: &Monitor, table_bytes: usize) -> Result<Option<ReadOnly>, Stop> {
        let length = table_bytes + self.key.len() + size_of::<u64>();
        // Check the metadata first, to avoid opening a pipe or a device that has this name.
        let is_plausible = fs::metadata(&self.path)
            .is_ok_and(|file| file.is_file() && file.len() == length as u64);
        let Some(Ok(pages)) = is_plausible.then(|| map(&self.path)) else { return Ok(None) };
        if pages.len() != length {
            return Ok(None);
        }
        let (table, trailer) = pages.split_at(table_bytes);
        Ok((trailer == self.trailer(monitor, table)?).then_some(pages))
    }

    /// Writes the file. The outer error means that the search reached a limit, and the inner error
    /// comes from the file system.
    pub fn save(&self, monitor: &Monitor, table: &[u8]) -> Result<io::Result<()>, Stop> {
        let trailer = self.trailer(monitor, table)?;
        let write = || {
            disk::check_file_size(table.len() + trailer.len())?;
            fs::create_dir_all(folder_of(&self.path))?;
            let mut next = Replacement::begin(&self.path)?;
            for piece in table.chunks(PIECE_BYTES).chain([trailer.as_slice()]) {
                monitor.check().map_err(io::Error::other)?;
                next.file.write_all(piece)?;
            }
            // There is no need to wait for the disk. A file damaged by a crash fails its checksum,
            // and is built again.
            next.commit()
        };
        let written = write();
        // Windows cannot replace a file that another process has just built and mapped. That is no
        // failure, since the other process's file holds the same table.
        let is_there = written.is_err() && self.load(monitor, table.len())?.is_some();
        monitor.check().map(|()| if is_there { Ok(()) } else { written })
    }

    /// Returns the bytes that follow the table in the file: the key and the checksum.
    fn trailer(&self, monitor: &Monitor, table: &[u8]) -> Result<Vec<u8>, Stop> {
        let mut checksum = XxHash3_64::new();
        for piece in table.chunks(PIECE_BYTES).chain([self.key.as_bytes()]) {
            monitor.check()?;
            checksum.write(piece);
        }
        Ok([self.key.as_bytes(), &checksum.finish().to_le_bytes()].concat())
    }
}
