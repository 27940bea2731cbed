//! Manages one process's files in the *work folder*, where a long breadth-first search saves its progress. It
//! saves, finds and removes *checkpoints*, from which a stopped search can resume, and holds a lock file so
//! that no other run uses the same files.
//!
//! A process keeps all its files in a subfolder of the folder that the user named, and touches only
//! files with names that it would write itself. A checkpoint is written under a temporary name, and
//! is renamed only when every file that it lists is safely on disk.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::checkpoint::{CensusStage, Checkpoint, Identity, SegmentContents, Unreadable};
use super::resume::SavedStages;
use super::spill::{SpillFiles, size_on_disk};
use super::watchdog::DiskActivity;
use crate::base::error::Error;
use crate::base::words::quote;
use crate::board::bitset::SegmentId;
use crate::platform::disk;

const LOCK: &str = "lock";
const TEMPORARY: &str = "draft.checkpoint";
/// Checkpoints use these two names in turn, so that the previous checkpoint can stay until every
/// process has saved the new one.
const CHECKPOINTS: [&str; 2] = ["a.checkpoint", "b.checkpoint"];

pub(super) struct WorkFolder {
    path: PathBuf,
    /// The lock file, which stays locked for as long as it is open.
    lock: File,
    pub(super) spill: SpillFiles,
    /// The usable checkpoints that were found when the folder was opened.
    found: [Option<Checkpoint>; 2],
}

