//! The segments in a work folder, a file each, and the disk that they may take.
//!
//! Room is set aside for every segment that is held, written or not, so a checkpoint always fits.
//! A file that a checkpoint lists is *pinned*: it outlives its segment until a later checkpoint stands.

use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use twox_hash::XxHash3_64;

use super::checkpoint::Receipt;
use super::watchdog::DiskActivity;
use crate::base::report::Stop;
use crate::bitset::{BackingStore, Encoding, Segment, SegmentBuffer, SegmentId};
use crate::platform::disk;
use crate::platform::threads::lock;

/// Small enough to stay in the cache between the checksum and the system call.
const BUFFER_BYTES: usize = 128 << 10;

pub(super) struct Spill {
    folder: PathBuf,
    pub activity: Arc<DiskActivity>,
    ledger: Mutex<Ledger>,
    /// The first thing that went wrong, beyond reaching the limit.
    pub fault: OnceLock<Fault>,
}

pub(super) enum Fault {
    Damaged(PathBuf),
    /// A file could not be read or written, and why. What is on the disk may well be whole.
    Failed(String),
}

#[derive(Default)]
struct Ledger {
    entries: HashMap<SegmentId, Entry>,
    taken: u64,
    limit: u64,
}

struct Entry {
    room: u64,
    receipt: Option<Receipt>,
    is_live: bool,
    is_pinned: bool,
}

/// What a file of so many bytes takes of a disk.
pub(super) fn room_for(bytes: u64) -> u64 {
    bytes.next_multiple_of(4096)
}

impl Spill {
    pub fn new(folder: PathBuf, activity: Arc<DiskActivity>) -> Self {
        Self { folder, activity, ledger: Mutex::default(), fault: OnceLock::new() }
    }

    pub fn set_limit(&self, bytes: u64) {
        lock(&self.ledger).limit = bytes;
    }

    pub fn path(&self, SegmentId { depth, segment }: SegmentId) -> PathBuf {
        self.folder.join(format!("{depth}-{segment}.segment"))
    }

    /// The segment that a file of this name would hold.
    pub fn key_of(name: &str) -> Option<SegmentId> {
        let (depth, segment) = name.strip_suffix(".segment")?.split_once('-')?;
        Some(SegmentId { depth: depth.parse().ok()?, segment: segment.parse().ok()? })
    }

    pub fn receipt(&self, id: SegmentId) -> Option<Receipt> {
        lock(&self.ledger).entries.get(&id)?.receipt
    }

    /// Takes up a file that a checkpoint lists.
    pub fn adopt(&self, id: SegmentId, receipt: Receipt) {
        let (mut ledger, room) = (lock(&self.ledger), room_for(receipt.bytes));
        ledger.taken += room;
        ledger
            .entries
            .insert(id, Entry { room, receipt: Some(receipt), is_live: true, is_pinned: true });
    }

    /// The files that no checkpoint lists yet.
    pub fn unpinned(&self) -> Vec<PathBuf> {
        let ledger = lock(&self.ledger);
        let is_new = |entry: &Entry| entry.receipt.is_some() && !entry.is_pinned;
        ledger
            .entries
            .iter()
            .filter(|(_, entry)| is_new(entry))
            .map(|(&id, _)| self.path(id))
            .collect()
    }

    /// Pins what is held now, which a new checkpoint lists, and frees what only earlier ones did.
    pub fn repin(&self) {
        let Ledger { entries, taken, .. } = &mut *lock(&self.ledger);
        entries.retain(|&id, entry| {
            entry.is_pinned = true;
            if !entry.is_live {
                *taken -= entry.room;
                self.remove(&self.path(id));
            }
            entry.is_live
        });
    }

    /// Whether a new checkpoint would free enough to be worth its while.
    pub fn is_worth_clearing(&self) -> bool {
        let ledger = lock(&self.ledger);
        let dead = ledger.entries.values().filter(|entry| !entry.is_live);
        dead.map(|entry| entry.room).sum::<u64>() > ledger.limit / 64
    }

    /// A file that cannot be removed only wastes room, and is tried again when the census resumes.
    pub fn remove(&self, file: &Path) {
        drop(self.activity.during(|| fs::remove_file(file)));
    }

