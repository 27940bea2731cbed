//! The options of a comparison, and the list of methods that they expand to. A *method* is an
//! algorithm with one heuristic, one set of settings and one thread count.

use std::fmt::Display;
use std::time::Duration;

use crate::base::error::Error;
use crate::base::words::counted;
use crate::engine::Limits;
use crate::solver::Switch;
use crate::solver::{Algorithm, Choice, HeuristicChoice, Notation, Tuning};
use crate::tasks::measure::{Method, Repeats};

/// The default time limit for each run, so that one slow strategy cannot hold up the comparison.
pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
pub(crate) const MAX_REPEATS: usize = 10_000;

pub(crate) struct CompareOptions {
    /// The algorithms to compare, where `None` is `auto`. An empty list means all the usual exact
    /// ones that apply to the instance.
    pub algorithms: Vec<Option<Algorithm>>,
    /// The heuristics for the informed algorithms. If the list is empty, the solver chooses.
    pub heuristics: Vec<HeuristicChoice>,
    /// The thread counts for the parallel algorithms. An empty list means the size of the current
    /// thread pool.
    pub threads: Vec<usize>,
    /// The weights for the algorithms that take one. `widths` and `prunings` work in the same way.
    pub weights: Vec<f64>,
    pub widths: Vec<usize>,
    pub prunings: Vec<Switch>,
    /// The other settings, each of which goes only to the algorithms that take it.
    pub tuning: Tuning,
    /// Whether informed runs are set against the must-expand bound.
    pub has_bound: bool,
    pub repeats: Repeats,
    /// How many instances are run at once.
    pub jobs: usize,
    pub notation: Notation,
    /// The options that change the problem or its limits, and that the solver does not hold. Each is
    /// written as `name=value`.
    pub conditions: Vec<String>,
}

impl CompareOptions {
    /// Options that compare `algorithms`, each with the solver's default settings.
    pub fn of(algorithms: impl IntoIterator<Item = Option<Algorithm>>, repeats: Repeats) -> Self {
        let (heuristics, threads, weights, widths, prunings, tuning, notation) = Default::default();
        Self {
            algorithms: algorithms.into_iter().collect(),
            heuristics,
            threads,
            weights,
            widths,
            prunings,
            tuning,
            has_bound: false,
            repeats,
            jobs: 1,
            notation,
            conditions: Vec::new(),
        }
    }

    /// A warning, if more threads are asked for than there are cores.
    pub fn warning(&self) -> Option<String> {
        let (most, cores) = (
            self.jobs * self.threads.iter().max().unwrap_or(&1),
            std::thread::available_parallelism().ok()?,
        );
        (most > cores.get()).then(|| format!("{most} threads are more than this machine's {}, so their times do not show how a search scales", counted(cores, "core")))
    }

    /// The limits and options that affect a run of `algorithm`, as in `timeout=5s runs=3 warmup=1`. Those
    /// that have a column of their own are left out.
    pub fn describe(&self, limits: &Limits, algorithm: Option<Algorithm>) -> String {
        let choice = Choice { algorithm, ..Choice::default() };
        let tuning = self.tuning.only(|setting| choice.takes(setting));
        let own = [
            named("timeout", limits.timeout.map(|time| format!("{}s", time.as_secs_f64()))),
            named("max-depth", limits.max_depth),
            named("max-expanded", limits.max_expanded),
            named("order", tuning.order),
            named("goal-test", tuning.goal_test),
            named("ties", tuning.ties),
            tuning.is_tree.then(|| "tree".into()),
            (self.has_bound && algorithm.is_none_or(Algorithm::is_informed))
                .then(|| "bound".into()),
            named("runs", Some(self.repeats.runs)),
            named("warmup", Some(self.repeats.warmup)),
            named("jobs", Some(self.jobs).filter(|&jobs| jobs > 1)),
        ];
        Vec::from_iter(own.into_iter().flatten().chain(self.conditions.clone())).join(" ")
    }

    /// Combines each algorithm with each heuristic, setting and thread count that it can use. Error
    /// messages put `prefix` before the name of an option.
    pub fn methods(&self, prefix: &str) -> Result<Vec<Method>, Error> {
        let algorithms: Vec<Option<Algorithm>> = match self.algorithms.as_slice() {
            [] => Algorithm::EVERY
                .iter()
                .copied()
                .filter(|algorithm| algorithm.is_usual(true))
                .map(Some)
                .collect(),
            chosen => chosen.to_vec(),
        };
        let plain = |algorithm| Choice { algorithm, ..Choice::default() };
        let is_informed =
            |algorithm: Option<Algorithm>| algorithm.is_none_or(Algorithm::is_informed);
        let refuse = |option: &str, able: String| {
            let verb = if able.contains(' ') { "do" } else { "does" };
            Err(Error::unsupported(format!(
                "none of these algorithms takes a {prefix}{option}; {able} {verb}"
            )))
        };
        let heuristics = &self.heuristics;
        if !heuristics.is_empty() && !algorithms.iter().copied().any(is_informed) {
            return refuse("heuristic", Algorithm::those(Algorithm::is_informed));
        }
        if self.has_bound && !algorithms.iter().copied().any(is_informed) {
            return Err(Error::unsupported(format!(
                "{prefix}bound needs an algorithm that takes a heuristic; with `zero` it bounds a blind search"
            )));
        }
        let tunings: Vec<Tuning> = each(&self.weights)
            .flat_map(|weight| {
                each(&self.widths).map(move |width| Tuning { weight, width, ..self.tuning })
            })
            .flat_map(|tuning| {
                each(&self.prunings).map(move |pruning| Tuning { pruning, ..tuning })
            })
            .collect();
        for (setting, name) in tunings[0].given() {
            if !algorithms.iter().any(|&algorithm| plain(algorithm).takes(setting)) {
                return refuse(name, Algorithm::those(|algorithm| algorithm.takes(setting)));
            }
        }
        let mut methods = Vec::new();
        for algorithm in algorithms {
            for heuristic in each(if is_informed(algorithm) { heuristics } else { &[] }) {
                for tuning in &tunings {
                    let tuning = tuning.only(|setting| plain(algorithm).takes(setting));
                    let choice = Choice { algorithm, heuristic, tuning };
                    choice.check(prefix)?;
                    let is_serial =
                        choice.is_stepwise() || !algorithm.is_none_or(Algorithm::is_parallel);
                    for threads in each(if is_serial { &[1] } else { &self.threads }) {
                        let method = Method {
                            choice,
                            threads: threads.unwrap_or_else(rayon::current_num_threads),
                        };
                        methods.extend((!methods.contains(&method)).then_some(method));
                    }
                }
            }
        }
        Ok(methods)
    }
}

/// An option as `name=value`, if it has a value.
pub(crate) fn named(name: &str, value: Option<impl Display>) -> Option<String> {
    value.map(|value| format!("{name}={value}"))
}

/// Yields each item of `chosen`, or a single `None` if it is empty.
fn each<T: Copy>(chosen: &[T]) -> impl Iterator<Item = Option<T>> {
    chosen.iter().copied().map(Some).chain(chosen.is_empty().then_some(None))
}
