//! Reads a table of saved runs, as `compare --csv` or another program wrote it.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::base::error::Error;
use crate::base::named::kept_name;
use crate::base::words::{grouped, listed, quote};
use crate::records::measurement::all_data;
use crate::records::run::{MethodName, RunFigures};
use crate::records::search::Status;
use crate::solver::Algorithm;
use crate::text::lines::Lines;
use crate::text::notes::Cases;
use crate::text::numbers::{decimal_number, ungrouped};
use crate::text::plain::folded;
use crate::text::table::{MAX_HEADER_LINE, Record, Table};

const MAX_ROWS: usize = 2_000_000;
const MAX_NAME_BYTES: usize = 200;
/// What programs write in a cell that has no value.
const NO_VALUE: [&str; 7] = ["", "-", "na", "n/a", "nan", "none", "null"];

pub(super) struct SavedRow<'a> {
    columns: &'a HashMap<String, usize>,
    row: Record,
}

/// Calls `keep` with each row below a header that has the `needed` columns. It returns about how many
/// bytes it has stored. The result is the notes on what was skipped.
pub(super) fn read_rows(
    mut lines: Lines,
    needed: &[&str],
    mut keep: impl FnMut(&SavedRow) -> Result<usize, Error>,
) -> Result<Vec<String>, Error> {
    let names_in = |header: &Record| {
        Vec::from_iter(header.cells.iter().map(|name| match folded(name).replace(' ', "_") {
            name if name == "algorithm" => "algo".into(),
            name => name,
        }))
    };
    let is_header = |row: &Record, _: &mut Lines| {
        let names = names_in(row);
        usize::from(needed.iter().all(|needed| names.iter().any(|name| name == needed)))
    };
    let header = Record::find_header(&mut lines, MAX_HEADER_LINE, &is_header).ok_or_else(|| {
        Error::input(format!(
            "no header row with the columns {}; `compare --csv` writes one, without --summary",
            needed.join(", ")
        ))
    })?;
    let (names, mut columns) = (names_in(&header), HashMap::new());
    let unused = unused_columns(&names);
    for (at, name) in names.into_iter().enumerate() {
        if columns.insert(name.clone(), at).is_some() && !name.is_empty() {
            return Err(Error::input(format!("two columns are called {}", quote(&name)))
                .at_line(header.line));
        }
    }
    let (mut memory, mut table, is_own) =
        (lines.memory, Table::below(header, lines), columns.contains_key("schema"));
    for count in 0.. {
        if is_own && ends_torn(&mut table) {
            let line = table.lines.number();
            table.notes.remark(line, "the last row is cut short, and is left out");
            break;
        }
        let Some(row) = table.next().transpose()? else { break };
        let (line, is_too_wide) =
            (row.line, row.cells.iter().skip(table.width()).any(|cell| !cell.is_empty()));
        let row = SavedRow { columns: &columns, row };
        if count == MAX_ROWS {
            return Err(Error::input(format!(
                "a file of runs has at most {} rows",
                grouped(MAX_ROWS)
            )));
        } else if row.text("start").is_empty() && row.text("status").is_empty()
            || row.row.cells[1..].iter().all(String::is_empty)
        {
            table.notes.skip(line);
        } else if is_too_wide {
            return Err(Error::input(
                "this row has more cells than the header; put quotes round a cell that has a comma",
            )
            .at_line(line));
        } else {
            keep(&row).and_then(|bytes| memory.keep(bytes)).map_err(|error| error.at_line(line))?;
        }
    }
    Ok(table.notes.sentences().into_iter().chain(unused).collect())
}

/// A note, if some of the `headings` are not among those that this program writes.
fn unused_columns(headings: &[String]) -> Option<String> {
    let (known, mut unused) = (all_data(std::iter::empty()).columns, Cases::<String, 5>::default());
    let is_known = |name: &str| {
        ["", "machine", "commit", "date"].contains(&name)
            || known.iter().any(|column| column.heading() == name)
    };
    headings.iter().filter(|name| !is_known(name)).for_each(|name| unused.add(quote(name)));
    let advice = "the figures are called `length`, `cost`, `expanded`, `generated` and `seconds`";
    unused.list().map(|names| format!("not used: {names}; {advice}"))
}

