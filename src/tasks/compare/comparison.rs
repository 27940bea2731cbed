//! Runs a comparison. It times each *method* (an algorithm with its heuristic, settings and thread count) on
//! each problem. It checks the results against each other and against the length that the input expects, and
//! compares them with a *baseline* of earlier runs, if there is one.

use super::baseline::Baseline;
use super::methods::CompareOptions;
use super::rank::{bounds, rank};
use super::results::ResultTable;
use crate::base::amount::Amount;
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::base::words::{counted, quote};
use crate::records::measurement::{Known, Measurement};
use crate::records::ratios::ratio;
use crate::records::search::{Record, Status};
use crate::solver::{Algorithm, AnyInstance, Choice, HeuristicChoice, Solver, must_expand};
use crate::tasks::compare::rank::disagreement;
use crate::tasks::failure::Failure;
use crate::tasks::measure::{Method, measure};
use crate::text::read_options::{Expected, Tag};

/// A comparison in progress. It keeps the figures of each run, but not the paths.
pub(crate) struct Comparison<'a> {
    solver: &'a Solver,
    options: &'a CompareOptions,
    methods: Vec<Method>,
    pub baseline: Option<Baseline>,
    pub results: ResultTable,
}

/// The results of all the methods on one instance.
pub(crate) struct Compared {
    /// A row for each method, or for those that ran before the solver was cancelled.
    pub rows: Vec<Measurement>,
    /// A sentence that says how the results contradict the expected length, if they do.
    pub mismatch: Option<String>,
}

impl Compared {
    /// The rows, except that of a run which was cancelled.
    pub fn whole_rows(&self) -> impl Iterator<Item = &Measurement> + Clone {
        self.rows.iter().filter(|row| row.record.stop != Some(Stop::Cancelled))
    }
}

/// Counts the instances whose expected length was confirmed, contradicted or left open.
#[derive(Default)]
pub(crate) struct Checks {
    confirmed: usize,
    pub differing: usize,
    /// The number of instances for which no method proved the length or ruled out the expected one.
    open: usize,
}

impl Checks {
    pub fn add(&mut self, Compared { rows, mismatch }: &Compared) {
        let is_proved =
            rows.iter().any(|row| matches!(row.record.status, Status::Solved | Status::Unsolvable));
        if rows.iter().any(|row| row.known.expected.is_some()) {
            *match (mismatch, is_proved) {
                (Some(_), _) => &mut self.differing,
                (None, true) => &mut self.confirmed,
                (None, false) => &mut self.open,
            } += 1;
        }
    }

    /// Reports the counts in a sentence. Returns `None` if no instance had an expected length.
    pub fn sentence(&self) -> Option<String> {
        let counts =
            [(self.confirmed, "confirmed"), (self.differing, "wrong"), (self.open, "not proved")];
        let parts: Vec<String> = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!("{count} {word}"))
            .collect();
        (!parts.is_empty()).then(|| format!("Expected lengths: {}.", parts.join(", ")))
    }
}

impl<'a> Comparison<'a> {
    pub fn new(solver: &'a Solver, options: &'a CompareOptions) -> Result<Self, Error> {
        let methods = options.methods("")?;
        Ok(Self { solver, options, results: ResultTable::new(&methods), methods, baseline: None })
    }

    /// Measures every method on `instance`. If that is cancelled halfway, the instance is left out
    /// of `results`.
    pub fn add(&mut self, instance: &dyn AnyInstance, tag: Tag) -> Result<Compared, Failure> {
        let mut rows = self.measure_all(instance)?;
        rank(&mut rows)?;
        self.check_promises(&rows)?;
        let expected = if instance.has_costs() { tag.expected_cost } else { tag.expected };
        let mismatch = expected.and_then(|expected| mismatch(&rows, &tag, expected));
        let proved =
            rows.iter().map(|row| &row.record).find(|record| record.status == Status::Solved);
        let trusted = expected
            .map(|expected| expected.cost)
            .filter(|cost| cost.is_finite() && mismatch.is_none());
        let known = Known {
            id: tag.id,
            expected: expected.map(Expected::as_number),
            shortest: proved
                .and_then(|record| record.length)
                .or(trusted.filter(|_| !instance.has_costs()).map(|moves| moves as usize)),
            least_cost: proved.and_then(|record| Some(record.cost?.0)).or(trusted),
        };
        self.set_speedups(&mut rows);
        if self.options.has_bound {
            self.set_bounds(instance, &mut rows)?;
        }
        let mut old_costs = Vec::new();
        for row in &mut rows {
            row.known = known.clone();
            let cost = row.record.cost.filter(|_| row.record.status == Status::Feasible);
            row.over_shortest =
                cost.zip(known.least_cost).and_then(|(cost, least)| ratio(cost.0, least));
            let old = self
                .baseline
                .as_mut()
                .and_then(|baseline| baseline.take(&row.record))
                .filter(|_| row.is_finished());
            old.into_iter().for_each(|old| row.ratios.set_baseline(old, row.cost()));
            old_costs.push(old);
        }
        if self.solver.check_cancelled().is_ok() {
            self.results.push(&known, rows.iter().zip(old_costs));
        }
        Ok(Compared { rows, mismatch })
    }

