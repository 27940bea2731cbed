//! The one way that a file is written: whole, or not at all.
//!
//! The new contents go to a file that has no name, so a process that is killed leaves nothing
//! behind. Only once they are complete does that file get a name, and replace the old one.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

const DRAFT_PREFIX: &str = ".hopsearch-draft-";
/// A named draft lives for one copy, so one this old was left by a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// The next contents of a file.
pub(crate) struct Replacement {
    target: PathBuf,
    pub file: File,
}

impl Replacement {
    /// Fails at once if nothing can be written in the target's folder.
    pub fn begin(target: &Path) -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile_in(folder_of(target))?, target: target.into() })
    }

    /// Renames the new file over the old, whose mode and, if allowed, owner it takes. Whoever has the
    /// old one open or mapped keeps it as it was.
    pub fn commit(self) -> io::Result<()> {
        let draft = self.named()?;
        if let Some(old) = fs::metadata(&self.target).ok().filter(Metadata::is_file) {
            take_owner(&draft, &old);
            fs::set_permissions(&draft, old.permissions())?;
        }
        Ok(draft.persist(&self.target)?)
    }

    /// The same, unless the file would lose its owner or its other names. It is then overwritten.
    pub fn commit_keeping_identity(mut self) -> io::Result<()> {
        if fs::metadata(&self.target).is_ok_and(|old| !can_stand_in(&self.file, &old)) {
            self.file.rewind()?;
            return io::copy(&mut self.file, &mut File::create(&self.target)?).map(drop);
        }
        self.commit()
    }

    fn named(&self) -> io::Result<TempPath> {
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

/// Gives a nameless file a name, where the file system can.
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

#[cfg(unix)]
fn can_stand_in(draft: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    old.nlink() == 1 && fchown(draft, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn take_owner(_: &Path, _: &Metadata) {}

#[cfg(not(unix))]
fn can_stand_in(_: &File, _: &Metadata) -> bool {
    true
}
