//! A method's timed runs on one board.

use serde::Serialize;

use super::schema::SCHEMA;
use super::search::Record;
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
}

/// One board's measurements, for people.
pub(crate) fn summary(measurements: &[Measurement]) -> Table {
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
        Number("vs best"),
    ];
    let row = |Measurement { record, timing, ratio }: &Measurement| {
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
    Table::new(columns, measurements.iter().map(row))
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
    let row = |Measurement { record, timing, ratio }: &Measurement| {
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
