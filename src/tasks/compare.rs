//! Several methods side by side on one board.

use super::failure::Failure;
use super::measure::{Method, Repeats, measure};
use super::rank::rank;
use crate::base::error::Error;
use crate::puzzle::{Instance, Notation};
use crate::records::measurement::Measurement;
use crate::solver::{Algorithm, BoardHeuristic, Choice, Solver};

pub(crate) struct CompareOptions {
    /// `None` is `auto`. Left empty, it is all that can serve the board.
    pub algorithms: Vec<Option<Algorithm>>,
    /// For the algorithms that take one. Left empty, the solver chooses.
    pub heuristics: Vec<BoardHeuristic>,
    /// For the algorithms that use threads. Left empty, it is those of the pool.
    pub threads: Vec<usize>,
    pub repeats: Repeats,
    pub notation: Notation,
}

impl CompareOptions {
    /// Each algorithm with each heuristic and thread count that it can use. Messages put `prefix`
    /// before the name of an option.
    pub fn methods(&self, prefix: &str) -> Result<Vec<Method>, Error> {
        let algorithms: Vec<Option<Algorithm>> = match self.algorithms.as_slice() {
            [] => Algorithm::ALL.iter().copied().map(Some).collect(),
            chosen => chosen.to_vec(),
        };
        let is_informed =
            |algorithm: &Option<Algorithm>| algorithm.is_none_or(Algorithm::is_informed);
        if !self.heuristics.is_empty() && !algorithms.iter().any(is_informed) {
            let able = Algorithm::those(Algorithm::is_informed);
            return Err(Error::unsupported(format!(
                "none of these algorithms takes a {prefix}heuristic; {able} do"
            )));
        }
        let mut methods = Vec::new();
        for algorithm in algorithms {
            let heuristics = match self.heuristics.as_slice() {
                chosen @ [_, ..] if is_informed(&algorithm) => {
                    chosen.iter().copied().map(Some).collect()
                }
                _ => vec![None],
            };
            let thread_counts = match self.threads.as_slice() {
                _ if algorithm.is_some_and(|algorithm| !algorithm.is_parallel()) => vec![1],
                [] => vec![rayon::current_num_threads()],
                chosen => chosen.to_vec(),
            };
            for heuristic in heuristics {
                let choice = Choice { algorithm, heuristic };
                methods.extend(thread_counts.iter().map(|&threads| Method { choice, threads }));
            }
        }
        Ok(methods)
    }
}

/// A ranked row for each method, or for those that ran before the solver was cancelled.
pub(crate) fn compare(
    solver: &Solver,
    instance: &Instance,
    options: &CompareOptions,
) -> Result<Vec<Measurement>, Failure> {
    instance.start.check_notation(options.notation)?;
    // What cannot serve is found before anything is timed. It is an error only if it was asked for.
    let mut able = Vec::new();
    for method in options.methods("")? {
        match solver.choosing(method.choice).supports(&instance.start, &instance.goal) {
            Ok(()) => able.push(method),
            Err(_) if options.algorithms.is_empty() && method.choice.heuristic.is_none() => {}
            Err(error) => return Err(error.into()),
        }
    }
    let mut rows = Vec::new();
    for method in able {
        rows.push(measure(solver, instance, method, options.repeats, options.notation)?);
        if solver.check_cancelled().is_err() {
            break;
        }
    }
    rank(&mut rows)?;
    Ok(rows)
}
