//! The command's output: text and JSON on standard output, and messages on standard error. The
//! submodules write files, tables and charts.

pub mod chart;
pub mod file;
pub mod journal;
pub mod lesson_page;
mod note_places;
mod ruler;
pub mod table;

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write, stderr, stdout};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::cli::progress;
use crate::platform::threads::lock;
use crate::records::schema::versioned;
use crate::text::escape;

const CANNOT_PRINT: &str = "cannot write the output";

/// Prints `text` and a newline, escaped for a terminal. The text is streamed, so even a very long
/// one is never in memory whole.
pub fn print(text: impl Display) -> Result<()> {
    struct Escaping<'a>(&'a mut dyn Write, io::Result<()>);
    impl fmt::Write for Escaping<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.1 = self.0.write_all(escape::terminal(text).as_bytes());
            self.1.as_ref().copied().map_err(|_| fmt::Error)
        }
    }
    write_out(|out| {
        let mut escaping = Escaping(out, Ok(()));
        fmt::write(&mut escaping, format_args!("{text}\n")).or(escaping.1)
    })
}

/// Prints one JSON object on a line, adding the `schema` field that gives the format's version.
pub fn print_json(object: &impl Serialize) -> Result<()> {
    write_out(|out| write_json_line(out, object))
}

pub fn write_json_line(out: &mut dyn Write, object: &impl Serialize) -> io::Result<()> {
    struct Escaping;
    impl serde_json::ser::Formatter for Escaping {
        fn write_string_fragment<W: ?Sized + Write>(
            &mut self,
            out: &mut W,
            text: &str,
        ) -> io::Result<()> {
            out.write_all(escape::json(text).as_bytes())
        }
    }
    versioned(object)
        .serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Escaping))?;
    out.write_all(b"\n")
}

static IS_DIVERTED: AtomicBool = AtomicBool::new(false);

/// Takes standard output for the caller's own use. Whatever is printed after this goes to standard error.
pub fn take_stdout() -> BufWriter<io::Stdout> {
    IS_DIVERTED.store(true, Relaxed);
    BufWriter::new(stdout())
}

/// Why standard output failed, if that happened while a file was still to be written.
static DEFERRED_ERROR: Mutex<Option<io::Error>> = Mutex::new(None);

/// Calls `write` on standard output. Nothing is escaped here, so the text must already be escaped,
/// or contain none of the user's input.
///
/// A failed write ends the command, unless it still has a file to write: a closed terminal or pipe
/// must not lose that file. The command then goes on, and [`check_printed`] reports the failure.
pub fn write_out(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(if IS_DIVERTED.load(Relaxed) {
        Box::new(stderr().lock()) as Box<dyn Write>
    } else {
        Box::new(stdout().lock())
    });
    match progress::suspend(|| write(&mut out).and_then(|()| out.flush())) {
        Err(error) if file::is_any_unwritten() => {
            // A reader that closes its pipe, such as `head`, has all it wants, so that is no error.
            if error.kind() != io::ErrorKind::BrokenPipe {
                lock(&DEFERRED_ERROR).get_or_insert(error);
            }
            Ok(())
        }
        written => written.context(CANNOT_PRINT),
    }
}

/// Fails if something could not be printed, and that has not been reported yet.
pub fn check_printed() -> Result<()> {
    lock(&DEFERRED_ERROR).take().map_or(Ok(()), Err).context(CANNOT_PRINT)
}

/// If standard output is a file, waits until what was printed is on disk and would survive a power
/// cut.
pub fn sync_printed() -> Result<()> {
    let Ok(out) = same_file::Handle::stdout() else { return Ok(()) };
    let is_file = out.as_file().metadata().is_ok_and(|out| out.is_file());
    if is_file { out.as_file().sync_all().context(CANNOT_PRINT) } else { Ok(()) }
}

/// Commits `file`, unless it has no results and would replace a file that may have some.
pub fn commit_results(file: file::OutputFile, has_results: bool) -> Result<()> {
    let Some(path) = file.replaced_file().filter(|_| !has_results) else { return file.commit() };
    warn("note", format_args!("there are no results, so {} is left as it was", path.display()));
    Ok(())
}

/// Prints a line on standard error, such as `note: …`. A failure is ignored, since there is nowhere
/// to report it.
pub fn warn(kind: &str, message: impl Display) {
    // The line is written in one call, since the processes of a cluster may share a log.
    let line = format!("{kind}: {}\n", escape::terminal(&message.to_string()));
    drop(progress::suspend(|| stderr().write_all(line.as_bytes())));
}
