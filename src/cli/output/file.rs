//! Writing files so that a failure or an interruption leaves earlier ones whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

/// The files that this command has read.
static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Keeps any output from replacing the input at `path`.
pub fn protect(path: &Path) {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).extend(fs::canonicalize(path));
}

/// A file that is known to be writable, and is not yet touched.
pub struct OutputFile {
    path: PathBuf,
}

/// Contents that are safely on disk, under another name.
pub struct Staged {
    path: PathBuf,
    draft: Option<NamedTempFile>,
}

impl OutputFile {
    /// Call before long work, so that a bad path is found at once.
    pub fn check(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            bail!("give a file name to write to, not `-`");
        }
        // Following a link replaces the file that it leads to, not the link.
        let path = if path.is_file() {
            fs::canonicalize(path).unwrap_or_else(|_| path.into())
        } else {
            path.into()
        };
        if path.is_file() && INPUTS.lock().unwrap_or_else(PoisonError::into_inner).contains(&path) {
            bail!("{} is an input, and would be lost; write to another file", path.display());
        }
        let file = Self { path };
        let writable = match fs::metadata(&file.path) {
            Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Ok(existing) if !existing.is_file() => Ok(()),
            Ok(_) => {
                File::options().append(true).open(&file.path).and_then(|_| file.draft()).map(drop)
            }
            Err(_) => file.draft().map(drop),
        };
        writable.with_context(|| cannot_write(&file.path))?;
        Ok(file)
    }

    /// [`check`](Self::check) for an option that may be absent.
    pub fn check_option(path: Option<&Path>) -> Result<Option<Self>> {
        path.map(Self::check).transpose()
    }

    pub fn write(&self, contents: &str) -> Result<()> {
        self.stage(contents)?.commit()
    }

    /// Files that belong together are all staged before any is committed.
    pub fn stage(&self, contents: &str) -> Result<Staged> {
        let stage = || -> io::Result<Option<NamedTempFile>> {
            // A device or a pipe cannot be replaced, only written to.
            if fs::metadata(&self.path).is_ok_and(|existing| !existing.is_file()) {
                return File::options()
                    .append(true)
                    .open(&self.path)?
                    .write_all(contents.as_bytes())
                    .map(|()| None);
            }
            let draft = self.draft()?;
            draft.as_file().write_all(contents.as_bytes())?;
            draft.as_file().sync_all()?;
            Ok(Some(draft))
        };
        Ok(Staged {
            path: self.path.clone(),
            draft: stage().with_context(|| cannot_write(&self.path))?,
        })
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        // `create_new` gives the usual permissions, where a temporary file would be private.
        tempfile::Builder::new()
            .make_in(self.path.parent().unwrap_or(Path::new(".")), |path| File::create_new(path))
    }
}

impl Staged {
    pub fn commit(self) -> Result<()> {
        let renamed = self
            .draft
            .map(|draft| draft.persist(&self.path).map_err(|failure| failure.error))
            .transpose();
        renamed.map(drop).with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
