//! Requests to the file system: to read a file ahead of its use, to make sure that written data would survive
//! a power cut, and to close a file without missing a late write error. It also checks a file's size against
//! the process's limit (`ulimit -f`) before the file is written.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

/// Asks the system to start reading a file into its cache, and returns without waiting.
#[cfg(target_os = "linux")]
pub(crate) fn read_ahead(path: &Path) {
    if let Ok(file) = File::open(path) {
        let _ = rustix::fs::fadvise(file, 0, None, rustix::fs::Advice::WillNeed);
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn read_ahead(_: &Path) {}

/// Waits until the contents of `files`, and their names in `folder`, would survive a power cut.
/// Calls `on_progress` after each file that it flushes.
pub(crate) fn sync(folder: &Path, files: &[PathBuf], on_progress: impl Fn()) -> io::Result<()> {
    // Flushing the whole file system once is far quicker than flushing thousands of files one by
    // one, but it shows no progress. So both run at once, and the first to finish ends the wait.
    let mut whole_disk = if files.len() > 8 { start_sync_of_disk(folder) } else { None };
    for path in files {
        if let Some(finished) = whole_disk.take_if(|thread| thread.is_finished()) {
            return finished.join().expect("the thread only makes one system call");
        }
        flush_to_drive(&File::options().write(true).open(path)?)?;
        on_progress();
    }
    sync_folder(folder)
}

/// Sends the file's data to the drive. This avoids `sync_all` on Unix, because on macOS that also
/// empties the drive's own cache. Doing so is slow, and [`sync_folder`] does it once for all files.
fn flush_to_drive(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    return Ok(rustix::fs::fsync(file)?);
    #[cfg(not(unix))]
    file.sync_all()
}

#[cfg(target_os = "linux")]
fn start_sync_of_disk(folder: &Path) -> Option<JoinHandle<io::Result<()>>> {
    let folder = File::open(folder).ok()?;
    std::thread::Builder::new().spawn(move || Ok(rustix::fs::syncfs(folder)?)).ok()
}

#[cfg(not(target_os = "linux"))]
fn start_sync_of_disk(_: &Path) -> Option<JoinHandle<io::Result<()>>> {
    None
}

/// Waits until the file names in `folder` would survive a power cut. It does nothing except on
/// Unix.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    if !cfg!(unix) {
        return Ok(());
    }
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        // Some network file systems cannot sync a folder, and a write-only folder cannot be opened.
        Err(error) if matches!(error.kind(), InvalidInput | Unsupported | PermissionDenied) => {
            Ok(())
        }
        synced => synced,
    }
}

/// Fails if `ulimit -f` forbids a file of this many bytes. Writing such a file raises SIGXFSZ,
/// which would kill a program that uses this library and has no handler for the signal.
#[cfg(unix)]
pub(crate) fn check_file_size(bytes: usize) -> io::Result<()> {
    match rustix::process::getrlimit(rustix::process::Resource::Fsize).current {
        Some(limit) if bytes as u64 > limit => Err(io::ErrorKind::FileTooLarge.into()),
        _ => Ok(()),
    }
}

#[cfg(not(unix))]
pub(crate) fn check_file_size(_: usize) -> io::Result<()> {
    Ok(())
}

/// Closes a file that was written. A network file system may report a failed write only when the
/// file is closed, and simply dropping the file would hide that error.
pub(crate) fn close(file: File) -> io::Result<()> {
    #[cfg(unix)]
    close_err::Closable::close(file)?;
    #[cfg(not(unix))]
    drop(file);
    Ok(())
}
