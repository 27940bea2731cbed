//! Stores the figures of every run in a comparison of search algorithms, and computes their means, totals and
//! effective branching factors. They are grouped by *method* (an algorithm with its heuristic, settings and
//! thread count), or by method and solution length.

use std::collections::BTreeMap;

use crate::records::measurement::{Known, Measurement};
use crate::records::ratios::{Ratios, RunCost, ratio};
use crate::records::search::Status;
use crate::records::summary::{MethodName, Summary};
use crate::solver::Algorithm;
use crate::tasks::measure::Method;

/// The figures of one method on one instance.
#[derive(Clone, Copy)]
pub(super) struct RunFigures {
    pub status: Status,
    pub length: Option<usize>,
    pub path_cost: Option<f64>,
    pub cost: RunCost,
    peak_frontier: u64,
    generated: u64,
    must_expand: Option<u64>,
    cpu_seconds: Option<f64>,
    baseline: Option<RunCost>,
}

pub(super) struct InstanceRuns {
    pub shortest: Option<usize>,
    least_cost: Option<f64>,
    /// The run of each method, or `None` if the method does not apply to the instance.
    pub runs: Vec<Option<RunFigures>>,
}

impl InstanceRuns {
    pub fn finished(&self, method: usize) -> Option<RunFigures> {
        self.runs[method].filter(|run| run.status != Status::Stopped)
    }
}

/// What each row of a comparison's output stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grouping {
    /// One method on one instance.
    Runs,
    /// One method on all the instances.
    Methods,
    /// One method on all the instances of one shortest length.
    Lengths,
}

pub(crate) struct ResultTable {
    pub(super) methods: Vec<Method>,
    /// The name of each method, which is `None` until the method has run.
    names: Vec<Option<MethodName>>,
    pub(super) boards: Vec<InstanceRuns>,
}

impl ResultTable {
    pub(super) fn new(methods: &[Method]) -> Self {
        Self { methods: methods.into(), names: vec![None; methods.len()], boards: Vec::new() }
    }

    /// Adds one instance's rows, each with its cost in the baseline.
    pub(super) fn push<'a>(
        &mut self,
        known: &Known,
        rows: impl Iterator<Item = (&'a Measurement, Option<RunCost>)>,
    ) {
        let mut runs = vec![None; self.methods.len()];
        for (row, baseline) in rows {
            let (record, Method { choice, threads }) = (&row.record, self.methods[row.method]);
            let heuristic = choice.algorithm.map_or(choice.heuristic_name(), |_| record.heuristic);
            let algo = choice.algorithm.map_or("auto", Algorithm::name);
            let name =
                MethodName { algo, heuristic, threads, weight: record.weight, width: record.width };
            let name = self.names[row.method].get_or_insert(name);
            name.heuristic = heuristic.filter(|_| name.heuristic == heuristic);
            runs[row.method] = Some(RunFigures {
                status: record.status,
                length: record.length,
                path_cost: record.cost.map(|cost| cost.0),
                cost: row.cost(),
                peak_frontier: record.peak_frontier,
                generated: record.generated,
                must_expand: row.must_expand,
                cpu_seconds: row.cpu_seconds,
                baseline,
            });
        }
        self.boards.push(InstanceRuns {
            shortest: known.shortest,
            least_cost: known.least_cost,
            runs,
        });
    }

    pub fn board_count(&self) -> usize {
        self.boards.len()
    }

    /// The index and name of each method that has run.
    pub(super) fn names(&self) -> impl Iterator<Item = (usize, MethodName)> + Clone {
        self.names.iter().enumerate().filter_map(|(method, name)| Some((method, (*name)?)))
    }

    /// The summaries for `grouping`. [`Grouping::Runs`] is treated like [`Grouping::Methods`].
    pub fn summaries(&self, grouping: Grouping) -> Vec<Summary> {
        if grouping == Grouping::Lengths { self.by_length() } else { self.summary() }
    }

    /// A row for each method.
    pub fn summary(&self) -> Vec<Summary> {
        self.summarise(&self.boards.iter().collect::<Vec<_>>(), None)
    }

    /// A row for each shortest length and method. Instances of unknown length are left out.
    pub fn by_length(&self) -> Vec<Summary> {
        self.lengths()
            .into_iter()
            .flat_map(|(length, boards)| self.summarise(&boards, Some(length)))
            .collect()
    }

