//! Running the algorithms on boards: the table of strategies, choosing among them, and dealing.

mod audit;
mod census;
mod choice;
mod deal;
mod estimator;
mod facade;
mod job;
mod portfolio;
mod preparation;
mod run;
mod solution;
mod solutions;
mod solve;
mod strategy;
mod tuning;

pub(crate) use audit::{Audit, Fault};
pub(crate) use choice::Choice;
pub(crate) use deal::MAX_BOARDS;
pub use deal::{Deal, Dealt};
pub use estimator::BoardHeuristic;
pub use facade::Solver;
pub use solution::Solution;
pub use solutions::Solutions;
pub use strategy::Algorithm;
pub(crate) use tuning::{DEFAULT_WIDTH, MAX_WEIGHT, Setting, Tuning, Watcher};
