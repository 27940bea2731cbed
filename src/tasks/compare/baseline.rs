//! Reads the CSV file of an earlier comparison of search algorithms, as a *baseline*. It finds the earlier
//! run that matches each new one, so that their time and work can be compared.

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::saved::{cost_rule, read_rows};
use crate::base::error::Error;
use crate::platform::threads::lock;
use crate::records::ratios::RunCost;
use crate::records::search::Record;
use crate::records::table::cell;
use crate::solver::Switch;
use crate::text::lines::Lines;
use crate::text::numbers::decimal_number;

/// The memory that a stored run takes, apart from its key.
const BYTES_PER_RUN: usize = 350;
const NEEDED: [&str; 8] =
    ["start", "goal", "algo", "heuristic", "threads", "status", "expanded", "seconds"];
/// The columns that identify a run. A file may lack the last four. Of the options, only the costs count.
const KEY: [&str; 9] =
    ["start", "goal", "algo", "heuristic", "threads", "weight", "width", "options", "pruning"];

pub(crate) struct Baseline {
    /// The costs of the runs with each key, in the file's order. A stopped run has `None`.
    runs: Mutex<HashMap<String, VecDeque<Option<RunCost>>>>,
    /// The number of new runs that had no matching finished run in the baseline.
    pub unmatched: AtomicUsize,
}

impl Baseline {
    /// Reads a baseline. Fails unless `lines` are the rows that `compare --csv` writes.
    pub fn read(lines: Lines) -> Result<Self, Error> {
        let mut runs: HashMap<_, VecDeque<_>> = HashMap::new();
        read_rows(lines, &NEEDED, |row| {
            if row.text("goal").is_empty() {
                return Ok(0);
            }
            let figures = row.figures()?;
            let missing = if figures.seconds.is_none() { "seconds" } else { "expanded" };
            let cost = figures.cost().ok_or_else(|| row.refuse(missing, "no number"))?;
            let plain = |column| match column {
                "threads" | "weight" | "width" => cell(decimal_number(&row.text(column))),
                "options" => cost_rule(&row.text(column)).into(),
                _ => row.text(column).into(),
            };
            let key = KEY.map(plain).join("\n");
            let bytes = BYTES_PER_RUN + key.len();
            runs.entry(key).or_default().push_back(figures.is_finished().then_some(cost));
            Ok(bytes)
        })?;
        Ok(Self { runs: runs.into(), unmatched: 0.into() })
    }

    /// Returns the baseline's cost for the same run as `record`. Runs with the same key are paired
    /// in order, and the baseline's last one is reused for any further new runs. A run with the same
    /// pruning is preferred, but any will do.
    pub(super) fn take(&self, record: &Record, options: &str) -> Option<RunCost> {
        let Record { start, goal, algo, heuristic, threads, weight, width, .. } = record;
        let key = [
            start.clone(),
            goal.clone(),
            algo.to_string(),
            cell(*heuristic),
            threads.to_string(),
            cell(*weight),
            cell(*width),
            cost_rule(options).into(),
        ];
        let next = |runs: &mut VecDeque<Option<RunCost>>| {
            if runs.len() > 1 { runs.pop_front()? } else { runs[0] }
        };
        let mut runs = lock(&self.runs);
        let prunings = [record.pruning, None, Some(Switch::On), Some(Switch::Off)];
        let key = prunings
            .into_iter()
            .map(|pruning| format!("{}\n{}", key.join("\n"), cell(pruning)))
            .find(|key| runs.contains_key(key));
        let cost = key.and_then(|key| runs.get_mut(&key)).and_then(next);
        self.unmatched.fetch_add(cost.is_none().into(), Relaxed);
        cost
    }
}
