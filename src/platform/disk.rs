//! Asking the file system to read data ahead of time, and to make written data last.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

/// Starts to read a file into the system's cache.
#[cfg(target_os = "linux")]
pub(crate) fn read_ahead(path: &Path) {
    if let Ok(file) = File::open(path) {
        let _ = rustix::fs::fadvise(file, 0, None, rustix::fs::Advice::WillNeed);
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn read_ahead(_: &Path) {}

/// Returns once `files` in `folder`, and their names, would outlast a power cut. It calls
/// `on_progress` as it goes.
pub(crate) fn sync(folder: &Path, files: &[PathBuf], on_progress: impl Fn()) -> io::Result<()> {
    // One flush of the whole disk is far quicker than one for each of thousands of files, but it
    // shows no progress. So both run at once, and the first to finish ends the wait.
    let mut whole_disk = if files.len() > 8 { start_sync_of_disk(folder) } else { None };
    for path in files {
        if let Some(finished) = whole_disk.take_if(|thread| thread.is_finished()) {
            return finished.join().expect("it makes one system call");
        }
        flush_to_drive(&File::options().write(true).open(path)?)?;
        on_progress();
    }
    sync_folder(folder)
}

/// On macOS, `sync_all` also empties the drive's own cache. That is slow, and [`sync_folder`] does
/// it once for all the files.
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

/// Returns once the names in `folder` would outlast a power cut.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    if !cfg!(unix) {
        return Ok(());
    }
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        // Some network file systems cannot sync a folder, and one that is write-only cannot be opened.
        Err(error) if matches!(error.kind(), InvalidInput | Unsupported | PermissionDenied) => {
            Ok(())
        }
        synced => synced,
    }
}

/// Fails if `ulimit -f` forbids a file of this many bytes. To write it anyway would kill a program
/// that uses the library and has no handler for SIGXFSZ.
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

/// Closes a file that was written. A network file system may report a failed write only now, and
/// dropping the file would hide that.
pub(crate) fn close(file: File) -> io::Result<()> {
    #[cfg(unix)]
    close_err::Closable::close(file)?;
    #[cfg(not(unix))]
    drop(file);
    Ok(())
}
