//! The result of timing one *method* (an algorithm with its heuristic, settings and thread count) several
//! times on one problem: the median time, its spread, and the search's counters. It also builds the tables of
//! such results, for people and for spreadsheets.

use serde::Serialize;

use super::ratios::{Ratios, RunCost, excess, times};
use super::run::{MethodName, RunFigures};
use super::schema::BUILD;
use super::schema::SCHEMA;
use super::search::{Record, Status};
use super::table::Column::{Number, Text};
use super::table::{Table, cell};
use crate::base::amount::Amount;
use crate::base::words::{bytes, grouped, seconds};
use serde::Serializer;

/// A set-up of this length is shown. It is nearly always the building of tables.
pub(crate) const NOTABLE_SETUP_SECONDS: f64 = 0.05;

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Timing {
    #[serde(skip)]
    pub median: f64,
    pub seconds_min: f64,
    pub seconds_max: f64,
    pub runs: usize,
}

impl Timing {
    /// Summarises `times`, which must not be empty.
    pub fn of(mut times: Vec<f64>) -> Self {
        times.sort_by(f64::total_cmp);
        let runs = times.len();
        Self {
            median: times[(runs - 1) / 2].midpoint(times[runs / 2]),
            seconds_min: times[0],
            seconds_max: times[runs - 1],
            runs,
        }
    }

    /// Half the range of the times, as a percentage of their median, such as `±3%`.
    pub fn spread(self) -> Option<String> {
        let half_range = (self.seconds_max - self.seconds_min) / 2.0;
        (self.runs > 1 && self.median > 0.0)
            .then(|| format!("±{:.0}%", 100.0 * half_range / self.median))
    }
}

/// A method's result on one instance. `record.seconds` is the median time of its runs.
#[derive(Serialize)]
pub(crate) struct Measurement {
    #[serde(flatten)]
    pub record: Record,
    #[serde(flatten)]
    pub timing: Timing,
    /// This method's time divided by the best time on this instance. It is `None` if the run was
    /// stopped, or its path is not proved shortest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<f64>,
    /// The processor time of all threads together, as the median over the runs.
    pub cpu_seconds: Option<f64>,
    #[serde(flatten)]
    pub known: Known,
    /// The path's cost divided by the least cost, if the path is not proved cheapest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub over_shortest: Option<f64>,
    /// The fewest expansions that a search from both ends could need with this heuristic, and this
    /// run's expansions divided by that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub must_expand: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub over_bound: Option<f64>,
    #[serde(flatten)]
    pub ratios: Ratios,
    /// The method as it was asked for. The record says what the solver made of that.
    #[serde(flatten, serialize_with = "as_asked")]
    pub asked: MethodName,
    /// The build that made the run, and the limits and options that affect it.
    pub version: &'static str,
    pub options: String,
    /// Whether an earlier attempt at the experiment made it.
    #[serde(skip)]
    pub was_kept: bool,
    /// The cost of the same run in the baseline.
    #[serde(skip)]
    pub baseline: Option<RunCost>,
}

/// The fields that `auto`, or a heuristic that was left to the solver, would otherwise hide.
fn as_asked<S: Serializer>(asked: &MethodName, out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Fields {
        asked_algo: &'static str,
        asked_heuristic: Option<&'static str>,
        asked_threads: usize,
    }
    Fields {
        asked_algo: asked.algo,
        asked_heuristic: asked.heuristic,
        asked_threads: asked.threads,
    }
    .serialize(out)
}

/// What is known about an instance, apart from any one method's result.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Known {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The cost that the input file gives, where -1 means that there is no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Amount>,
    /// The shortest length that some method proved, or else the expected length if no result
    /// contradicts it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<usize>,
    /// The cost of that solution.
    #[serde(skip)]
    pub least_cost: Option<f64>,
}