    fn measure_all(&self, instance: &dyn AnyInstance) -> Result<Vec<Measurement>, Failure> {
        let CompareOptions { repeats, notation, ref algorithms, .. } = *self.options;
        instance.check_notation(notation)?;
        // Find the methods that do not apply before timing anything. Such a method is an error only
        // if the user asked for it, or if no method applies.
        let (mut able, mut refusal) = (Vec::new(), None);
        for (place, &method) in self.methods.iter().enumerate() {
            let is_wanted =
                |algorithm: Algorithm| !algorithms.is_empty() || instance.is_usual(algorithm);
            match instance.check_supported(&self.solver.choosing(method.choice)) {
                _ if !method.choice.algorithm.is_none_or(is_wanted) => {}
                Ok(()) => able.push((place, method)),
                Err(error)
                    if algorithms.is_empty()
                        && method.choice.built_in_heuristic().is_none()
                        && !method.choice.tuning.is_stepwise() =>
                {
                    refusal = Some(error)
                }
                Err(error) => return Err(error.into()),
            }
        }
        refusal.filter(|_| able.is_empty()).map_or(Ok(()), Err)?;
        let mut rows = Vec::new();
        for (place, method) in able {
            rows.push(Measurement {
                method: place,
                ..measure(self.solver, instance, method, repeats, notation)?
            });
            if self.solver.check_cancelled().is_err() {
                break;
            }
        }
        Ok(rows)
    }

    /// Fails if an exact search with a heuristic that was called admissible is beaten by another run.
    fn check_promises(&self, rows: &[Measurement]) -> Result<(), Failure> {
        let is_promised = |row: &&Measurement| {
            let choice = self.methods[row.method].choice;
            choice.is_exact() && choice.custom_heuristic().is_some()
        };
        for Measurement { record, .. } in rows.iter().filter(is_promised) {
            let beats = |other: &&Measurement| {
                other.record.cost.zip(record.cost).is_some_and(|(other, own)| other.is_below(own))
            };
            if let Some(better) = rows.iter().find(beats) {
                return Err(disagreement(record, &better.record));
            }
        }
        Ok(())
    }

    /// Works out the must-expand bound once for each heuristic.
    fn set_bounds(
        &self,
        instance: &dyn AnyInstance,
        rows: &mut [Measurement],
    ) -> Result<(), Error> {
        let mut bounds: Vec<(HeuristicChoice, Option<u64>)> = Vec::new();
        for row in rows {
            let chosen = self.methods[row.method].choice.heuristic;
            let Some(heuristic) = chosen.or(row.record.heuristic.map(HeuristicChoice::BuiltIn))
            else {
                continue;
            };
            let bound = match bounds.iter().find(|known| known.0 == heuristic) {
                Some(&(_, bound)) => bound,
                None => {
                    let solver = self.solver.choosing(Choice {
                        algorithm: Some(Algorithm::Nbs),
                        heuristic: Some(heuristic),
                        ..Choice::default()
                    });
                    let refusal = |error| {
                        Error::unsupported(format!(
                            "the bound is that of searches such as `nbs`, and {error}"
                        ))
                    };
                    must_expand(&*instance.job(&solver)?).map_err(refusal)?
                }
            };
            bounds.push((heuristic, bound));
            row.must_expand = bound;
            row.over_bound = bound
                .filter(|_| row.is_finished())
                .and_then(|bound| ratio(row.record.expanded as f64, bound as f64));
        }
        Ok(())
    }

    fn set_speedups(&self, rows: &mut [Measurement]) {
        for at in 0..rows.len() {
            let method = self.methods[rows[at].method];
            let is_alone =
                |row: &&Measurement| self.methods[row.method] == Method { threads: 1, ..method };
            let alone = rows
                .iter()
                .find(is_alone)
                .filter(|alone| alone.is_finished() && rows[at].is_finished());
            if let Some(seconds) = alone.map(|alone| alone.record.seconds) {
                rows[at].ratios.set_speedup(seconds, rows[at].record.seconds, method.threads);
            }
        }
    }
}

/// Describes the first result that rules out the `expected` cost, if any does.
fn mismatch(rows: &[Measurement], tag: &Tag, expected: Expected) -> Option<String> {
    let (least, most) = expected.range().into_inner();
    let rules_out = |record: &&Record| bounds(record)[0].0 > most || bounds(record)[1].0 < least;
    let record = rows.iter().map(|row| &row.record).find(rules_out)?;
    let [bound, cost] = bounds(record);
    let wanted = match Amount(expected.cost) {
        Amount(f64::INFINITY) => "no solution".into(),
        cost if record.has_costs || cost.0.fract() > 0.0 => format!("a cost of {cost}"),
        moves => counted(moves, "move"),
    };
    let found = match record.status {
        Status::Unsolvable => "it is unsolvable".into(),
        Status::Solved if record.has_costs => format!("its cheapest solution costs {cost}"),
        Status::Solved => format!("its shortest solution has {cost}"),
        _ if cost.0 < least => format!("it has a solution of {cost}"),
        _ => format!("it needs at least {bound}"),
    };
    let board = tag.id.as_deref().map_or_else(|| record.start.clone(), quote);
    Some(format!("board {board}: expected {wanted}, but {found}"))
}
