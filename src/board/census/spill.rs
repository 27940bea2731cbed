//! Stores the *segments* (pieces of the bitset) of a long breadth-first search on disk, one file each, within
//! a disk limit. A segment is written when memory runs short, or for a *checkpoint*, from which a stopped
//! search can resume. Checksums detect a damaged file when it is read back.
//!
//! Disk space is reserved for every partly filled segment that the search holds, even one that is still only
//! in memory, so a checkpoint always fits. A file that a checkpoint lists is *pinned*: it stays on disk after
//! the search has freed its segment, until a later checkpoint is complete.

use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use twox_hash::XxHash3_64;

use super::checkpoint::Fingerprint;
use super::watchdog::DiskActivity;
use crate::base::report::Stop;
use crate::board::bitset::{BackingStore, Encoding, Segment, SegmentBuffer, SegmentId};
use crate::platform::disk;
use crate::platform::threads::lock;

/// Small enough that the data stays in the cache between the checksum and the system call.
const BUFFER_BYTES: usize = 128 << 10;

pub(super) struct SpillFiles {
    folder: PathBuf,
    pub activity: Arc<DiskActivity>,
    usage: Mutex<DiskUsage>,
    /// The first disk error that occurred. Reaching the disk limit does not count as one.
    pub fault: OnceLock<DiskFault>,
}

pub(super) enum DiskFault {
    /// This file is missing, or differs from what was written.
    Damaged(PathBuf),
    /// The system could not read or write a file, for this reason. The data on disk may be intact.
    Failed(String),
}

#[derive(Default)]
struct DiskUsage {
    entries: HashMap<SegmentId, SegmentFile>,
    reserved: u64,
    limit: u64,
}

struct SegmentFile {
    disk_bytes: u64,
    /// `None` until the file has been written.
    fingerprint: Option<Fingerprint>,
    /// Whether the search still needs the segment.
    is_live: bool,
    is_pinned: bool,
}

/// The disk space that a file of this length takes, in whole blocks of 4 KiB.
pub(super) fn size_on_disk(bytes: u64) -> u64 {
    bytes.next_multiple_of(4096)
}

impl SpillFiles {
    pub fn new(folder: PathBuf, activity: Arc<DiskActivity>) -> Self {
        Self { folder, activity, usage: Mutex::default(), fault: OnceLock::new() }
    }

    pub fn set_limit(&self, bytes: u64) {
        lock(&self.usage).limit = bytes;
    }

    pub fn path(&self, SegmentId { depth, segment }: SegmentId) -> PathBuf {
        self.folder.join(format!("{depth}-{segment}.segment"))
    }

    /// The segment that a file with this name holds, or `None` if it is not a segment file's name.
    pub fn id_of(name: &str) -> Option<SegmentId> {
        let (depth, segment) = name.strip_suffix(".segment")?.split_once('-')?;
        Some(SegmentId { depth: depth.parse().ok()?, segment: segment.parse().ok()? })
    }

    pub fn fingerprint(&self, id: SegmentId) -> Option<Fingerprint> {
        lock(&self.usage).entries.get(&id)?.fingerprint
    }

    /// Registers an existing file that the checkpoint being resumed lists.
    pub fn adopt(&self, id: SegmentId, fingerprint: Fingerprint) {
        let (mut usage, disk_bytes) = (lock(&self.usage), size_on_disk(fingerprint.bytes));
        usage.reserved += disk_bytes;
        usage.entries.insert(
            id,
            SegmentFile {
                disk_bytes,
                fingerprint: Some(fingerprint),
                is_live: true,
                is_pinned: true,
            },
        );
    }

    /// The files that have been written but that no checkpoint lists yet.
    pub fn unpinned(&self) -> Vec<PathBuf> {
        let usage = lock(&self.usage);
        let is_new = |entry: &SegmentFile| entry.fingerprint.is_some() && !entry.is_pinned;
        usage
            .entries
            .iter()
            .filter(|(_, entry)| is_new(entry))
            .map(|(&id, _)| self.path(id))
            .collect()
    }

    /// Call this after a new checkpoint is complete. Pins the files that it lists, which are those
    /// of all live segments, and removes the files that only earlier checkpoints listed.
    pub fn repin(&self) {
        let DiskUsage { entries, reserved, .. } = &mut *lock(&self.usage);
        entries.retain(|&id, entry| {
            entry.is_pinned = true;
            if !entry.is_live {
                *reserved -= entry.disk_bytes;
                self.remove(&self.path(id));
            }
            entry.is_live
        });
    }

    /// Whether a new checkpoint would free enough disk space to be worth saving for that reason.
    pub fn is_checkpoint_worthwhile(&self) -> bool {
        let usage = lock(&self.usage);
        let dead = usage.entries.values().filter(|entry| !entry.is_live);
        dead.map(|entry| entry.disk_bytes).sum::<u64>() > usage.limit / 64
    }

