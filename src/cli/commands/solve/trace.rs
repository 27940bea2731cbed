//! `--trace FILE`: writes a line of CSV or JSON for each state that the search expands.

use std::io::{BufWriter, Stdout, Write};
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use crate::cli::output::file::OutputFile;
use crate::cli::output::table::{CsvFile, CsvStyle};
use crate::cli::output::{commit_results, take_stdout, write_json_line};
use crate::engine::Expansion;
use crate::platform::threads::lock;
use crate::records::step::Step;
use crate::solver::StateRef;

enum Format {
    Csv(Box<CsvFile>),
    Json(OutputFile),
    /// JSON, on standard output.
    Stream(BufWriter<Stdout>),
}

struct Writer {
    /// The open file. After a write has failed, this holds the error instead.
    file: Result<Format>,
    steps: u64,
    on_error: Box<dyn Fn() + Send>,
}

/// The file that a trace is written to. It holds `None` once it has been committed.
pub struct TraceFile(Mutex<Option<Writer>>);

impl TraceFile {
    /// Creates the file. `on_error` is called if a write fails, and should cancel the search, which
    /// has no other way to learn of a full disk.
    pub fn create(
        path: &Path,
        style: CsvStyle,
        on_error: impl Fn() + Send + 'static,
    ) -> Result<Self> {
        let is_csv = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv"));
        ensure!(is_csv || !style.bom, "--bom is for CSV; give --trace a name that ends in .csv");
        let file = Ok(match is_csv {
            _ if path == Path::new("-") => Format::Stream(take_stdout()),
            true => Format::Csv(Box::new(CsvFile::new(
                OutputFile::create(path)?,
                &Step::COLUMNS,
                style,
            )?)),
            false => Format::Json(OutputFile::create(path)?),
        });
        Ok(Self(Mutex::new(Some(Writer { file, steps: 0, on_error: Box::new(on_error) }))))
    }

    pub fn add(&self, expansion: Expansion<StateRef>) {
        if let Some(writer) = &mut *lock(&self.0) {
            writer.steps += 1;
            writer.push(Step::new(writer.steps, expansion));
        }
    }

    /// Saves the trace. If the search was stopped before its first step, an existing file is left
    /// as it was.
    pub fn commit(&self, was_stopped: bool) -> Result<()> {
        let Some(writer) = lock(&self.0).take() else {
            return Ok(());
        };
        let file = match writer.file.context("cannot write the trace")? {
            Format::Csv(file) => file.into_file()?,
            Format::Json(file) => file,
            Format::Stream(mut stream) => return stream.flush().context("cannot write the trace"),
        };
        commit_results(file, writer.steps > 0 || !was_stopped)
    }
}

impl Writer {
    fn push(&mut self, step: Step) {
        let written = match &mut self.file {
            Ok(Format::Csv(file)) => file.push(step.cells()),
            Ok(Format::Json(file)) => {
                write_json_line(file as &mut dyn Write, &step).map_err(Into::into)
            }
            Ok(Format::Stream(stream)) => write_json_line(stream, &step).map_err(Into::into),
            Err(_) => Ok(()),
        };
        if let Err(error) = written {
            self.file = Err(error);
            (self.on_error)();
        }
    }
}