    /// Records that something in the folder could not be written.
    pub fn fail(&self, error: &io::Error) -> Stop {
        self.record(Fault::Failed(format!("could not write in {}: {error}", self.folder.display())))
    }

    fn record(&self, fault: Fault) -> Stop {
        drop(self.fault.set(fault));
        Stop::Disk
    }

    fn write_file(&self, id: SegmentId, segment: &Segment) -> io::Result<Receipt> {
        let file = Summed::open(&self.activity, || File::create_new(self.path(id)))?;
        let mut writer = BufWriter::with_capacity(BUFFER_BYTES, file);
        segment.write_to(&mut writer, Encoding::Raw)?;
        let written = writer.into_inner()?;
        let receipt = written.receipt();
        self.activity.during(|| disk::close(written.file)).map(|()| receipt)
    }

    fn read_file<'a>(&self, id: SegmentId, buffer: SegmentBuffer<'a>) -> io::Result<Segment<'a>> {
        let file = Summed::open(&self.activity, || File::open(self.path(id)))?;
        let mut reader = BufReader::with_capacity(BUFFER_BYTES, file);
        let segment = buffer.read_from(&mut reader, Encoding::Raw)?;
        let is_as_written = self.receipt(id).is_some_and(|written| {
            written.checksum == reader.get_ref().receipt().checksum
                && written.bytes == segment.written_bytes() as u64
        });
        if is_as_written { Ok(segment) } else { Err(io::ErrorKind::InvalidData.into()) }
    }
}

impl BackingStore for Spill {
    fn reserve(&self, id: SegmentId, bytes: usize) -> Result<(), Stop> {
        let (mut ledger, room) = (lock(&self.ledger), room_for(bytes as u64));
        if ledger.taken + room > ledger.limit {
            return Err(Stop::Disk);
        }
        ledger.taken += room;
        ledger.entries.insert(id, Entry { room, receipt: None, is_live: true, is_pinned: false });
        Ok(())
    }

    fn write(&self, id: SegmentId, segment: &Segment) -> Result<(), Stop> {
        if self.receipt(id).is_none() {
            let receipt = self.write_file(id, segment).map_err(|error| {
                self.remove(&self.path(id));
                self.fail(&error)
            })?;
            lock(&self.ledger).entries.entry(id).and_modify(|entry| entry.receipt = Some(receipt));
        }
        Ok(())
    }

    fn read<'a>(&self, id: SegmentId, buffer: SegmentBuffer<'a>) -> Result<Segment<'a>, Stop> {
        use io::ErrorKind::{InvalidData, NotFound, UnexpectedEof};
        self.read_file(id, buffer).map_err(|error| {
            let path = self.path(id);
            self.record(match error.kind() {
                InvalidData | NotFound | UnexpectedEof => Fault::Damaged(path),
                _ => Fault::Failed(format!("could not read {}: {error}", path.display())),
            })
        })
    }

    fn prefetch(&self, id: SegmentId) {
        self.activity.during(|| disk::read_ahead(&self.path(id)));
    }

    fn discard(&self, id: SegmentId) {
        let mut ledger = lock(&self.ledger);
        let Some(entry) = ledger.entries.get_mut(&id) else { return };
        entry.is_live = false;
        if !entry.is_pinned
            && let Some(entry) = ledger.entries.remove(&id)
        {
            drop(ledger);
            if entry.receipt.is_some() {
                self.remove(&self.path(id));
            }
            lock(&self.ledger).taken -= entry.room;
        }
    }
}

/// A file, with the checksum of the bytes that have gone in or come out.
struct Summed<'a> {
    activity: &'a DiskActivity,
    file: File,
    bytes: u64,
    checksum: XxHash3_64,
}

impl<'a> Summed<'a> {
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

    fn receipt(&self) -> Receipt {
        Receipt { bytes: self.bytes, checksum: self.checksum.finish() }
    }
}

impl Read for Summed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.activity.during(|| self.file.read(buffer)).map(|count| self.add(&buffer[..count]))
    }
}

impl Write for Summed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.activity.during(|| self.file.write(bytes)).map(|count| self.add(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