/// Whether only a part of a row is left, as it may be while an experiment runs, or after it was killed.
fn ends_torn(table: &mut Table) -> bool {
    let (width, delimiter) = (table.width(), table.header.delimiter);
    let is_torn = |line: &str| {
        line.contains(delimiter)
            && Record::of_line(line, delimiter).is_none_or(|row| row.cells.len() < width)
    };
    table.lines.peek(1).is_none() && table.lines.peek(0).is_some_and(is_torn)
}

impl SavedRow<'_> {
    /// It is empty if there is no such column.
    pub fn text(&self, column: &str) -> Cow<'_, str> {
        self.row.cell(self.columns.get(column).copied())
    }

    pub fn number(&self, column: &str) -> Result<Option<f64>, Error> {
        let text = self.text(column);
        match decimal_number(&text).filter(|&value| value >= 0.0) {
            None if !is_empty(&text) => Err(self.refuse(column, "no number")),
            value => Ok(value),
        }
    }

    /// A number whose digits may be in groups of three.
    pub fn count(&self, column: &str) -> Result<Option<f64>, Error> {
        let grouped = ungrouped(&self.text(column)).and_then(|digits| decimal_number(&digits));
        grouped.map_or_else(|| self.number(column), |count| Ok(Some(count)))
    }

    pub fn whole(&self, column: &str) -> Result<Option<usize>, Error> {
        match self.count(column)? {
            Some(value) if value.fract() != 0.0 => Err(self.refuse(column, "no whole number")),
            value => Ok(value.map(|value| value as usize)),
        }
    }

    pub fn status(&self) -> Result<Status, Error> {
        match folded(&self.text("status")).as_str() {
            "timeout" | "memout" => Ok(Status::Stopped),
            word => word.parse().map_err(|_| {
                self.refuse("status", &format!("not {}", listed(Status::EVERY, "or")))
            }),
        }
    }

    /// The method as it was asked for, if the row says that, and otherwise as it ran.
    pub fn method(&self) -> Result<MethodName, Error> {
        let is_asked = !self.text("asked_algo").is_empty();
        let column = |name| format!("{}{name}", if is_asked { "asked_" } else { "" });
        let algo = self.name(&column("algo"))?.ok_or_else(|| self.refuse("algo", "no name"))?;
        let pruning = match folded(&self.text("pruning")) {
            word if is_empty(&word) || algo == MethodName::AUTO => None,
            word => Some(word.parse().map_err(|_| self.refuse("pruning", "not on or off"))?),
        };
        Ok(MethodName {
            algo: folded(algo).parse().map_or(algo, Algorithm::name),
            heuristic: self.name(&column("heuristic"))?,
            threads: self.whole(&column("threads"))?.unwrap_or(1),
            weight: self.number("weight")?,
            width: self.whole("width")?,
            pruning,
            variant: None,
        })
    }

    pub fn figures(&self) -> Result<RunFigures, Error> {
        let status = self.status()?;
        let has_path = matches!(status, Status::Solved | Status::Feasible);
        let (length, cost) =
            if has_path { (self.whole("length")?, self.number("cost")?) } else { (None, None) };
        Ok(RunFigures {
            status,
            heuristic: None,
            length,
            path_cost: cost.or(length.map(|moves| moves as f64)),
            expanded: self.count("expanded")?,
            generated: self.count("generated")?,
            peak_frontier: self.count("peak_frontier")?,
            must_expand: self.count("must_expand")?,
            seconds: self.number("seconds")?,
            seconds_range: self
                .number("seconds_min")?
                .zip(self.number("seconds_max")?)
                .map(Into::into),
            setup_seconds: self.number("setup_seconds")?,
            cpu_seconds: self.number("cpu_seconds")?,
            baseline: None,
        })
    }

    /// The name in `column`. It is kept for good, so the caller must limit how many different ones it reads.
    pub fn name(&self, column: &str) -> Result<Option<&'static str>, Error> {
        match self.text(column) {
            text if text.len() > MAX_NAME_BYTES => {
                Err(self.refuse(column, &format!("longer than {MAX_NAME_BYTES} bytes")))
            }
            text => Ok((!is_empty(&text)).then(|| kept_name(&text))),
        }
    }

    pub fn refuse(&self, column: &str, fault: &str) -> Error {
        Error::input(format!("`{column}` is {}, which is {fault}", quote(&self.text(column))))
    }
}

fn is_empty(cell: &str) -> bool {
    NO_VALUE.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// The word of a row's `options` that gives its rule for costs. It is empty if there is none.
pub(super) fn cost_rule(options: &str) -> &str {
    options.split(' ').find(|option| option.starts_with("cost=")).unwrap_or_default()
}
