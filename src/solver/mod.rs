//! Running the algorithms on boards: packing them, choosing a method, and keeping tables.

mod census;
mod choice;
mod deal;
mod guide;
mod job;
mod solutions;

pub use deal::{Deal, Dealt};
pub use solutions::Solutions;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::algo::Algorithm;
use crate::error::Error;
use crate::heuristic::BoardHeuristic;
use crate::heuristic::pdb::{Shelf, TableEvent};
use crate::puzzle::{Board, Goal};
use crate::report::{Outcome, Stats};
use crate::search::Search;
use job::Job;

/// Solves boards. Left to itself, it picks the fastest exact method that fits the memory limit.
///
/// Pattern databases are built once and shared by all of a solver's searches and clones, from any
/// thread. The limits apply to each call, and cover building tables too.
///
/// ```
/// use hopsearch::{Algorithm, BoardHeuristic, Puzzle, Search, Solver};
///
/// let puzzle: Puzzle = "sliding".parse()?;
/// let start = puzzle.board("8 6 7/2 5 4/3 0 1")?;
/// let goal = puzzle.goal(&start, None)?;
///
/// let solver = Solver::new(Search::new().max_memory(100 << 20));
/// let blind = solver.clone().algorithm(Algorithm::Bfs).solve(&start, &goal)?;
/// let informed = solver.algorithm(Algorithm::Astar).heuristic(BoardHeuristic::Conflict).solve(&start, &goal)?;
/// assert_eq!(blind.outcome.length(), Some(31));
/// assert_eq!(informed.outcome.length(), Some(31));
/// assert!(informed.stats.expanded * 10 < blind.stats.expanded);
/// # Ok::<(), hopsearch::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Solver {
    search: Search,
    algorithm: Option<Algorithm>,
    heuristic: Option<BoardHeuristic>,
    shelf: Shelf,
    portable: bool,
}

/// What a [`Solver`] found out about a board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// How the search ended.
    pub outcome: Outcome<Board>,
    /// What it cost, methods that were tried and given up included. The levels are the last one's.
    pub stats: Stats,
    /// Why there is no path, in a sentence, if there is none.
    pub reason: Option<String>,
    /// Every shortest solution, if [`Solver::solve_all`] found them.
    pub solutions: Option<Solutions>,
    /// The algorithm that ran.
    pub algorithm: Algorithm,
    /// The heuristic it used, if any.
    pub heuristic: Option<BoardHeuristic>,
    /// The threads it could use.
    pub threads: usize,
    /// Time outside the search: building or loading tables.
    pub setup: Duration,
}

impl Solver {
    /// A solver with the limits, cancel flag and observer of `search`.
    pub fn new(search: Search) -> Self {
        Self { search, ..Self::default() }
    }

    /// Replaces the limits, cancel flag and observer, keeping the tables.
    pub fn limits(self, search: Search) -> Self {
        Self { search, ..self }
    }

    /// Uses this algorithm instead of choosing one.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm: Some(algorithm), ..self }
    }

    /// Uses this heuristic instead of choosing one.
    pub fn heuristic(self, heuristic: BoardHeuristic) -> Self {
        Self { heuristic: Some(heuristic), ..self }
    }

    /// Keeps pattern databases in this folder between runs. Without one, no file is touched.
    pub fn cache_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.shelf.folder = Some(folder.into());
        self
    }

    /// Calls `observer` before a pattern database is built, and if one cannot be saved.
    pub fn on_table(mut self, observer: impl Fn(&TableEvent) + Send + Sync + 'static) -> Self {
        self.shelf.observer = Some(Arc::new(observer));
        self
    }

    /// Whether the sweep may use the vector instructions that the processor has. It does by default.
    pub fn simd(self, enabled: bool) -> Self {
        Self { portable: !enabled, ..self }
    }

    /// Tells without searching whether [`solve`](Self::solve) would accept this board.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn supports(&self, start: &Board, goal: &Goal) -> Result<(), Error> {
        Job::new(self, start, goal)?.ladder().map(drop)
    }

    /// Finds a shortest solution, or proves that there is none.
    ///
    /// # Errors
    /// If the goal is of another puzzle, or the chosen algorithm or heuristic cannot serve this one.
    pub fn solve(&self, start: &Board, goal: &Goal) -> Result<Solution, Error> {
        Job::new(self, start, goal)?.solve()
    }

    /// Like [`solve`](Self::solve), and then finds every shortest solution. That second step obeys
    /// the limits, and is not in the counters.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_all(&self, start: &Board, goal: &Goal) -> Result<Solution, Error> {
        let job = Job::new(self, start, goal)?;
        Ok(job.add_all_shortest(job.solve()?))
    }

    /// The heuristic's lower bound on the moves from `start` to `goal`; `None` if a limit
    /// stopped the building of its tables.
    ///
    /// # Errors
    /// If the goal is of another puzzle, or the heuristic cannot serve this one.
    pub fn estimate(&self, start: &Board, goal: &Goal) -> Result<Option<u32>, Error> {
        Job::new(self, start, goal)?.estimate()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Solver")
            .field("search", &self.search)
            .field("algorithm", &self.algorithm)
            .field("heuristic", &self.heuristic)
            .field("cache_dir", &self.shelf.folder)
            .finish_non_exhaustive()
    }
}
