//! The means and totals of one *method* (an algorithm with its heuristic, settings and thread count) over a
//! set of problems. It also builds the tables of such summaries, for people and for spreadsheets.

use serde::Serialize;

use super::ratios::{Ratios, excess, times};
use super::run::MethodName;
use super::schema::SCHEMA;
use super::table::Column::{Number, Text};
use super::table::{Table, cell};
use crate::base::words::{grouped, seconds};

/// One method's means and totals. Unless a field says otherwise, they are taken over the instances that
/// every method searched and finished. `boards` is the number of those.
#[derive(Serialize)]
pub(crate) struct Summary {
    #[serde(flatten)]
    /// A heuristic that was left to the solver is given only if it was the same on every instance.
    pub method: MethodName,
    /// The shortest solution length of these instances, in a summary that is grouped by length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<usize>,
    pub boards: usize,
    /// How many of the `tried` instances this method finished without reaching a limit.
    pub finished: usize,
    pub tried: usize,
    /// How many of those a rule proved unsolvable. No mean includes them.
    pub unsearched: usize,
    /// How many of the finished instances have a path that is not proved shortest.
    pub feasible: usize,
    pub mean_length: Option<f64>,
    pub mean_cost: Option<f64>,
    pub mean_peak_frontier: Option<f64>,
    /// The total cost of this method's paths divided by the total least cost, over the
    /// instances where that is known. It is given only if some path is not proved shortest.
    pub over_shortest: Option<f64>,
    pub mean_expanded: Option<f64>,
    pub median_expanded: Option<f64>,
    pub geomean_expanded: Option<f64>,
    pub geomean_seconds: Option<f64>,
    /// The means over all the instances that this method searched and finished.
    pub own_mean_length: Option<f64>,
    pub own_mean_expanded: Option<f64>,
    pub own_mean_seconds: Option<f64>,
    /// The time outside the searches, such as for building tables, over all the instances.
    pub setup_seconds: Option<f64>,
    pub mean_generated: Option<f64>,
    /// The mean must-expand bound, and the total expansions divided by the total bound, over the
    /// instances where that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_must_expand: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub over_bound: Option<f64>,
    /// The mean effective branching factor, b*.
    pub branching_factor: Option<f64>,
    /// The total time over the instances.
    pub seconds: Option<f64>,
    pub cpu_seconds: Option<f64>,
    #[serde(flatten)]
    pub ratios: Ratios,
}

/// A table of summaries, formatted for people to read. Empty columns are left out.
pub(crate) fn shown(summaries: &[Summary]) -> Table {
    let columns = [
        Number("finished"),
        Number("feasible"),
        Number("boards"),
        Number("mean moves"),
        Number("mean cost"),
        Number("over shortest"),
        Number("mean expanded"),
        Number("must expand"),
        Number("over bound"),
        Number("mean generated"),
        Number("b*"),
        Number("total time"),
        Number("CPU time"),
    ];
    let has_costs = summaries.iter().any(|row| row.mean_cost != row.mean_length);
    let has_threads = summaries.iter().any(|row| row.method.threads > 1);
    let row = |row: &Summary| {
        [
            format!("{}/{}", row.finished, row.tried),
            cell((row.feasible > 0).then_some(row.feasible)),
            row.boards.to_string(),
            cell(row.mean_length.map(|mean| format!("{mean:.2}"))),
            cell(row.mean_cost.filter(|_| has_costs).map(|mean| format!("{mean:.2}"))),
            excess(row.over_shortest),
            count(row.mean_expanded),
            count(row.mean_must_expand),
            times(row.over_bound),
            count(row.mean_generated),
            cell(row.branching_factor.map(|factor| format!("{factor:.2}"))),
            cell(row.seconds.map(seconds)),
            cell(row.cpu_seconds.filter(|_| has_threads).map(seconds)),
        ]
    };
    names(summaries)
        .beside(Table::new(columns, summaries.iter().map(row)))
        .beside(Table::new(Ratios::SHOWN, summaries.iter().map(|row| row.ratios.shown())))
        .compact()
}

/// The figures that a few hard instances sway less than they do a mean, and the size of the frontier.
pub(crate) fn typical(summaries: &[Summary]) -> Table {
    let columns =
        ["median expanded", "geomean expanded", "geomean time", "mean peak frontier"].map(Number);
    let row = |row: &Summary| {
        [
            count(row.median_expanded),
            count(row.geomean_expanded),
            cell(row.geomean_seconds.map(seconds)),
            count(row.mean_peak_frontier),
        ]
    };
    names(summaries).beside(Table::new(columns, summaries.iter().map(row))).compact()
}

/// Each method's means over the instances that it finished itself.
pub(crate) fn own_means(summaries: &[Summary]) -> Table {
    let columns =
        ["own boards", "own mean moves", "own mean expanded", "own mean time"].map(Number);
    let row = |row: &Summary| {
        [
            row.finished.saturating_sub(row.unsearched).to_string(),
            cell(row.own_mean_length.map(|mean| format!("{mean:.2}"))),
            count(row.own_mean_expanded),
            cell(row.own_mean_seconds.map(seconds)),
        ]
    };
    names(summaries).beside(Table::new(columns, summaries.iter().map(row))).compact()
}

fn names(summaries: &[Summary]) -> Table {
    let has_threads = summaries.iter().any(|row| row.method.threads > 1);
    let row = |Summary { method, shortest, .. }: &Summary| {
        [
            cell(*shortest),
            method.text(),
            cell(method.pruning),
            cell(has_threads.then_some(method.threads)),
        ]
    };
    Table::new(
        [Number("shortest"), Text("algorithm"), Text("pruning"), Number("threads")],
        summaries.iter().map(row),
    )
}

/// Formats the mean of some counts.
pub(crate) fn count(mean: Option<f64>) -> String {
    cell(mean.map(|mean| if mean < 100.0 { format!("{mean:.1}") } else { grouped(mean.round()) }))
}

/// A table of summaries in plain numbers, for spreadsheets. Its columns must stay stable.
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
    let later_columns = [
        "mean_cost",
        "mean_peak_frontier",
        "mean_must_expand",
        "over_bound",
        "median_expanded",
        "geomean_expanded",
        "geomean_seconds",
        "own_mean_length",
        "own_mean_expanded",
        "own_mean_seconds",
        "setup_seconds",
        "serial_fraction",
        "unsearched",
        "pruning",
        "variant",
    ];
    let later_cells = |row: &Summary| {
        [
            cell(row.mean_cost),
            cell(row.mean_peak_frontier),
            cell(row.mean_must_expand),
            cell(row.over_bound),
            cell(row.median_expanded),
            cell(row.geomean_expanded),
            cell(row.geomean_seconds),
            cell(row.own_mean_length),
            cell(row.own_mean_expanded),
            cell(row.own_mean_seconds),
            cell(row.setup_seconds),
            cell(row.ratios.serial_fraction),
            row.unsearched.to_string(),
            cell(row.method.pruning),
            cell(row.method.variant),
        ]
    };
    Table::new(columns.map(Text), summaries.iter().map(row))
        .beside(Table::new(Ratios::DATA.map(Text), summaries.iter().map(|row| row.ratios.data())))
        .beside(Table::new(later_columns.map(Text), summaries.iter().map(later_cells)))
}
