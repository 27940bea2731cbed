//! The methods that a comparison's options come to.

use std::time::Duration;

use crate::base::error::Error;
use crate::solver::{Algorithm, Choice, HeuristicChoice, Notation, Tuning};
use crate::tasks::measure::{Method, Repeats};

/// Keeps one slow strategy from blocking the table.
pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
pub(crate) const MAX_REPEATS: usize = 10_000;

pub(crate) struct CompareOptions {
    /// `None` is `auto`. Left empty, it is all that can serve the board.
    pub algorithms: Vec<Option<Algorithm>>,
    /// For the algorithms that take one. Left empty, the solver chooses.
    pub heuristics: Vec<HeuristicChoice>,
    /// For the algorithms that use threads. Left empty, it is those of the pool.
    pub threads: Vec<usize>,
    /// For the algorithms that take them.
    pub weights: Vec<f64>,
    pub widths: Vec<usize>,
    /// Its other settings, likewise.
    pub tuning: Tuning,
    pub repeats: Repeats,
    pub notation: Notation,
}

impl CompareOptions {
    /// Each of `algorithms` as the solver would set it up.
    pub fn of(algorithms: impl IntoIterator<Item = Option<Algorithm>>, repeats: Repeats) -> Self {
        let (heuristics, threads, weights, widths, tuning, notation) = Default::default();
        Self {
            algorithms: algorithms.into_iter().collect(),
            heuristics,
            threads,
            weights,
            widths,
            tuning,
            repeats,
            notation,
        }
    }

    /// Each algorithm with each heuristic, setting and thread count that it can use. Messages put `prefix`
    /// before the name of an option.
    pub fn methods(&self, prefix: &str) -> Result<Vec<Method>, Error> {
        let algorithms: Vec<Option<Algorithm>> = match self.algorithms.as_slice() {
            [] => Algorithm::EVERY
                .iter()
                .copied()
                .filter(|algorithm| algorithm.is_usual())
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
        let tunings: Vec<Tuning> = each(&self.weights)
            .flat_map(|weight| {
                each(&self.widths).map(move |width| Tuning { weight, width, ..self.tuning })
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

/// Each of `chosen`, or one `None` if there are none.
fn each<T: Copy>(chosen: &[T]) -> impl Iterator<Item = Option<T>> {
    chosen.iter().copied().map(Some).chain(chosen.is_empty().then_some(None))
}
