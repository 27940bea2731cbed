//! Shortest solutions to state-space puzzles, and what each search strategy costs.
//!
//! For sliding tiles, the grasshopper ring and puzzle files, read a [`Board`] with a [`Puzzle`] and
//! hand it to a [`Solver`]:
//!
//! ```
//! use hopsearch::{Algorithm, Puzzle, Solver};
//!
//! let puzzle: Puzzle = "grasshopper".parse()?;
//! let start = puzzle.board("012345678")?;
//! let goal = puzzle.goal(&start, Some("087654321"))?;
//! let solution = Solver::default().algorithm(Algorithm::Bidir).solve(&start, &goal)?;
//! assert_eq!(solution.outcome.length(), Some(20));
//! # Ok::<(), hopsearch::Error>(())
//! ```
//!
//! For any other state space, implement [`Problem`] and call an algorithm on a [`Search`].
//!
//! The library never prints, exits, reads the environment or installs a handler. Parallel work runs
//! in the caller's rayon pool. Which of several shortest paths comes back may change.

mod algo;
mod engine;
mod error;
mod heuristic;
mod multiset;
mod named;
mod puzzle;
mod report;
mod search;
mod solver;
mod space;
mod sweep;

pub use algo::Algorithm;
pub use error::{Error, ErrorKind};
pub use heuristic::BoardHeuristic;
pub use heuristic::pdb::TableEvent;
pub use puzzle::{Board, Goal, Notation, Puzzle};
pub use report::{Census, Level, Outcome, Progress, Report, Side, Stats, Stop};
pub use search::Search;
pub use solver::{Deal, Dealt, Solution, Solutions, Solver};
pub use space::{Consistent, Estimate, Heuristic, Predecessors, Problem, Structure};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct ManualExamples;
