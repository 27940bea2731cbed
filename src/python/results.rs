//! The results of `compare` and `report` as Python gets them: the rows, with their tables and charts.

use pyo3::prelude::*;
use serde::Serialize;
use serde_json::value::RawValue;

use super::call::exception;
use super::domains;
use super::process::Process;
use crate::base::error::Error;
use crate::cli::output::chart;
use crate::options::{Opt, Request, values};
use crate::records::measurement::{self, Measurement};
use crate::records::schema::versioned;
use crate::records::table::Table;
use crate::tasks::compare::{Grouping, Overview, ResultTable, SavedRuns};
use crate::text::memory::ReadingMemory;

/// The files that a report reads.
const FILES: Opt<String> = Opt::field("files", values::text);

/// A title, the headings and the cells.
type TitledTable<'a> = (&'a str, Vec<&'a str>, &'a [Vec<String>]);

#[derive(Serialize)]
struct Presented<'a> {
    rows: Vec<Box<RawValue>>,
    tables: Vec<TitledTable<'a>>,
    notes: &'a [String],
    chart: String,
    latex: String,
    markdown: String,
    warnings: Vec<String>,
}

/// The JSON of `runs`, if each row is to be a run, and otherwise of the summaries of `results`.
pub(super) fn to_json(
    request: &Request,
    (results, runs): (&ResultTable, &[Measurement]),
    grouping: Grouping,
    warnings: Vec<String>,
) -> Result<String, Error> {
    let overview = match grouping {
        Grouping::Runs if results.board_count() == 1 => {
            Overview { tables: vec![("", measurement::shown(runs))], notes: Vec::new() }
        }
        _ => Overview::new(results, grouping),
    };
    let rows = match grouping {
        Grouping::Runs => as_values(runs),
        _ => as_values(&results.summaries(grouping)),
    };
    let headings = |table: &Table| table.columns.iter().map(|column| column.heading()).collect();
    let presented = Presented {
        rows,
        tables: overview
            .tables
            .iter()
            .map(|(title, table)| (*title, headings(table), &table.rows[..]))
            .collect(),
        notes: &overview.notes,
        chart: chart::lines(&request.charts(results)?)
            .map_err(|error| Error::input(error.to_string()))?,
        latex: overview.latex(),
        markdown: overview.markdown(),
        warnings,
    };
    Ok(serde_json::to_string(&presented).expect("a record has only text for keys"))
}

fn as_values(rows: &[impl Serialize]) -> Vec<Box<RawValue>> {
    let value = |row| {
        serde_json::value::to_raw_value(&versioned(row)).expect("a record has only text for keys")
    };
    rows.iter().map(value).collect()
}

/// Runs `report` on the files that `options` names.
#[pyfunction]
pub(super) fn report(py: Python<'_>, options: &str) -> PyResult<String> {
    let memory = ReadingMemory::new(Process::with(py, |process| process.memory()).limit(None));
    let work = || {
        let (request, mut saved) = (Request::from_json(options)?, SavedRuns::default());
        let (send_note, notes) = std::sync::mpsc::channel();
        for path in request.texts(&FILES.spec)? {
            saved.read(
                &path.to_string_lossy(),
                domains::lines(&request, path.as_ref(), true, (memory, &send_note))?,
            )?;
        }
        let (results, more, grouping) = request.report(saved)?;
        to_json(&request, (&results, &[]), grouping, notes.try_iter().chain(more).collect())
    };
    py.detach(work).map_err(exception)
}