    /// Removes `file`, and ignores any error. A file that stays only wastes space, and its removal
    /// is tried again when the census resumes.
    pub fn remove(&self, file: &Path) {
        drop(self.activity.during(|| fs::remove_file(file)));
    }

    /// Records that something in the folder could not be written.
    pub fn fail(&self, error: &io::Error) -> Stop {
        self.record(DiskFault::Failed(format!(
            "could not write in {}: {error}",
            self.folder.display()
        )))
    }

    fn record(&self, fault: DiskFault) -> Stop {
        drop(self.fault.set(fault));
        Stop::Disk
    }

    fn write_file(&self, id: SegmentId, segment: &Segment) -> io::Result<Fingerprint> {
        let file = ChecksummedFile::open(&self.activity, || File::create_new(self.path(id)))?;
        let mut writer = BufWriter::with_capacity(BUFFER_BYTES, file);
        segment.write_to(&mut writer, Encoding::Raw)?;
        let written = writer.into_inner()?;
        let fingerprint = written.fingerprint();
        self.activity.during(|| disk::close(written.file)).map(|()| fingerprint)
    }

    fn read_file<'a>(&self, id: SegmentId, buffer: SegmentBuffer<'a>) -> io::Result<Segment<'a>> {
        let file = ChecksummedFile::open(&self.activity, || File::open(self.path(id)))?;
        let mut reader = BufReader::with_capacity(BUFFER_BYTES, file);
        let segment = buffer.read_from(&mut reader, Encoding::Raw)?;
        let is_as_written = self.fingerprint(id).is_some_and(|written| {
            written.checksum == reader.get_ref().fingerprint().checksum
                && written.bytes == segment.written_bytes() as u64
        });
        if is_as_written { Ok(segment) } else { Err(io::ErrorKind::InvalidData.into()) }
    }
}

impl BackingStore for SpillFiles {
    fn reserve(&self, id: SegmentId, bytes: usize) -> Result<(), Stop> {
        let (mut usage, disk_bytes) = (lock(&self.usage), size_on_disk(bytes as u64));
        if usage.reserved + disk_bytes > usage.limit {
            return Err(Stop::Disk);
        }
        usage.reserved += disk_bytes;
        usage.entries.insert(
            id,
            SegmentFile { disk_bytes, fingerprint: None, is_live: true, is_pinned: false },
        );
        Ok(())
    }

    fn write(&self, id: SegmentId, segment: &Segment) -> Result<(), Stop> {
        if self.fingerprint(id).is_none() {
            let fingerprint = self.write_file(id, segment).map_err(|error| {
                self.remove(&self.path(id));
                self.fail(&error)
            })?;
            lock(&self.usage)
                .entries
                .entry(id)
                .and_modify(|entry| entry.fingerprint = Some(fingerprint));
        }
        Ok(())
    }

    fn read<'a>(&self, id: SegmentId, buffer: SegmentBuffer<'a>) -> Result<Segment<'a>, Stop> {
        use io::ErrorKind::{InvalidData, NotFound, UnexpectedEof};
        self.read_file(id, buffer).map_err(|error| {
            let path = self.path(id);
            self.record(match error.kind() {
                InvalidData | NotFound | UnexpectedEof => DiskFault::Damaged(path),
                _ => DiskFault::Failed(format!("could not read {}: {error}", path.display())),
            })
        })
    }

    fn prefetch(&self, id: SegmentId) {
        self.activity.during(|| disk::read_ahead(&self.path(id)));
    }

    fn discard(&self, id: SegmentId) {
        let mut usage = lock(&self.usage);
        let Some(entry) = usage.entries.get_mut(&id) else { return };
        entry.is_live = false;
        if !entry.is_pinned
            && let Some(entry) = usage.entries.remove(&id)
        {
            drop(usage);
            if entry.fingerprint.is_some() {
                self.remove(&self.path(id));
            }
            lock(&self.usage).reserved -= entry.disk_bytes;
        }
    }
}

/// A file that keeps the length and checksum of all the bytes read from it or written to it.
struct ChecksummedFile<'a> {
    activity: &'a DiskActivity,
    file: File,
    bytes: u64,
    checksum: XxHash3_64,
}

impl<'a> ChecksummedFile<'a> {
    fn open(
        activity: &'a DiskActivity,
        open: impl FnOnce() -> io::Result<File>,
    ) -> io::Result<Self> {
        Ok(Self { file: activity.during(open)?, activity, bytes: 0, checksum: XxHash3_64::new() })
    }

    fn add(&mut self, bytes: &[u8]) -> usize {
        self.checksum.write(bytes);
        self.bytes += bytes.len() as u64;
        bytes.len()
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint { bytes: self.bytes, checksum: self.checksum.finish() }
    }
}

impl Read for ChecksummedFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.activity.during(|| self.file.read(buffer)).map(|count| self.add(&buffer[..count]))
    }
}

impl Write for ChecksummedFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.activity.during(|| self.file.write(bytes)).map(|count| self.add(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
