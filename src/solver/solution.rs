//! What a solver says about a board.

use std::time::Duration;

use super::estimator::BoardHeuristic;
use super::solutions::Solutions;
use super::strategy::Algorithm;
use crate::base::report::{Outcome, Stats};
use crate::board::heuristic::own::Own;
use crate::board::puzzle::Board;
use crate::board::puzzle::solvable::Proof;

/// What a [`Solver`](crate::Solver) found out about a board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// How the search ended.
    pub outcome: Outcome<Board>,
    /// What it cost, methods that were tried and given up included. The levels are the last one's.
    pub stats: Stats,
    /// Why there is no path, in a sentence, if there is none.
    pub reason: Option<String>,
    /// Every shortest solution, if [`Solver::solve_all`](crate::Solver::solve_all) found them.
    pub solutions: Option<Solutions>,
    /// The algorithm that ran.
    pub algorithm: Algorithm,
    /// The heuristic it used, if any.
    pub heuristic: Option<BoardHeuristic>,
    /// The threads it could use.
    pub threads: usize,
    /// Time outside the search: building or loading tables.
    pub setup: Duration,
    /// The heuristic's value at the start, if one was used.
    pub estimate: Option<u32>,
    /// The whole process's, while the searches ran.
    pub(crate) cpu_seconds: Option<f64>,
    pub(crate) own: Option<Own>,
    pub(crate) proof: Option<Proof>,
    pub(crate) weight: Option<f64>,
    pub(crate) width: Option<usize>,
}
