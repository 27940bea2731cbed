//! Connects board puzzles to the generic solver. This module implements the solver's traits for
//! boards, and supplies their heuristics, the portfolio of `auto`, censuses and dealing.

mod census;
mod deal;
mod domain;
mod estimator;
mod heuristics;
mod instance;
mod job;
mod methods;
mod packed_instance;
mod pattern;
mod portfolio;
mod preparation;
mod search;
mod solution;

pub(crate) use domain::as_board;
pub use heuristics::BoardHeuristic;
pub use solution::{Dealt, Solution, Solutions};
pub(crate) use solution::{erase, to_board};
