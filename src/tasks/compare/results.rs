//! Stores the figures of every run in a comparison of search algorithms, and computes their means, totals and
//! effective branching factors. They are grouped by *method* (an algorithm with its heuristic, settings and
//! thread count), or by method and solution length.

use std::collections::BTreeMap;

use super::statistics::{branching_factor, geometric_mean, mean, median};
use crate::base::words::counted;
use crate::records::measurement::Known;
use crate::records::ratios::{Ratios, RunCost, ratio};
use crate::records::run::{MethodName, RunFigures};
use crate::records::search::Status;
use crate::records::summary::Summary;

pub(super) struct InstanceRuns {
    pub name: Option<String>,
    pub shortest: Option<usize>,
    least_cost: Option<f64>,
    /// By method. It may be shorter than the list of methods.
    runs: Vec<Option<RunFigures>>,
}

impl InstanceRuns {
    pub fn runs(&self) -> impl Iterator<Item = &RunFigures> {
        self.runs.iter().flatten()
    }

    pub fn run(&self, method: usize) -> Option<&RunFigures> {
        self.runs.get(method)?.as_ref()
    }

    /// Whether a rule proved that it has no solution, so that no method had anything to do.
    fn needed_no_search(&self) -> bool {
        self.runs().any(RunFigures::needed_no_search)
    }

