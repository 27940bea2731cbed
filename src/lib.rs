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
//! For any other state space, give [`from_fn`] a closure or implement [`Problem`], and call an algorithm
//! on a [`Search`]. For moves with costs, use [`from_fn_with_costs`] or [`WeightedProblem`] instead.
//! If the problem also implements [`Domain`], which names its states and moves, an [`Instance`] of it
//! can be traced, compared, graded and audited, as a board can.
//!
//! The library never prints, exits, reads the environment or installs a handler. Parallel work runs
//! in the caller's rayon pool. Which of several shortest paths comes back may change.

// Records and tasks are built without their front ends too. Dead code shows with all features on.
#![cfg_attr(not(all(feature = "playground", feature = "python")), allow(dead_code, unused_imports))]

mod algo;
mod base;
mod board;
mod catalogue;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod custom;
mod domains;
mod engine;
mod graph;
mod group;
mod instance;
mod lesson;
#[cfg(feature = "cli")]
mod net;
mod options;
mod platform;
#[cfg(feature = "playground")]
mod playground;
#[cfg(feature = "python")]
mod python;
mod records;
mod solver;
mod suite;
mod tasks;
mod text;

#[cfg(feature = "span")]
#[doc(hidden)]
pub use platform::span::take_parallel_steps;

pub use algo::search::Search;
pub use base::closure::{FromFn, WeightedFn, from_fn, from_fn_with_costs};
pub use base::error::{Error, ErrorKind};
pub use base::problem::{Consistent, Estimate, Heuristic, Predecessors, Problem, Structure};
pub use base::report::{Census, Level, Outcome, Progress, Report, Side, Stats, Stop};
pub use base::weighted::{Fractional, MoveCost, WeightedPredecessors, WeightedProblem};
pub use board::puzzle::{Board, Goal};
pub use board::solve::{BoardHeuristic, Dealt, PackedProblem, Solution, Solutions};
pub use board::text::Puzzle;
pub use custom::Domain;
pub use graph::{Graph, GraphHeuristic, Node};
pub use instance::{Audit, Comparison, Grade, Instance, Measured, Step};
pub use records::mark::Verdict;
pub use solver::{Algorithm, CostRule, Deal, Notation, Proof, Solver, TableEvent};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct ManualExamples;

#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
struct ArchitectureExamples;
