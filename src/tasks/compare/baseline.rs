//! Reads the CSV file of an earlier comparison of search algorithms, as a *baseline*. It finds the earlier
//! run that matches each new one, so that their time and work can be compared.

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::error::Error;
use crate::base::words::{grouped, quote};
use crate::platform::threads::lock;
use crate::records::ratios::RunCost;
use crate::records::search::{Record, Status};
use crate::records::table::cell;
use crate::text::lines::Lines;
use crate::text::numbers::{decimal_number, ungrouped};
use crate::text::plain::folded;
use crate::text::table::{MAX_HEADER_LINE, Record as Row, Table};

const MAX_ROWS: usize = 2_000_000;
/// The memory that a stored run takes, apart from its key.
const BYTES_PER_RUN: usize = 350;
const NEEDED: [&str; 8] =
    ["start", "goal", "algo", "heuristic", "threads", "status", "expanded", "seconds"];
/// The columns that identify a run. A file may lack the last two.
const KEY: [&str; 7] = ["start", "goal", "algo", "heuristic", "threads", "weight", "width"];

pub(crate) struct Baseline {
    /// The costs of the runs with each key, in the file's order. A stopped run has `None`.
    runs: Mutex<HashMap<String, VecDeque<Option<RunCost>>>>,
    /// The number of new runs that had no matching finished run in the baseline.
    pub unmatched: AtomicUsize,
}

impl Baseline {
    /// Reads a baseline. Fails unless `lines` are the rows that `compare --csv` writes.
    pub fn read(mut lines: Lines) -> Result<Self, Error> {
        let mut memory = lines.memory;
        let names_in = |header: &Row| {
            let names = header.cells.iter().map(|name| folded(name).replace(' ', "_"));
            names.zip(0..).collect::<HashMap<String, usize>>()
        };
        let is_header = |row: &Row, _: &mut Lines| {
            let names = names_in(row);
            usize::from(NEEDED.iter().all(|&name| names.contains_key(name)))
        };
        let header = Row::find_header(&mut lines, MAX_HEADER_LINE, &is_header).ok_or_else(|| {
Error::input(format!("no header row with the columns {}; `compare --csv` writes one, without --summary", NEEDED.join(", ")))
})?;
        let (columns, rows) = (names_in(&header), Table::below(header, lines));
        let mut runs: HashMap<_, VecDeque<_>> = HashMap::new();
        for (count, row) in rows.enumerate() {
            let row = row?;
            let text = |name: &str| row.cell(columns.get(name).copied());
            if count == MAX_ROWS {
                return Err(Error::input(format!(
                    "a baseline has at most {} rows",
                    grouped(MAX_ROWS)
                )));
            } else if text("goal").is_empty() {
                continue;
            }
            let number = |column| {
                decimal_number(&text(column)).filter(|&value| value >= 0.0).ok_or_else(|| {
                    Error::input(format!(
                        "`{column}` is {}, which is no number",
                        quote(&text(column))
                    ))
                    .at_line(row.line)
                })
            };
            let seconds = number("seconds")?;
            let (seconds_min, seconds_max) = (
                number("seconds_min").unwrap_or(seconds),
                number("seconds_max").unwrap_or(seconds),
            );
            let grouped_count =
                ungrouped(&text("expanded")).and_then(|digits| decimal_number(&digits));
            let expanded = grouped_count.map_or_else(|| number("expanded"), Ok)?;
            let cost = RunCost { expanded, seconds, seconds_min, seconds_max };
            let plain = |column| match column {
                "threads" | "weight" | "width" => cell(decimal_number(&text(column))),
                _ => text(column).into(),
            };
            let is_finished = text("status") != Status::Stopped.name();
            let key = KEY.map(plain).join("\n");
            memory.keep(BYTES_PER_RUN + key.len()).map_err(|error| error.at_line(row.line))?;
            runs.entry(key).or_default().push_back(is_finished.then_some(cost));
        }
        Ok(Self { runs: runs.into(), unmatched: 0.into() })
    }

    /// Returns the baseline's cost for the same run as `record`. Runs with the same key are paired
    /// in order, and the baseline's last one is reused for any further new runs.
    pub(super) fn take(&self, record: &Record) -> Option<RunCost> {
        let Record { start, goal, algo, heuristic, threads, weight, width, .. } = record;
        let key = [
            start.clone(),
            goal.clone(),
            algo.to_string(),
            cell(*heuristic),
            threads.to_string(),
            cell(*weight),
            cell(*width),
        ];
        let next = |runs: &mut VecDeque<Option<RunCost>>| {
            if runs.len() > 1 { runs.pop_front()? } else { runs[0] }
        };
        let cost = lock(&self.runs).get_mut(&key.join("\n")).and_then(next);
        self.unmatched.fetch_add(cost.is_none().into(), Relaxed);
        cost
    }
}
