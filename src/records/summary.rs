//! A method's results over a set of boards.

use serde::Serialize;

use super::ratios::{Ratios, excess};
use super::schema::SCHEMA;
use super::search::method_name;
use super::table::Column::{Number, Text};
use super::table::{Table, cell};
use crate::base::words::{grouped, seconds};

/// A method as it was asked for. What was left to the solver is given if it was the same on every board.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(crate) struct MethodName {
    pub algo: &'static str,
    pub heuristic: Option<&'static str>,
    pub threads: usize,
    pub weight: Option<f64>,
    pub width: Option<usize>,
}

impl MethodName {
    /// Without its threads.
    pub fn text(self) -> String {
        method_name(self.algo, self.heuristic, self.weight, self.width)
    }
}

/// Every mean and total is over the same `boards`: those that every method finished.
#[derive(Serialize)]
pub(crate) struct Summary {
    #[serde(flatten)]
    pub method: MethodName,
    /// The shortest length of its boards, in a summary by length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<usize>,
    pub boards: usize,
    /// Of all that were `tried`, those that no limit stopped this method on.
    pub finished: usize,
    pub tried: usize,
    /// The finished ones whose path is not proved shortest.
    pub feasible: usize,
    pub mean_length: Option<f64>,
    /// Its moves over the shortest, on the boards where that is known, if any path is only feasible.
    pub over_shortest: Option<f64>,
    pub mean_expanded: Option<f64>,
    pub mean_generated: Option<f64>,
    pub branching_factor: Option<f64>,
    /// In all.
    pub seconds: Option<f64>,
    pub cpu_seconds: Option<f64>,
    #[serde(flatten)]
    pub ratios: Ratios,
}

/// For people, with only the columns that say something.
pub(crate) fn shown(summaries: &[Summary]) -> Table {
    let columns = [
        Number("shortest"),
        Text("algorithm"),
        Number("threads"),
        Number("finished"),
        Number("feasible"),
        Number("boards"),
        Number("mean moves"),
        Number("over shortest"),
        Number("mean expanded"),
        Number("mean generated"),
        Number("b*"),
        Number("total time"),
        Number("CPU time"),
    ];
    let count =
        |mean: Option<f64>| {
            cell(mean.map(
                |mean| if mean < 100.0 { format!("{mean:.1}") } else { grouped(mean.round()) },
            ))
        };
    let has_threads = summaries.iter().any(|row| row.method.threads > 1);
    let row = |row: &Summary| {
        [
            cell(row.shortest),
            row.method.text(),
            cell(has_threads.then_some(row.method.threads)),
            format!("{}/{}", row.finished, row.tried),
            cell((row.feasible > 0).then_some(row.feasible)),
            row.boards.to_string(),
            cell(row.mean_length.map(|mean| format!("{mean:.2}"))),
            excess(row.over_shortest),
            count(row.mean_expanded),
            count(row.mean_generated),
            cell(row.branching_factor.map(|factor| format!("{factor:.2}"))),
            cell(row.seconds.map(seconds)),
            cell(row.cpu_seconds.filter(|_| has_threads).map(seconds)),
        ]
    };
    Table::new(columns, summaries.iter().map(row))
        .beside(Table::new(Ratios::SHOWN, summaries.iter().map(|row| row.ratios.shown())))
        .compact()
}

/// In plain numbers, for spreadsheets. Its columns are kept for good.
pub(crate) fn data(summaries: &[Summary]) -> Table {
    let columns = [
        "schema",
        "algo",
        "heuristic",
        "threads",
        "weight",
        "width",
        "shortest",
        "boards",
        "finished",
        "tried",
        "feasible",
        "mean_length",
        "over_shortest",
        "mean_expanded",
        "mean_generated",
        "branching_factor",
        "seconds",
        "cpu_seconds",
    ];
    let row = |row: &Summary| {
        [
            SCHEMA.to_string(),
            row.method.algo.into(),
            cell(row.method.heuristic),
            row.method.threads.to_string(),
            cell(row.method.weight),
            cell(row.method.width),
            cell(row.shortest),
            row.boards.to_string(),
            row.finished.to_string(),
            row.tried.to_string(),
            row.feasible.to_string(),
            cell(row.mean_length),
            cell(row.over_shortest),
            cell(row.mean_expanded),
            cell(row.mean_generated),
            cell(row.branching_factor),
            cell(row.seconds),
            cell(row.cpu_seconds),
        ]
    };
    Table::new(columns.map(Text), summaries.iter().map(row))
        .beside(Table::new(Ratios::DATA.map(Text), summaries.iter().map(|row| row.ratios.data())))
}
