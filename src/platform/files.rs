//! Replaces the contents of a file, either completely or not at all.
//!
//! The new contents are written to a *draft*, a temporary file that has no name, so a process that
//! is killed leaves nothing behind. Only when the draft is complete does it get a name and replace
//! the old file, which is called the *target*.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

use super::disk;

const DRAFT_PREFIX: &str = ".hopsearch-draft-";
/// A draft has a name only briefly, while it is copied and renamed. A named draft of this age must
/// have been left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// A replacement in progress. Write the new contents to `file`, and then commit them.
pub(crate) struct Replacement {
    target: PathBuf,
    pub file: File,
}

impl Replacement {
    /// Creates an empty draft. This fails at once if the target's folder cannot be written to.
    pub fn begin(target: &Path) -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile_in(folder_of(target))?, target: target.into() })
    }

    /// Renames the draft over the target. A process that has the old file open or mapped still sees
    /// the old contents.
    pub fn commit(self) -> io::Result<()> {
        self.rename(&self.named_draft()?)
    }

    /// Like [`commit`](Self::commit), but for a result that would be costly to lose.
    ///
    /// If renaming would change the target's owner or break its hard links, the target is
    /// overwritten in place instead. If the rename or the overwrite fails, the new contents are
    /// kept under another name, which the error gives.
    pub fn commit_durably(&self) -> io::Result<()> {
        let draft = self.named_draft()?;
        let replaced = if rename_would_change_identity(&self.file, &self.target) {
            self.overwrite(self.extend_target()?)
        } else {
            self.rename(&draft)
        };
        replaced.map_err(|error| self.rescue(&draft, error))?;
        disk::sync_folder(folder_of(&self.target))
    }

    /// Gives the draft the target's permissions and, if that is allowed, its owner. Then renames
    /// the draft over the target.
    fn rename(&self, draft: &Path) -> io::Result<()> {
        if let Some(old) = fs::metadata(&self.target).ok().filter(Metadata::is_file) {
            take_owner(draft, &old);
            fs::set_permissions(draft, old.permissions())?;
        }
        fs::rename(draft, &self.target)
    }

    /// Prepares to overwrite the target, by appending the part of the new contents that lies past
    /// its end. Only this step needs more disk space, and it is undone if it fails. A full disk
    /// therefore leaves the target as it was.
    fn extend_target(&self) -> io::Result<File> {
        let mut target = File::options().write(true).open(&self.target)?;
        let old_length = target.seek(SeekFrom::End(0))?;
        (&self.file).seek(SeekFrom::Start(old_length))?;
        match io::copy(&mut &self.file, &mut target).and_then(|_| target.sync_all()) {
            Ok(()) => Ok(target),
            Err(error) => target.set_len(old_length).and(Err(error)),
        }
    }

    fn overwrite(&self, mut target: File) -> io::Result<()> {
        (&self.file).rewind()?;
        target.rewind()?;
        let length = io::copy(&mut &self.file, &mut target)?;
        target.set_len(length)?;
        target.sync_all()
    }

    /// Keeps `draft` as `<target>.unsaved-N`, and adds that name to `error`.
    fn rescue(&self, draft: &Path, error: io::Error) -> io::Error {
        let mut names = (1..).map(|number| {
            let mut name = self.target.clone().into_os_string();
            name.push(format!(".unsaved-{number}"));
            PathBuf::from(name)
        });
        match names.find(|name| !name.exists()).filter(|name| fs::rename(draft, name).is_ok()) {
            Some(kept) => {
                io::Error::other(format!("{error}; the new contents are in {}", kept.display()))
            }
            None => error,
        }
    }

    /// Gives the draft a temporary name, by linking it or else by copying it. The name is removed
    /// when the result is dropped.
    fn named_draft(&self) -> io::Result<TempPath> {
        let (folder, mut names) = (folder_of(&self.target), tempfile::Builder::new());
        names.prefix(DRAFT_PREFIX);
        if let Ok(linked) = names.make_in(folder, |name| link(&self.file, name)) {
            return Ok(linked.into_temp_path());
        }
        remove_abandoned_drafts(folder);
        // `create_new` gives the usual permissions, where a temporary file would be private.
        let mut copy = names.make_in(folder, |name| File::create_new(name))?;
        (&self.file).rewind()?;
        io::copy(&mut &self.file, copy.as_file_mut())?;
        copy.as_file().sync_all()?;
        Ok(copy.into_temp_path())
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX)
            && age() > Some(ABANDONED_AFTER)
        {
            drop(fs::remove_file(entry.path()));
        }
    }
}

/// Gives a name to a file that has none, if the file system supports that.
#[cfg(target_os = "linux")]
fn link(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    use std::os::fd::AsRawFd;
    Ok(linkat(
        CWD,
        format!("/proc/self/fd/{}", file.as_raw_fd()),
        CWD,
        name,
        AtFlags::SYMLINK_FOLLOW,
    )?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(unix)]
fn take_owner(draft: &Path, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, chown};
    drop(chown(draft, Some(old.uid()), Some(old.gid())));
}

#[cfg(not(unix))]
fn take_owner(_: &Path, _: &Metadata) {}

#[cfg(unix)]
fn rename_would_change_identity(draft: &File, target: &Path) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    fs::metadata(target).is_ok_and(|old| {
        old.nlink() > 1 || fchown(draft, Some(old.uid()), Some(old.gid())).is_err()
    })
}

#[cfg(windows)]
fn rename_would_change_identity(_: &File, target: &Path) -> bool {
    let old = File::open(target).and_then(winapi_util::file::information);
    old.is_ok_and(|old| old.number_of_links() > 1)
}

#[cfg(not(any(unix, windows)))]
fn rename_would_change_identity(_: &File, _: &Path) -> bool {
    false
}