impl WorkFolder {
    /// Opens or creates the subfolder of `parent` for this `process`. Fails if the subfolder is in
    /// use, holds another census, or has checkpoints that are all damaged.
    pub(super) fn open(
        parent: &Path,
        process: usize,
        census: &Identity,
        activity: Arc<DiskActivity>,
    ) -> Result<Self, Error> {
        let path = parent.join(format!("hopsearch-census-{process}"));
        let refuse =
            |why: String| Error::input(format!("the work folder {} {why}", parent.display()));
        let unusable = |error: io::Error| refuse(format!("cannot be used: {error}"));
        fs::create_dir_all(&path).and_then(|()| disk::sync_folder(parent)).map_err(unusable)?;
        // Windows cannot lock a file that is open only for appending.
        let lock = File::options().create(true).write(true).truncate(false).open(path.join(LOCK));
        let lock = lock.map_err(unusable)?;
        match lock.try_lock() {
            // A run that has just finished removes its lock file, so check that the file that was
            // locked is still there.
            Ok(()) if path.join(LOCK).exists() => {}
            Err(TryLockError::Error(error)) => return Err(unusable(error)),
            _ => return Err(refuse("is in use by another run".into())),
        }
        let mut folder = Self {
            spill: SpillFiles::new(path.clone(), activity),
            path,
            lock,
            found: [None, None],
        };
        let mut damaged = None;
        for (nth, name) in CHECKPOINTS.iter().enumerate() {
            let file = folder.path.join(name);
            let bytes = match fs::read(&file) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                read => read.map_err(unusable)?,
            };
            match Checkpoint::from_bytes(&bytes) {
                Ok(checkpoint) if checkpoint.identity.digest != census.digest => {
                    let difference = checkpoint.identity.difference_from(census);
                    return Err(refuse(format!(
                        "belongs to another census, {difference}; finish that one, or delete {}",
                        folder.path.display()
                    )));
                }
                Ok(checkpoint) => match folder.first_bad_file(&checkpoint).map_err(unusable)? {
                    None => folder.found[nth] = Some(checkpoint),
                    lost => damaged = lost,
                },
                Err(Unreadable::Newer(version)) => {
                    return Err(refuse(format!(
                        "is of format {}, which needs a newer release",
                        quote(&version)
                    )));
                }
                Err(Unreadable::Damaged) => damaged = Some(file),
            }
        }
        match damaged.filter(|_| folder.found.iter().all(Option::is_none)) {
            Some(file) => Err(folder.damage_error(&file)),
            None => Ok(folder),
        }
    }

    /// The first file that `checkpoint` lists and that is missing or has the wrong size. Checksums
    /// are verified later, as each file is read.
    fn first_bad_file(&self, checkpoint: &Checkpoint) -> io::Result<Option<PathBuf>> {
        for &(depth, segment, contents) in &checkpoint.segments {
            let SegmentContents::File(fingerprint) = contents else { continue };
            let path = self.spill.path(SegmentId { depth, segment });
            match self.spill.activity.during(|| fs::metadata(&path)) {
                Ok(file) if file.is_file() && file.len() == fingerprint.bytes => {}
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => return Ok(Some(path)),
            }
        }
        Ok(None)
    }

    pub(super) fn damage_error(&self, file: &Path) -> Error {
        Error::input(format!(
            "the checkpoint is damaged: {} is not as it was written; restore it, or delete {} \
             to start again",
            file.display(),
            self.path.display()
        ))
    }

    pub(super) fn saved_stages(&self) -> SavedStages {
        let stages = self.found.iter().flatten().map(|checkpoint| checkpoint.stage.clone());
        SavedStages { folder: self.path.display().to_string(), stages: stages.collect() }
    }

    /// Returns the checkpoint of `stage`, if there is one. Removes every other checkpoint, and
    /// every segment file that the chosen checkpoint does not list.
    pub(super) fn resume(&mut self, stage: Option<&CensusStage>) -> Option<Checkpoint> {
        let mut chosen = None;
        for (name, found) in CHECKPOINTS.iter().zip(std::mem::take(&mut self.found)) {
            match found.filter(|found| chosen.is_none() && Some(&found.stage) == stage) {
                None => self.spill.remove(&self.path.join(name)),
                found => chosen = found,
            }
        }
        for &(depth, segment, contents) in chosen.iter().flat_map(|chosen| &chosen.segments) {
            if let SegmentContents::File(fingerprint) = contents {
                self.spill.adopt(SegmentId { depth, segment }, fingerprint);
            }
        }
        self.segment_files()
            .filter(|&id| self.spill.fingerprint(id).is_none())
            .for_each(|id| self.spill.remove(&self.spill.path(id)));
        chosen
    }

    fn segment_files(&self) -> impl Iterator<Item = SegmentId> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        entries.filter_map(|entry| SpillFiles::id_of(entry.file_name().to_str()?))
    }

    /// The disk space that this process could use: what is free, plus its own segment files.
    pub(super) fn available_bytes(&self) -> Option<u64> {
        let size =
            |id| fs::metadata(self.spill.path(id)).map_or(0, |file| size_on_disk(file.len()));
        Some(fs4::available_space(&self.path).ok()? + self.segment_files().map(size).sum::<u64>())
    }

    /// Saves a checkpoint whose segment files are already written, and returns the path of the
    /// previous checkpoint.
    pub(super) fn save(&self, checkpoint: &Checkpoint) -> io::Result<PathBuf> {
        let [mut next, mut last] = CHECKPOINTS.map(|name| self.path.join(name));
        if next.exists() {
            std::mem::swap(&mut next, &mut last);
        }
        let temporary = self.path.join(TEMPORARY);
        self.spill.remove(&temporary);
        let mut file = File::create_new(&temporary)?;
        file.write_all(checkpoint.to_text().as_bytes())?;
        disk::close(file)?;
        let unsynced = [self.spill.unpinned(), vec![temporary.clone()]].concat();
        // Record activity after each file, so that the watchdog can tell a slow disk from a hung
        // one.
        disk::sync(&self.path, &unsynced, || self.spill.activity.during(|| ()))?;
        fs::rename(temporary, next)?;
        disk::sync_folder(&self.path).map(|()| last)
    }

    /// Removes the previous checkpoint, `last`, and the files that only it lists.
    pub(super) fn remove_previous(&self, last: &Path) {
        self.spill.remove(last);
        self.spill.repin();
    }

    /// Removes this process's files and subfolder. Call this only when the census is complete and
    /// its result has been saved.
    pub fn clear(self) {
        CHECKPOINTS
            .iter()
            .chain([&TEMPORARY])
            .for_each(|name| self.spill.remove(&self.path.join(name)));
        self.segment_files().for_each(|id| self.spill.remove(&self.spill.path(id)));
        drop(fs::remove_file(self.path.join(LOCK)));
        // On Windows, a removed file stays in its folder until it is closed.
        drop(self.lock);
        drop(fs::remove_dir(&self.path));
    }
}
