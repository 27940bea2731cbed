//! The types that the library returns for an [`Instance`](crate::Instance), which is one start and its goal:
//! a step of a traced search, a comparison of algorithms, the grade of an answer, and an *audit*, which
//! checks a heuristic against the true distances.

use std::fmt;
use std::time::Duration;

use crate::base::report::{Side, Stop};
use crate::records::mark::Verdict;
use crate::solver::Algorithm;

/// One expansion of a traced search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step<S> {
    /// The end from which the state was reached.
    pub side: Side,
    /// The state that is expanded.
    pub state: S,
    /// The state before it on its path, unless it is a root.
    pub parent: Option<S>,
    /// The cost of that path.
    pub g: f64,
    /// The heuristic's estimate, if the search is informed.
    pub h: Option<f64>,
    /// The priority that the search gave the state, if it is informed.
    pub f: Option<f64>,
    /// The length of that side's open list, this state included.
    pub frontier: usize,
}

/// Several methods, measured on one instance. It prints as a Markdown table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// One for each method, in the order in which they were named.
    pub runs: Vec<Measured>,
    pub(super) table: String,
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.table)
    }
}

/// One method's result in a [`Comparison`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measured {
    /// The method's name in the table, such as `astar+conflict`.
    pub name: String,
    /// The algorithm, unless it is the caller's own.
    pub algorithm: Option<Algorithm>,
    /// The name of its heuristic, if it took one.
    pub heuristic: Option<&'static str>,
    /// The moves of the path that it found, if it found one.
    pub length: Option<usize>,
    /// The cost of that path.
    pub cost: Option<f64>,
    /// The limit that stopped it, if one did.
    pub stopped: Option<Stop>,
    /// As in [`Stats::expanded`](crate::Stats::expanded).
    pub expanded: u64,
    /// As in [`Stats::generated`](crate::Stats::generated).
    pub generated: u64,
    /// The median time of its runs.
    pub elapsed: Duration,
}

/// What a checked answer is worth.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// The verdict.
    pub verdict: Verdict,
    /// Why, in a sentence.
    pub reason: String,
}

/// How a heuristic compares with the true distances to the goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// How many states were checked, from the goal outward.
    pub states: u64,
    /// Whether it never overestimates. It is `None` if a limit ended the audit before that was known.
    pub admissible: Option<bool>,
    /// Whether it is 0 at the goal, and no move lowers it by more than the move costs.
    pub consistent: Option<bool>,
    /// The nearest state at which it fails one of those, as text.
    pub counterexample: Option<String>,
}