    pub fn finished(&self, method: usize) -> Option<&RunFigures> {
        self.run(method).filter(|run| run.is_finished())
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

#[derive(Default)]
pub(crate) struct ResultTable {
    /// Each method as it was asked for, and as it is shown.
    methods: Vec<[MethodName; 2]>,
    /// The indices of the methods that are left out.
    hidden: Vec<usize>,
    pub(super) boards: Vec<InstanceRuns>,
}

impl ResultTable {
    /// Adds the runs on one instance.
    pub(super) fn push(
        &mut self,
        known: &Known,
        rows: impl Iterator<Item = (MethodName, RunFigures)>,
    ) {
        let mut runs = vec![None; self.methods.len()];
        for (asked, run) in rows {
            let heuristic =
                if asked.algo == MethodName::AUTO { asked.heuristic } else { run.heuristic };
            let method =
                self.methods.iter().position(|[known, _]| *known == asked).unwrap_or_else(|| {
                    self.methods.push([asked, MethodName { heuristic, ..asked }]);
                    runs.push(None);
                    runs.len() - 1
                });
            let [_, shown] = &mut self.methods[method];
            shown.heuristic = heuristic.filter(|_| shown.heuristic == heuristic);
            runs[method] = Some(run);
        }
        self.boards.push(InstanceRuns {
            name: known.id.clone(),
            shortest: known.shortest,
            least_cost: known.least_cost,
            runs,
        });
    }

    /// Leaves out the methods that are not wanted, and the instances that only they ran. The others keep
    /// their indices, and so their colours.
    pub(super) fn select(&mut self, is_wanted: impl Fn(MethodName) -> bool) {
        self.hidden =
            self.names().filter(|&(_, name)| !is_wanted(name)).map(|(method, _)| method).collect();
        self.boards.retain_mut(|board| {
            self.hidden.iter().for_each(|&method| _ = board.runs.get_mut(method).map(Option::take));
            board.runs().next().is_some()
        });
    }

    pub fn board_count(&self) -> usize {
        self.boards.len()
    }

    /// Every run, on every instance.
    pub(super) fn runs(&self) -> impl Iterator<Item = &RunFigures> {
        self.boards.iter().flat_map(InstanceRuns::runs)
    }

    /// The index and name of each method.
    pub(super) fn names(&self) -> impl Iterator<Item = (usize, MethodName)> + Clone {
        let all = self.methods.iter().map(|&[_, shown]| shown).enumerate();
        all.filter(|(method, _)| !self.hidden.contains(method))
    }

    /// A method's name in a legend or a heading. It has the thread count or the pruning if another
    /// method differs only in that.
    pub(super) fn label(&self, name: MethodName) -> String {
        let namesakes =
            || self.names().map(|(_, other)| other).filter(|other| other.text() == name.text());
        let threads = namesakes()
            .any(|other| other.threads != name.threads)
            .then(|| counted(name.threads, "thread"));
        let pruning =
            name.pruning.filter(|_| namesakes().any(|other| other.pruning != name.pruning));
        let parts =
            [Some(name.text()), threads, pruning.map(|setting| format!("pruning {setting}"))];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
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
        let searched =
            Vec::from_iter(boards.iter().copied().filter(|board| !board.needed_no_search()));
        let common = Vec::from_iter(searched.iter().copied().filter(is_common));
        let runs = |method: usize| common.iter().filter_map(move |board| board.run(method));
        let seconds =
            |method| all_of(runs(method), |run| run.seconds).into_iter().reduce(|a, b| a + b);
        let row = |(method, name): (usize, MethodName)| {
            let finished = || boards.iter().filter_map(|board| board.finished(method));
            let own = || searched.iter().filter_map(|board| board.finished(method));
            let all = |figure| all_of(runs(method), figure);
            let feasible = finished().filter(|run| run.status == Status::Feasible).count();
            let costs = common
                .iter()
                .filter_map(|board| board.run(method)?.path_cost.zip(board.least_cost));
            let (cost, least) =
                costs.fold((0.0, 0.0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1));
            let bounded = || runs(method).filter_map(|run| run.expanded.zip(run.must_expand));
            let mean_must_expand = mean(bounded().map(|(_, bound)| bound));
            let mut ratios = Ratios::default();
            let alone = self
                .names()
                .find(|&(_, other)| other == MethodName { threads: 1, ..name })
                .map(|(alone, _)| alone);
            if let Some((alone, seconds)) = alone.and_then(seconds).zip(seconds(method)) {
                ratios.set_speedup(alone, seconds, name.threads);
            }
            let (old, new): (Vec<RunCost>, Vec<RunCost>) =
                runs(method).filter_map(|run| run.baseline.zip(run.cost())).unzip();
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
                mean_peak_frontier: mean(all(|run| run.peak_frontier)),
                over_shortest: ratio(cost, least).filter(|_| feasible > 0),
                mean_expanded: mean(all(|run| run.expanded)),
                median_expanded: median(all(|run| run.expanded)),
                geomean_expanded: geometric_mean(all(|run| run.expanded), 1.0),
                geomean_seconds: geometric_mean(all(|run| run.seconds), 1e-9),
                own_mean_length: mean(own().filter_map(|run| Some(run.length? as f64))),
                own_mean_expanded: mean(all_of(own(), |run| run.expanded)),
                own_mean_seconds: mean(all_of(own(), |run| run.seconds)),
                setup_seconds: boards
                    .iter()
                    .filter_map(|board| board.run(method)?.setup_seconds)
                    .reduce(|a, b| a + b),
                unsearched: boards.len() - searched.len(),
                mean_generated: mean(all(|run| run.generated)),
                mean_must_expand,
                over_bound: mean(bounded().map(|(expanded, _)| expanded))
                    .zip(mean_must_expand)
                    .and_then(|(expanded, bound)| ratio(expanded, bound)),
                branching_factor: mean(
                    runs(method).filter_map(|run| branching_factor(run.generated?, run.length?)),
                ),
                seconds: seconds(method),
                cpu_seconds: runs(method).filter_map(|run| run.cpu_seconds).reduce(|a, b| a + b),
                ratios,
            }
        };
        self.names().map(row).collect()
    }
}

/// One `figure` of each run. It is empty if any run lacks it, since a mean of the others would mislead.
pub(super) fn all_of<'a>(
    runs: impl Iterator<Item = &'a RunFigures>,
    figure: fn(&RunFigures) -> Option<f64>,
) -> Vec<f64> {
    runs.map(figure).collect::<Option<_>>().unwrap_or_default()
}
