//! A method's timed runs on one board.

use serde::Serialize;

use super::ratios::{Ratios, RunCost, excess};
use super::schema::SCHEMA;
use super::search::{Record, Status};
use super::table::Column::{Number, Text};
use super::table::{Table, cell};
use crate::base::words::{bytes, grouped, seconds, three_digits};

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Timing {
    #[serde(skip)]
    pub median: f64,
    pub seconds_min: f64,
    pub seconds_max: f64,
    pub runs: usize,
}

impl Timing {
    /// `times` is not empty.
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

    /// Half the range, as a share of the median.
    pub fn spread(self) -> Option<String> {
        let half_range = (self.seconds_max - self.seconds_min) / 2.0;
        (self.runs > 1 && self.median > 0.0)
            .then(|| format!("±{:.0}%", 100.0 * half_range / self.median))
    }
}

/// A method's result on one board. `record.seconds` is the median.
#[derive(Serialize)]
pub(crate) struct Measurement {
    #[serde(flatten)]
    pub record: Record,
    #[serde(flatten)]
    pub timing: Timing,
    /// Its time over the best time on this board. A run that is stopped or only feasible has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<f64>,
    /// The median over the runs, of all threads together.
    pub cpu_seconds: Option<f64>,
    #[serde(flatten)]
    pub known: Known,
    /// For a feasible path: its length over the shortest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub over_shortest: Option<f64>,
    #[serde(flatten)]
    pub ratios: Ratios,
    /// Its place among the methods of the comparison.
    #[serde(skip)]
    pub method: usize,
}

/// What is known of a board beside one method's result.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Known {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The input's length, where -1 is no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<i64>,
    /// As some method proved it, or else as expected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<usize>,
}

impl Measurement {
    pub fn new(record: Record, timing: Timing, cpu_seconds: Option<f64>) -> Self {
        let (known, ratios) = Default::default();
        Self {
            record,
            timing,
            ratio: None,
            cpu_seconds,
            known,
            over_shortest: None,
            ratios,
            method: 0,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.record.status != Status::Stopped
    }

    pub fn cost(&self) -> RunCost {
        let Timing { median, seconds_min, seconds_max, .. } = self.timing;
        RunCost { expanded: self.record.expanded as f64, seconds: median, seconds_min, seconds_max }
    }
}

/// One board's measurements, for people.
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
            cell(
                record
                    .length
                    .map(|length| length.to_string())
                    .or(record.lower_bound.map(|bound| format!("≥{bound}"))),
            ),
            grouped(record.expanded),
            grouped(record.generated),
            grouped(record.stored),
            bytes(record.peak_bytes),
            seconds(record.seconds),
            cell(timing.spread()),
            cell(ratio.map(|ratio| three_digits(ratio) + "x")),
        ]
    };
    let has_threads = measurements.iter().any(|row| row.record.threads > 1);
    let more = |row: &Measurement| {
        [excess(row.over_shortest), cell(row.cpu_seconds.filter(|_| has_threads).map(seconds))]
    };
    let more =
        Table::new([Number("over shortest"), Number("CPU time")], measurements.iter().map(more))
            .beside(Table::new(Ratios::SHOWN, measurements.iter().map(|row| row.ratios.shown())));
    Table::new(columns, measurements.iter().map(row)).beside(more.compact())
}

/// Measurements in plain numbers, for spreadsheets. Its columns are kept for good.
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

/// The further columns of [`data`], which come after any that a file adds to those.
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
                    .map(|moves| if moves < 0 { "unsolvable".into() } else { moves.to_string() }),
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
    Table::new(columns.map(Text), measurements.clone().map(row))
        .beside(Table::new(Ratios::DATA.map(Text), measurements.map(|row| row.ratios.data())))
}