    pub(super) fn lengths(&self) -> BTreeMap<usize, Vec<&InstanceRuns>> {
        let mut lengths: BTreeMap<usize, Vec<&InstanceRuns>> = BTreeMap::new();
        for board in &self.boards {
            board
                .shortest
                .into_iter()
                .for_each(|length| lengths.entry(length).or_default().push(board));
        }
        lengths
    }

    /// Summarises each method over the instances that *every* method finished. If each method were
    /// averaged over its own finished instances, one that finishes only easy ones would look best.
    fn summarise(&self, boards: &[&InstanceRuns], shortest: Option<usize>) -> Vec<Summary> {
        let is_common = |board: &&InstanceRuns| {
            self.names().all(|(method, _)| board.finished(method).is_some())
        };
        let common: Vec<&InstanceRuns> = boards.iter().copied().filter(is_common).collect();
        let runs = |method: usize| common.iter().filter_map(move |board| board.runs[method]);
        let seconds = |method| runs(method).map(|run| run.cost.seconds).reduce(|a, b| a + b);
        let row = |(method, name): (usize, MethodName)| {
            let finished = || boards.iter().filter_map(|board| board.finished(method));
            let feasible = finished().filter(|run| run.status == Status::Feasible).count();
            let costs = common
                .iter()
                .filter_map(|board| board.runs[method]?.path_cost.zip(board.least_cost));
            let (cost, least) =
                costs.fold((0.0, 0.0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1));
            let bounded = || {
                runs(method).filter_map(|run| Some((run.cost.expanded, run.must_expand? as f64)))
            };
            let mean_must_expand = mean(bounded().map(|(_, bound)| bound));
            let mut ratios = Ratios::default();
            let alone = self
                .methods
                .iter()
                .position(|&other| other == Method { threads: 1, ..self.methods[method] });
            if let Some((alone, seconds)) = alone.and_then(seconds).zip(seconds(method)) {
                ratios.set_speedup(alone, seconds, name.threads);
            }
            let (old, new): (Vec<RunCost>, Vec<RunCost>) =
                runs(method).filter_map(|run| Some((run.baseline?, run.cost))).unzip();
            ratios.set_baseline(old.into_iter().sum(), new.into_iter().sum());
            Summary {
                method: name,
                shortest,
                boards: common.len(),
                finished: finished().count(),
                tried: boards.len(),
                feasible,
                mean_length: mean(runs(method).filter_map(|run| Some(run.length? as f64))),
                mean_cost: mean(runs(method).filter_map(|run| run.path_cost)),
                mean_peak_frontier: mean(runs(method).map(|run| run.peak_frontier as f64)),
                over_shortest: ratio(cost, least).filter(|_| feasible > 0),
                mean_expanded: mean(runs(method).map(|run| run.cost.expanded)),
                mean_generated: mean(runs(method).map(|run| run.generated as f64)),
                mean_must_expand,
                over_bound: mean(bounded().map(|(expanded, _)| expanded))
                    .zip(mean_must_expand)
                    .and_then(|(expanded, bound)| ratio(expanded, bound)),
                branching_factor: mean(
                    runs(method).filter_map(|run| branching_factor(run.generated, run.length?)),
                ),
                seconds: seconds(method),
                cpu_seconds: runs(method).filter_map(|run| run.cpu_seconds).reduce(|a, b| a + b),
                ratios,
            }
        };
        self.names().map(row).collect()
    }
}

pub(super) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    ratio(sum, count)
}

/// The effective branching factor (Nilsson, 1971): the b for which b + b² + … + b^length equals
/// `generated`. It is found by bisection.
fn branching_factor(generated: u64, length: usize) -> Option<f64> {
    let tree = |b: f64| {
        if b == 1.0 { length as f64 } else { b * (b.powf(length as f64) - 1.0) / (b - 1.0) }
    };
    let (mut low, mut high) = (0.0, (generated as f64).powf(1.0 / length as f64).max(1.0));
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        *(if tree(middle) < generated as f64 { &mut low } else { &mut high }) = middle;
    }
    (length > 0 && generated > 0).then_some(high)
}