impl Measurement {
    pub fn new(record: Record, timing: Timing, cpu_seconds: Option<f64>) -> Self {
        let (known, ratios, asked) = Default::default();
        Self {
            record,
            timing,
            ratio: None,
            cpu_seconds,
            known,
            over_shortest: None,
            must_expand: None,
            over_bound: None,
            ratios,
            asked,
            version: BUILD,
            options: String::new(),
            was_kept: false,
            baseline: None,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.record.status != Status::Stopped
    }

    pub fn figures(&self) -> RunFigures {
        let Self { record, timing, .. } = self;
        RunFigures {
            status: record.status,
            heuristic: record.heuristic,
            length: record.length,
            path_cost: record.cost.map(|cost| cost.0),
            expanded: Some(record.expanded as f64),
            generated: Some(record.generated as f64),
            peak_frontier: Some(record.peak_frontier as f64),
            must_expand: self.must_expand.map(|bound| bound as f64),
            seconds: Some(timing.median),
            seconds_range: Some([timing.seconds_min, timing.seconds_max]),
            setup_seconds: Some(record.setup_seconds),
            cpu_seconds: self.cpu_seconds,
            baseline: self.baseline,
        }
    }

    pub fn cost(&self) -> RunCost {
        let Timing { median, seconds_min, seconds_max, .. } = self.timing;
        RunCost { expanded: self.record.expanded as f64, seconds: median, seconds_min, seconds_max }
    }
}

/// A table of one instance's measurements, formatted for people to read.
pub(crate) fn shown(measurements: &[Measurement]) -> Table {
    let columns = [
        Text("algorithm"),
        Number("threads"),
        Text("status"),
        Number("moves"),
        Number("expanded"),
        Number("generated"),
        Number("stored"),
        Number("memory"),
        Number("time"),
        Number("spread"),
        Number("slowdown"),
    ];
    let row = |Measurement { record, timing, ratio, .. }: &Measurement| {
        [
            record.method(),
            record.threads.to_string(),
            record.status.to_string(),
            cell(record.length.map(|length| length.to_string()).or(
                record.lower_bound.filter(|_| !record.has_costs).map(|bound| format!("≥{bound}")),
            )),
            grouped(record.expanded),
            grouped(record.generated),
            grouped(record.stored),
            bytes(record.peak_bytes),
            seconds(record.seconds),
            cell(timing.spread()),
            times(*ratio),
        ]
    };
    let has_threads = measurements.iter().any(|row| row.record.threads > 1);
    let more = |row: &Measurement| {
        [
            cell(row.must_expand.map(grouped)),
            times(row.over_bound),
            excess(row.over_shortest),
            cell(row.cpu_seconds.filter(|_| has_threads).map(seconds)),
            cell(
                Some(row.record.setup_seconds)
                    .filter(|&setup| setup >= NOTABLE_SETUP_SECONDS)
                    .map(seconds),
            ),
        ]
    };
    let more = Table::new(
        [
            Number("must expand"),
            Number("over bound"),
            Number("over shortest"),
            Number("CPU time"),
            Number("set-up"),
        ],
        measurements.iter().map(more),
    )
    .beside(Table::new(Ratios::SHOWN, measurements.iter().map(|row| row.ratios.shown())));
    let cost = |Measurement { record, .. }: &Measurement| {
        let bound = record.lower_bound.map(|bound| format!("≥{}", bound.grouped()));
        [cell(record.cost.map(Amount::grouped).or(bound).filter(|_| record.has_costs))]
    };
    let costs = Table::new([Number("cost")], measurements.iter().map(cost)).compact();
    let prunings =
        Table::new([Text("pruning")], measurements.iter().map(|row| [cell(row.record.pruning)]));
    Table::new(columns, measurements.iter().map(row))
        .with_after("algorithm", prunings.compact())
        .with_after("moves", costs)
        .beside(more.compact())
}

/// The table of `compare --csv`.
pub(crate) fn all_data<'a>(rows: impl Iterator<Item = &'a Measurement> + Clone) -> Table {
    data(rows.clone()).beside(more_data(rows))
}

/// A table of measurements in plain numbers, for spreadsheets. Its columns must stay stable.
pub(crate) fn data<'a>(measurements: impl IntoIterator<Item = &'a Measurement>) -> Table {
    let columns = [
        "schema",
        "puzzle",
        "start",
        "goal",
        "algo",
        "heuristic",
        "threads",
        "status",
        "length",
        "lower_bound",
        "expanded",
        "generated",
        "stored",
        "peak_bytes",
        "seconds",
        "seconds_min",
        "seconds_max",
        "runs",
        "setup_seconds",
        "ratio",
    ];
    let row = |Measurement { record, timing, ratio, .. }: &Measurement| {
        [
            SCHEMA.to_string(),
            record.puzzle.clone(),
            record.start.clone(),
            record.goal.clone(),
            record.algo.to_string(),
            cell(record.heuristic),
            record.threads.to_string(),
            record.status.to_string(),
            cell(record.length),
            cell(record.lower_bound),
            record.expanded.to_string(),
            record.generated.to_string(),
            record.stored.to_string(),
            record.peak_bytes.to_string(),
            format!("{:.9}", record.seconds),
            format!("{:.9}", timing.seconds_min),
            format!("{:.9}", timing.seconds_max),
            timing.runs.to_string(),
            format!("{:.9}", record.setup_seconds),
            cell(ratio.map(|ratio| format!("{ratio:.3}"))),
        ]
    };
    Table::new(columns.map(Text), measurements.into_iter().map(row))
}

/// More columns for the table of [`data`]. They come last, after any columns that a results file
/// adds to that table.
pub(crate) fn more_data<'a>(measurements: impl Iterator<Item = &'a Measurement> + Clone) -> Table {
    let columns = [
        "id",
        "expected",
        "shortest",
        "over_shortest",
        "weight",
        "width",
        "estimate",
        "peak_frontier",
        "deepest",
        "proof",
        "cpu_seconds",
    ];
    let row = |Measurement { record, known, over_shortest, cpu_seconds, .. }: &Measurement| {
        [
            cell(known.id.as_ref()),
            cell(
                known
                    .expected
                    .map(|cost| if cost.0 < 0.0 { "unsolvable".into() } else { cost.to_string() }),
            ),
            cell(known.shortest),
            cell(*over_shortest),
            cell(record.weight),
            cell(record.width),
            cell(record.estimate),
            record.peak_frontier.to_string(),
            record.deepest.to_string(),
            cell(record.proof),
            cell(cpu_seconds.map(|seconds| format!("{seconds:.9}"))),
        ]
    };
    let later_columns = [
        "cost",
        "meeting",
        "must_expand",
        "over_bound",
        "serial_fraction",
        "pruning",
        "asked_algo",
        "asked_heuristic",
        "asked_threads",
        "reason",
        "version",
        "options",
    ];
    let later_cells = |row: &Measurement| {
        [
            cell(row.record.cost),
            cell(row.record.meeting),
            cell(row.must_expand),
            cell(row.over_bound),
            cell(row.ratios.serial_fraction),
            cell(row.record.pruning),
            row.asked.algo.into(),
            cell(row.asked.heuristic),
            row.asked.threads.to_string(),
            cell(row.record.reason.as_ref()),
            row.version.into(),
            row.options.clone(),
        ]
    };
    Table::new(columns.map(Text), measurements.clone().map(row))
        .beside(Table::new(
            Ratios::DATA.map(Text),
            measurements.clone().map(|row| row.ratios.data()),
        ))
        .beside(Table::new(later_columns.map(Text), measurements.map(later_cells)))
}
