//! Runs a comparison. It times each *method* (an algorithm with its heuristic, settings and thread count) on
//! each problem. It checks the results against each other and against the length that the input expects, and
//! compares them with a *baseline* of earlier runs, if there is one.

use super::baseline::Baseline;
use super::expected::mismatch;
use super::methods::CompareOptions;
use super::rank::rank;
use super::results::ResultTable;
use super::resume::KeptRuns;
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::records::measurement::{Known, Measurement};
use crate::records::ratios::ratio;
use crate::records::run::MethodName;
use crate::records::search::Status;
use crate::solver::{
    Algorithm, AnyInstance, Choice, HeuristicChoice, Setting, Solver, Switch, must_expand,
};
use crate::tasks::compare::rank::disagreement;
use crate::tasks::failure::Failure;
use crate::tasks::measure::{Method, measure};
use crate::text::read_options::{Expected, Tag};

/// The methods of a comparison, ready to run on any number of instances.
pub(crate) struct Comparison<'a> {
    solver: &'a Solver,
    options: &'a CompareOptions,
    methods: Vec<Method>,
    pub baseline: Option<Baseline>,
    /// The runs that need not be made again.
    pub kept: KeptRuns,
    /// It is given each new row as soon as its run ends.
    pub save: Option<SaveRow<'a>>,
}

type SaveRow<'a> = &'a (dyn Fn(&Measurement) -> Result<(), Failure> + Sync);

/// The results of all the methods on one instance.
pub(crate) struct Compared {
    /// A row for each method, or for those that ran before the solver was cancelled.
    pub rows: Vec<Measurement>,
    /// A sentence that says how the results contradict the expected length, if they do.
    pub mismatch: Option<String>,
    was_cancelled: bool,
}

impl Compared {
    /// The rows, except that of a run which was cancelled.
    pub fn whole_rows(&self) -> impl Iterator<Item = &Measurement> + Clone {
        self.rows.iter().filter(|row| row.record.stop != Some(Stop::Cancelled))
    }

    /// Adds the figures to `results`, unless the runs were cancelled halfway.
    pub fn add_to(&self, results: &mut ResultTable) {
        if let Some(first) = self.rows.first().filter(|_| !self.was_cancelled) {
            results.push(&first.known, self.rows.iter().map(|row| (row.asked, row.figures())));
        }
    }
}

impl<'a> Comparison<'a> {
    pub fn new(solver: &'a Solver, options: &'a CompareOptions) -> Result<Self, Error> {
        let methods = options.methods("")?;
        Ok(Self { solver, options, methods, baseline: None, kept: KeptRuns::default(), save: None })
    }

    /// Adds the methods of `more`, for a choice that is not every combination of some lists.
    pub fn add_methods(&mut self, more: &CompareOptions) -> Result<(), Error> {
        more.methods("").map(|methods| self.methods.extend(methods))
    }

    /// Measures every method on `instance`.
    pub fn run(&self, instance: &dyn AnyInstance, tag: &Tag) -> Result<Compared, Failure> {
        let (methods, mut rows) = (self.methods_for(instance)?, Vec::new());
        for &method in &methods {
            let default = || instance.first_stage(&method.solver(self.solver)).ok()?.heuristic;
            let kept = self.kept.take(instance, tag.id.as_deref(), method.name(), default);
            let row = kept.map_or_else(|| self.measure(instance, method, &rows), Ok)?;
            let save = self.save.filter(|_| !row.was_kept);
            rows.push(self.with_baseline(row));
            if self.solver.check_cancelled().is_err() {
                break;
            } else if let Some(save) = save {
                relate(instance, tag, &mut rows)?;
                let last = rows.len() - 1;
                // The fastest time is not known until every method has run.
                rows[last].ratio = rows[last].ratio.filter(|_| last + 1 == methods.len());
                save(&rows[last])?;
            }
        }
        let mismatch = relate(instance, tag, &mut rows)?;
        check_promises(&methods, &rows)?;
        Ok(Compared { rows, mismatch, was_cancelled: self.solver.check_cancelled().is_err() })
    }

    /// The methods that apply to `instance`. One that does not is an error only if the user asked for it,
    /// or if none applies.
    fn methods_for(&self, instance: &dyn AnyInstance) -> Result<Vec<Method>, Error> {
        let CompareOptions { notation, ref algorithms, .. } = *self.options;
        instance.check_notation(notation)?;
        let is_wanted =
            |algorithm: Algorithm| !algorithms.is_empty() || instance.is_usual(algorithm);
        let (mut able, mut refusal) = (Vec::new(), None);
        for &method in
            self.methods.iter().filter(|method| method.choice.algorithm.is_none_or(is_wanted))
        {
            let Choice { tuning, .. } = method.choice;
            let is_optional = algorithms.is_empty()
                && method.choice.built_in_heuristic().is_none()
                && !tuning.is_stepwise()
                && tuning.pruning.is_none();
            match instance.first_stage(&method.solver(self.solver)) {
                Ok(stage) => able.push((method, stage.pruning())),
                Err(error) if is_optional => refusal = Some(error),
                Err(error) => return Err(error),
            }
        }
        refusal.filter(|_| able.is_empty()).map_or(Ok(with_one_pruning(&able)), Err)
    }

