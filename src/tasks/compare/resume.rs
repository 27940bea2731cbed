//! The rows that an earlier attempt at an experiment has saved, so that a comparison can skip their runs.

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;

use super::methods::CompareOptions;
use super::saved::{SavedRow, read_rows};
use crate::base::amount::Amount;
use crate::base::error::Error;
use crate::engine::Limits;
use crate::platform::threads::lock;
use crate::records::measurement::{Measurement, Timing};
use crate::records::run::{MethodName, RunFigures};
use crate::records::schema::BUILD;
use crate::records::search::Record;
use crate::solver::{Algorithm, AnyInstance, Notation, SearchResult};
use crate::text::escape;
use crate::text::lines::Lines;

/// The columns that identify an instance.
const KEY: [&str; 4] = ["puzzle", "start", "goal", "id"];

/// What the tables and checks of a comparison need of a saved row.
struct Kept {
    asked: MethodName,
    figures: RunFigures,
    algorithm: Algorithm,
    threads: usize,
    lower_bound: Option<f64>,
    stored: usize,
    peak_bytes: usize,
    runs: usize,
    reason: String,
}

#[derive(Default)]
pub(crate) struct KeptRuns {
    by_instance: Mutex<HashMap<[String; 4], VecDeque<Kept>>>,
    pub count: usize,
    /// The first build that made some row and is not this one.
    pub other_build: Option<String>,
}

impl KeptRuns {
    /// Fails if a row was made under other `options` or `limits`.
    pub fn read(lines: Lines, options: &CompareOptions, limits: &Limits) -> Result<Self, Error> {
        let (mut by_instance, mut kept) = (HashMap::<_, VecDeque<_>>::new(), Self::default());
        read_rows(lines, &["options", "version"], |row| {
            let run = Kept::of(row)?;
            let (old, new) =
                (row.text("options"), options.describe(limits, run.asked.algo.parse().ok()));
            if old != as_saved(&new) {
                return Err(Error::input(format!(
                    "this run was made with `{old}`, and a new one would have `{new}`; give the same limits and options, or another file"
                )));
            } else if row.text("version") != BUILD {
                kept.other_build.get_or_insert_with(|| row.text("version").into());
            }
            let key = KEY.map(|column| row.text(column).into_owned());
            let bytes = 4 * size_of::<Kept>() + key.iter().map(String::len).sum::<usize>();
            by_instance.entry(key).or_default().push_back(run);
            kept.count += 1;
            Ok(bytes)
        })?;
        Ok(Self { by_instance: by_instance.into(), ..kept })
    }

    /// The saved run of the method `asked` on `instance`, if there is one that has not been taken. A
    /// heuristic that was left to the solver matches the one that it uses, which `default_heuristic` gives.
    pub(super) fn take(
        &self,
        instance: &dyn AnyInstance,
        id: Option<&str>,
        asked: MethodName,
        default_heuristic: impl FnOnce() -> Option<&'static str>,
    ) -> Option<Measurement> {
        if self.count == 0 {
            return None;
        }
        let key = [
            instance.puzzle_name(),
            &instance.start().to_string(),
            &instance.goal_text(),
            id.unwrap_or_default(),
        ]
        .map(as_saved);
        let settled = MethodName { heuristic: asked.heuristic.or_else(default_heuristic), ..asked };
        let is_same = |run: &Kept| {
            run.asked == asked
                || asked.algo != MethodName::AUTO
                    && MethodName { heuristic: run.figures.heuristic, ..run.asked } == settled
        };
        let mut by_instance = lock(&self.by_instance);
        let runs = by_instance.get_mut(&key)?;
        Kept { asked, ..runs.remove(runs.iter().position(is_same)?)? }.restore(instance)
    }
}

/// `text` as it reads back from a cell.
fn as_saved(text: &str) -> String {
    escape::from_csv(escape::csv(text).trim()).into()
}

impl Kept {
    fn of(row: &SavedRow) -> Result<Self, Error> {
        let whole = |column| row.whole(column)?.ok_or_else(|| row.refuse(column, "no number"));
        let figures = RunFigures { heuristic: row.name("heuristic")?, ..row.figures()? };
        Ok(Self {
            asked: row.method()?,
            figures,
            algorithm: row.text("algo").parse()?,
            threads: whole("threads")?,
            lower_bound: row.number("lower_bound")?,
            stored: whole("stored")?,
            peak_bytes: whole("peak_bytes")?,
            runs: whole("runs")?,
            reason: row.text("reason").into(),
        })
    }

    fn restore(self, instance: &dyn AnyInstance) -> Option<Measurement> {
        let Self { asked, figures, .. } = self;
        let (cost, count) =
            (figures.cost()?, |count: Option<f64>| count.unwrap_or_default() as u64);
        let record = Record {
            status: figures.status,
            algo: self.algorithm,
            heuristic: figures.heuristic,
            weight: asked.weight,
            width: asked.width,
            pruning: asked.pruning,
            threads: self.threads,
            length: figures.length,
            cost: figures.path_cost.map(Amount),
            reason: Some(self.reason).filter(|reason| !reason.is_empty()),
            lower_bound: self.lower_bound.map(Amount),
            expanded: count(figures.expanded),
            generated: count(figures.generated),
            stored: self.stored as u64,
            peak_frontier: count(figures.peak_frontier),
            peak_bytes: self.peak_bytes as u64,
            seconds: cost.seconds,
            setup_seconds: figures.setup_seconds.unwrap_or_default(),
            ..Record::new(instance, SearchResult::unreachable(), Notation::Tile).ok()?
        };
        let timing = Timing {
            median: cost.seconds,
            seconds_min: cost.seconds_min,
            seconds_max: cost.seconds_max,
            runs: self.runs,
        };
        let must_expand = figures.must_expand.map(|bound| bound as u64);
        Some(Measurement {
            asked,
            must_expand,
            was_kept: true,
            ..Measurement::new(record, timing, figures.cpu_seconds)
        })
    }
}
