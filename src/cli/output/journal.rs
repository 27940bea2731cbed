//! The CSV file of an experiment that can be resumed. Each row is appended in one write as soon as its run
//! ends, so a kill can cut short only the last.

use std::fs::{File, TryLockError};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use super::file::{cannot_write, check_output, protect};
use super::table::{CsvFile, CsvStyle};
use crate::platform::threads::lock;
use crate::records::table::{Column, Table};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Journal {
    path: PathBuf,
    file: Mutex<File>,
}

impl Journal {
    /// Opens or creates the file, and gives its whole lines to `read`. The file is changed only if that
    /// succeeds: a torn last row is dropped, and a new file gets its headings.
    pub fn open<T>(
        path: &Path,
        (columns, style): (&[Column], CsvStyle),
        read: impl FnOnce(Vec<u8>) -> Result<T>,
    ) -> Result<(Self, T)> {
        let name = path.display();
        ensure!(
            check_output(path)?.is_some() || !path.exists(),
            "--resume needs an ordinary file, which {name} is not"
        );
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .with_context(|| cannot_write(path))?;
        // Some file systems have no locks, and the experiment then goes on without one.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another experiment is writing to {name}");
        }
        protect(Handle::from_path(path));

        let headings = CsvFile::new(Vec::new(), columns, style)?.into_file()?;
        let expected = without_mark(&headings).trim_ascii_end();
        let mut saved = Vec::new();
        (&file).take(headings.len() as u64 + 8).read_to_end(&mut saved)?;
        let first = without_mark(&saved).split(|&byte| byte == b'\n').next().unwrap_or_default();
        let has_headings = saved.contains(&b'\n');
        ensure!(
            if has_headings {
                first.trim_ascii_end() == expected
            } else {
                expected.starts_with(first)
            },
            "{name} does not have the columns that this version of `compare --csv` writes, so it cannot be resumed; name a new file, and give both to `search report`"
        );
        file.read_to_end(&mut saved)?;
        let whole = saved.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        saved.truncate(whole);
        let rows = read(if has_headings { saved } else { headings.clone() })?;

        let missing = if has_headings { &[] } else { &headings[..] };
        file.set_len(whole as u64)
            .and_then(|()| file.seek(std::io::SeekFrom::End(0)))
            .and_then(|_| file.write_all(missing))
            .with_context(|| cannot_write(path))?;
        Ok((Self { path: path.into(), file: file.into() }, rows))
    }

    pub fn append(&self, table: &Table) -> Result<()> {
        let mut text = CsvFile::continuing(Vec::new());
        table.rows.iter().try_for_each(|row| text.push(row))?;
        lock(&self.file).write_all(&text.into_file()?).with_context(|| cannot_write(&self.path))
    }

    /// Waits until the rows are on disk.
    pub fn sync(&self) -> Result<()> {
        lock(&self.file).sync_all().with_context(|| cannot_write(&self.path))
    }
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}
