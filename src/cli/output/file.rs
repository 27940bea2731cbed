//! Writes output files safely. Each path is checked before the work starts. The contents go to a
//! temporary draft, and reach the path only when they are complete and *committed*.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, bail};
use same_file::Handle;

use crate::platform::files::{Replacement, folder_of};
use crate::platform::threads::lock;

/// A chain of more symbolic links than this is taken to be a loop.
const MAX_LINKS: usize = 40;

/// The regular files that this command reads. `OUTPUTS` lists those that it will replace.
static INPUTS: Mutex<Vec<Handle>> = Mutex::new(Vec::new());
static OUTPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static UNWRITTEN: AtomicUsize = AtomicUsize::new(0);

/// Registers an open input file, so that [`OutputFile::create`] refuses to write over it.
pub fn protect(input: io::Result<Handle>) {
    lock(&INPUTS).extend(input);
}

/// Refuses `-` and any file that this command reads. Returns the regular file at `path`, if there is one.
pub(super) fn check_output(path: &Path) -> Result<Option<Handle>> {
    if path == Path::new("-") {
        bail!("give a file name to write to, not `-`");
    }
    let existing = path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    if existing.as_ref().is_some_and(|file| lock(&INPUTS).contains(file)) {
        bail!("{} is an input, and would be lost; write to another file", path.display());
    }
    Ok(existing)
}

/// Whether some file is still to be written.
pub fn is_any_unwritten() -> bool {
    UNWRITTEN.load(Relaxed) > 0
}

/// An output file. Its path is known to be writable, but is not touched until the file is committed.
pub struct OutputFile {
    path: PathBuf,
    target: Target,
    /// What has been written so far.
    draft: BufWriter<File>,
}

enum Target {
    Replace(Replacement),
    /// The path is this command's own standard output or error. Replacing that file would cut the
    /// stream off, so the draft is copied to the stream.
    Stream(Box<dyn Write + Send>),
    /// The path is a device, a pipe, or a descriptor that the shell opened. The draft is appended.
    Append,
}

impl OutputFile {
    /// Checks `path` and starts a draft. Call this after the inputs are open, so that they are
    /// protected, and before long work, so that a bad path is found at once.
    pub fn create(path: &Path) -> Result<Self> {
        let existing = check_output(path)?;
        let open = || -> io::Result<(Target, File)> {
            let target = Target::of(path, existing)?;
            let draft = match &target {
                Target::Replace(next) => next.file.try_clone()?,
                _ => tempfile::tempfile()?,
            };
            Ok((target, draft))
        };
        let (target, draft) = open().with_context(|| cannot_write(path))?;
        UNWRITTEN.fetch_add(1, Relaxed);
        Ok(Self { path: path.into(), target, draft: BufWriter::new(draft) })
    }

    /// Like [`create`](Self::create), but returns `None` if no path was given.
    pub fn create_option(path: Option<&Path>) -> Result<Option<Self>> {
        path.map(Self::create).transpose()
    }

    pub fn save(mut self, contents: &str) -> Result<()> {
        self.write_all(contents.as_bytes())?;
        self.commit()
    }

    /// Returns the path if a commit would replace an existing file that is not empty.
    pub(super) fn replaced_file(&self) -> Option<&Path> {
        let has_contents = fs::metadata(&self.path).is_ok_and(|old| old.len() > 0);
        (has_contents && matches!(self.target, Target::Replace(_))).then_some(&self.path)
    }

    /// Flushes the draft to disk. Files that belong together are all staged before any is
    /// committed, so that a full disk cannot leave only some of them replaced.
    pub fn stage(&mut self) -> Result<()> {
        let staged = self.draft.flush().and_then(|()| self.draft.get_ref().sync_all());
        staged.with_context(|| cannot_write(&self.path))
    }

    pub fn commit(mut self) -> Result<()> {
        self.stage()?;
        let mut draft = self.draft.get_ref();
        let mut copy_to = |stream: &mut dyn Write| {
            draft.rewind().and_then(|()| io::copy(&mut draft, stream)).and_then(|_| stream.flush())
        };
        let written = match &mut self.target {
            Target::Replace(next) => next.commit_durably(),
            Target::Stream(stream) => copy_to(stream),
            Target::Append => File::options()
                .append(true)
                .open(&self.path)
                .and_then(|mut file| copy_to(&mut file)),
        };
        match written {
            // The pipe's reader has gone. That must not keep the other files from being written.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.with_context(|| cannot_write(&self.path)),
        }
    }
}

impl Drop for OutputFile {
    fn drop(&mut self) {
        UNWRITTEN.fetch_sub(1, Relaxed);
    }
}

/// Writes go to the draft. An error's message includes the file's path.
impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft
            .write(bytes)
            .map_err(|error| io::Error::other(format!("{}: {error}", cannot_write(&self.path))))
    }

    /// Does nothing. Nobody reads the draft, so flushing can wait for [`stage`](Self::stage).
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Target {
    /// Decides how to write to `path`. `existing` is the regular file there, if there is one.
    fn of(path: &Path, existing: Option<Handle>) -> io::Result<Self> {
        if path.is_dir()
            || path
                .as_os_str()
                .to_string_lossy()
                .trim_end_matches('.')
                .ends_with(std::path::is_separator)
        {
            return Err(io::Error::other("that is a folder; name a file"));
        } else if existing.is_some() && existing == Handle::stdout().ok() {
            return Ok(Self::Stream(Box::new(io::stdout())));
        } else if existing.is_some() && existing == Handle::stderr().ok() {
            return Ok(Self::Stream(Box::new(io::stderr())));
        }
        let Some(file) = follow_links(path)?.filter(|file| file.is_file() || !file.exists()) else {
            return Ok(Self::Append);
        };
        if file.exists() {
            File::options().append(true).open(&file)?;
        }
        let mut outputs = lock(&OUTPUTS);
        if outputs
            .iter()
            .any(|other| *other == file || same_file::is_same_file(other, &file).unwrap_or(false))
        {
            return Err(io::Error::other(
                "two outputs are given this one file; name another for one of them",
            ));
        }
        outputs.push(file.clone());
        Replacement::begin(&file).map(Self::Replace)
    }
}

/// Follows symbolic links to the file that `path` leads to, whether or not that exists. Returns
/// `None` if it leads to an open file descriptor or a Windows device.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    if is_windows_device(path) {
        return Ok(None);
    }
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder = fs::canonicalize(folder_of(&path))?;
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            return fs::metadata(&path).map(|_| None);
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => {
                return Ok(Some(
                    folder.join(path.file_name().ok_or(io::ErrorKind::InvalidFilename)?),
                ));
            }
        }
    }
    Err(io::Error::other("its links form a loop"))
}

/// Whether `path` is a name such as `NUL` or `CON`, or a named pipe.
fn is_windows_device(path: &Path) -> bool {
    let is_device = |first: Component| matches!(first, Component::Prefix(prefix) if matches!(prefix.kind(), Prefix::DeviceNS(_)));
    std::path::absolute(path).is_ok_and(|path| path.components().next().is_some_and(is_device))
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