    /// Measures one method, after the `earlier` ones.
    fn measure(
        &self,
        instance: &dyn AnyInstance,
        method: Method,
        earlier: &[Measurement],
    ) -> Result<Measurement, Failure> {
        let CompareOptions { repeats, notation, has_bound, .. } = *self.options;
        let mut row = measure(self.solver, instance, method, repeats, notation)?;
        // The processor time is that of the whole process.
        row.cpu_seconds = row.cpu_seconds.filter(|_| self.options.jobs == 1);
        row.options = self.options.describe(&self.solver.limits, method.choice.algorithm);
        let heuristic =
            method.choice.heuristic.or(row.record.heuristic.map(HeuristicChoice::BuiltIn));
        if let Some(heuristic) = heuristic.filter(|_| has_bound) {
            let is_alike = |other: &&Measurement| {
                other.asked.heuristic.or(other.record.heuristic) == Some(heuristic.name())
            };
            row.must_expand = match earlier.iter().find(is_alike) {
                Some(alike) => alike.must_expand,
                None => self.bound(instance, heuristic)?,
            };
        }
        Ok(row)
    }

    fn with_baseline(&self, mut row: Measurement) -> Measurement {
        let Some(baseline) = &self.baseline else { return row };
        let old = baseline.take(&row.record, &self.options.conditions.join(" "));
        row.baseline = old.filter(|_| row.is_finished());
        row
    }

    /// The must-expand bound for `heuristic`.
    fn bound(
        &self,
        instance: &dyn AnyInstance,
        heuristic: HeuristicChoice,
    ) -> Result<Option<u64>, Error> {
        let choice = Choice {
            algorithm: Some(Algorithm::Nbs),
            heuristic: Some(heuristic),
            ..Choice::default()
        };
        let solver = Method { choice, threads: 1 }.solver(self.solver);
        let refusal = |error| {
            Error::unsupported(format!("the bound is that of searches such as `nbs`, and {error}"))
        };
        must_expand(&*instance.job(&solver)?).map_err(refusal)
    }
}

/// Settles the pruning of each IDA* for which the user has not. It is on for all if it would be on for any,
/// since otherwise a change of heuristic would also change the algorithm.
fn with_one_pruning(methods: &[(Method, Option<Switch>)]) -> Vec<Method> {
    let is_open = |method: &Method| {
        method.choice.takes(Setting::Pruning) && method.choice.tuning.pruning.is_none()
    };
    let is_on = methods.iter().any(|(method, usual)| is_open(method) && *usual == Some(Switch::On));
    let settle = |&(mut method, _): &(Method, _)| {
        if is_open(&method) {
            method.choice.tuning.pruning = Some(is_on.into());
        }
        method
    };
    methods.iter().map(settle).collect()
}

/// Fills in the figures that set one row against others, or against what is known of the instance. Returns
/// a sentence if the rows contradict the expected length, and fails if they contradict each other.
pub(crate) fn relate(
    instance: &dyn AnyInstance,
    tag: &Tag,
    rows: &mut [Measurement],
) -> Result<Option<String>, Failure> {
    rank(rows)?;
    let expected = if instance.has_costs() { tag.expected_cost } else { tag.expected };
    let mismatch = expected.and_then(|expected| mismatch(rows, tag, expected));
    let proved = rows.iter().map(|row| &row.record).find(|record| record.status == Status::Solved);
    let trusted = expected
        .map(|expected| expected.cost)
        .filter(|cost| cost.is_finite() && mismatch.is_none());
    let known = Known {
        id: tag.id.clone(),
        expected: expected.map(Expected::as_number),
        shortest: proved
            .and_then(|record| record.length)
            .or(trusted.filter(|_| !instance.has_costs()).map(|moves| moves as usize)),
        least_cost: proved.and_then(|record| Some(record.cost?.0)).or(trusted),
    };
    let finished = rows.iter().filter(|row| row.is_finished());
    let times = Vec::from_iter(finished.map(|row| (row.asked, row.record.seconds)));
    for row in rows {
        row.known = known.clone();
        if row.is_finished() {
            let cost = row.record.cost.filter(|_| row.record.status == Status::Feasible);
            row.over_shortest =
                cost.zip(known.least_cost).and_then(|(cost, least)| ratio(cost.0, least));
            row.over_bound =
                row.must_expand.and_then(|bound| ratio(row.record.expanded as f64, bound as f64));
            row.baseline.into_iter().for_each(|old| row.ratios.set_baseline(old, row.cost()));
            if let Some(&(_, alone)) =
                times.iter().find(|time| time.0 == MethodName { threads: 1, ..row.asked })
            {
                row.ratios.set_speedup(alone, row.record.seconds, row.asked.threads);
            }
        }
    }
    Ok(mismatch)
}

/// Fails if an exact search with a heuristic that was called admissible is beaten by another run.
fn check_promises(methods: &[Method], rows: &[Measurement]) -> Result<(), Failure> {
    let is_promised =
        |Method { choice, .. }: &Method| choice.is_exact() && choice.custom_heuristic().is_some();
    for (_, Measurement { record, .. }) in
        methods.iter().zip(rows).filter(|(method, _)| is_promised(method))
    {
        let beats = |other: &&Measurement| {
            other.record.cost.zip(record.cost).is_some_and(|(other, own)| other.is_below(own))
        };
        if let Some(better) = rows.iter().find(beats) {
            return Err(disagreement(record, &better.record));
        }
    }
    Ok(())
}
