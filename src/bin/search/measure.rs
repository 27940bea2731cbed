//! Timing a method fairly: warm-up, repeats, a pool of its own, and checks outside the timer.

use anyhow::Result;
use hopsearch::{Algorithm, BoardHeuristic, Notation, Outcome, Solver};
use serde::Serialize;

use crate::exit::{Exit, WrongAnswer};
use crate::input::Task;
use crate::output::record::Record;
use crate::output::table::Column::{Number, Text};
use crate::output::table::{Table, cell};
use crate::output::{SCHEMA, bytes, grouped, seconds, three_digits};
use crate::{allocator, runtime};

/// One way to solve a board. What is `None` is left to the solver.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Method {
    pub algorithm: Option<Algorithm>,
    pub heuristic: Option<BoardHeuristic>,
    pub threads: usize,
}

impl Method {
    /// `solver`, held to this method.
    pub fn configure(self, mut solver: Solver) -> Solver {
        if let Some(algorithm) = self.algorithm {
            solver = solver.algorithm(algorithm);
        }
        if let Some(heuristic) = self.heuristic {
            solver = solver.heuristic(heuristic);
        }
        solver
    }
}

#[derive(Clone, Copy)]
pub struct Repeats {
    pub warmup: usize,
    pub runs: usize,
}

impl Repeats {
    /// Repeats `run`, which gives its result, its seconds and whether a limit stopped it. A stopped
    /// run ends the series, since repeats would only stop again. Returns the last result.
    pub fn time<T>(self, mut run: impl FnMut() -> Result<(T, f64, bool)>) -> Result<(T, Timing)> {
        let mut times = Vec::new();
        loop {
            let (result, time, is_stopped) = run()?;
            times.push(time);
            if is_stopped {
                return Ok((result, Timing::of(vec![time])));
            } else if times.len() >= self.warmup + self.runs {
                return Ok((result, Timing::of(times.split_off(self.warmup))));
            }
        }
    }
}

#[derive(Clone, Copy, Serialize)]
pub struct Timing {
    #[serde(skip)]
    pub median: f64,
    pub seconds_min: f64,
    pub seconds_max: f64,
    pub runs: usize,
}

impl Timing {
    /// `times` is not empty.
    fn of(mut times: Vec<f64>) -> Self {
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
pub struct Measurement {
    #[serde(flatten)]
    pub record: Record,
    #[serde(flatten)]
    pub timing: Timing,
    /// Its time over the best time on this board. A stopped run has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<f64>,
    #[serde(skip)]
    pub exit: Exit,
}

/// Memory is each run's own, and every path is replayed after its timer has stopped.
pub fn measure(
    solver: &Solver,
    task: &Task,
    method: Method,
    repeats: Repeats,
    notation: Notation,
) -> Result<Measurement> {
    let (solver, pool) = (method.configure(solver.clone()), runtime::pool(method.threads)?);
    allocator::release_free_memory();
    let mut longest_setup = 0.0f64;
    let ((mut record, exit), timing) = repeats.time(|| {
        let solution = pool.install(|| solver.solve(&task.start, &task.goal))?;
        let record = Record::new(task, &solution, notation)?;
        longest_setup = longest_setup.max(record.setup_seconds);
        let (time, is_stopped) =
            (record.seconds, matches!(solution.outcome, Outcome::Stopped { .. }));
        Ok(((record, Exit::from_outcome(&solution.outcome)), time, is_stopped))
    })?;
    (record.seconds, record.setup_seconds) = (timing.median, longest_setup);
    Ok(Measurement { record, timing, ratio: None, exit })
}

/// Ranks one board's measurements against the fastest that finished. Fails if any two disagree.
pub fn rank(measurements: &mut [Measurement]) -> Result<()> {
    let records = || measurements.iter().map(|measurement| &measurement.record);
    let finished = || records().filter(|record| record.lower_bound.is_none());
    if let Some(first) = finished().next()
        && let Some(other) =
            records().find(|other| contradicts(other.length, other.lower_bound, first.length))
    {
        return Err(WrongAnswer(format!(
            "{} and {} disagree on {}",
            first.method(),
            other.method(),
            first.start
        ))
        .into());
    }
    // A board that a rule proves unsolvable is not searched, and has no times to rank.
    let best = finished().map(|record| record.seconds).reduce(f64::min).filter(|&best| best > 0.0);
    for measurement in
        measurements.iter_mut().filter(|measurement| measurement.record.lower_bound.is_none())
    {
        measurement.ratio = best.map(|best| measurement.record.seconds / best);
    }
    Ok(())
}

/// Whether a run that found `length`, or stopped at `lower_bound`, rules out `answer`.
fn contradicts(length: Option<usize>, lower_bound: Option<usize>, answer: Option<usize>) -> bool {
    lower_bound.map_or(length != answer, |bound| answer.is_some_and(|answer| answer < bound))
}

/// One board's measurements, for people.
pub fn summary(measurements: &[Measurement]) -> Table {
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
    let row = |Measurement { record, timing, ratio, .. }: &Measurement| {
        [
            record.method(),
            record.threads.to_string(),
            record.status.into(),
            record.lower_bound.map_or_else(|| cell(record.length), |bound| format!("≥{bound}")),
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
pub fn data<'a>(measurements: impl IntoIterator<Item = &'a Measurement>) -> Table {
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
            record.algo.into(),
            cell(record.heuristic),
            record.threads.to_string(),
            record.status.into(),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_different_length_or_a_higher_bound_is_a_disagreement() {
        assert!(!contradicts(Some(5), None, Some(5)));
        assert!(contradicts(Some(7), None, Some(5)));
        assert!(contradicts(None, None, Some(5)));
        assert!(contradicts(None, Some(6), Some(5)));
        assert!(!contradicts(None, Some(5), Some(5)));
        assert!(!contradicts(None, Some(9), None));
    }

    #[test]
    fn warm_up_is_left_out_of_the_median() -> Result<()> {
        let mut times = [9.0, 4.0, 1.0, 2.0, 3.0].into_iter();
        let ((), timing) =
            Repeats { warmup: 1, runs: 4 }.time(|| Ok(((), times.next().unwrap(), false)))?;
        assert_eq!(
            (timing.median, timing.seconds_min, timing.seconds_max, timing.runs),
            (2.5, 1.0, 4.0, 4)
        );
        Ok(())
    }
}
