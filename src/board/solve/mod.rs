//! Connects board puzzles to the generic solver, which works on any kind of search problem. This module
//! implements the solver's traits for boards, builds their heuristics, and chooses the algorithms to try when
//! the user names none. It also counts the boards at each distance from a start, and generates random
//! solvable boards.

mod census;
mod deal;
mod domain;
mod estimator;
#[cfg(feature = "playground")]
pub(crate) mod explain;
mod heuristics;
mod instance;
mod job;
mod methods;
mod packed_instance;
mod packed_problem;
mod pattern;
mod portfolio;
mod prunings;
mod search;
mod solution;

pub(crate) use domain::as_board;
pub use heuristics::BoardHeuristic;
pub(crate) use heuristics::{ignored_by_gap, weakened_gap};
pub use packed_problem::PackedProblem;
pub use solution::{Dealt, Solution, Solutions};
pub(crate) use solution::{erase, to_board};

pub(crate) use job::BoardJob;
