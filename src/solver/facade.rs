//! The public face of this folder.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::audit::{self, Audit};
use super::choice::Choice;
use super::deal::{self, Deal, Dealt};
use super::estimator::{self, BoardHeuristic};
use super::job::{Job, Resources};
use super::solution::Solution;
use super::strategy::Algorithm;
use super::tuning::Watcher;
use super::{census, portfolio, solve};
use crate::algo::search::Search;
use crate::base::error::Error;
use crate::base::report::{Census, Stop};
#[cfg(feature = "cli")]
use crate::board::census::{LongCensus, LongOptions};
use crate::board::heuristic::own::Guess;
use crate::board::heuristic::pdb::TableEvent;
use crate::board::puzzle::solvable::Solvability;
use crate::board::puzzle::{Board, Goal};
use crate::engine::Limits;
use crate::group::after_a_moment;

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
    resources: Resources,
    choice: Choice,
}

impl Solver {
    /// A solver with the limits, cancel flag and observer of `search`.
    pub fn new(search: Search) -> Self {
        Self::default().limits(search)
    }

    /// Replaces the limits, cancel flag and observer, keeping the tables.
    pub fn limits(mut self, search: Search) -> Self {
        self.resources.limits = search.limits;
        self
    }

    /// Uses this algorithm instead of choosing one.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.choice.algorithm = Some(algorithm);
        self
    }

    /// Uses this heuristic instead of choosing one.
    pub fn heuristic(mut self, heuristic: BoardHeuristic) -> Self {
        self.choice.heuristic = Some(heuristic);
        self
    }

    /// Has [`Algorithm::Astar`] rank boards by g + `weight` · h, from 1 up. Its path is then at most
    /// `weight` times the shortest.
    pub fn weight(mut self, weight: f64) -> Self {
        self.choice.tuning.weight = Some(weight);
        self
    }

    /// Has [`Algorithm::Beam`] keep this many boards of each level, in place of 1,000.
    pub fn width(mut self, boards: usize) -> Self {
        self.choice.tuning.width = Some(boards);
        self
    }

    /// Keeps pattern databases in this folder between runs. Without one, no file is touched.
    pub fn cache_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.resources.tables.folder = Some(folder.into());
        self
    }

    /// Calls `observer` before a pattern database is built, and if one cannot be saved.
    pub fn on_table(mut self, observer: impl Fn(&TableEvent) + Send + Sync + 'static) -> Self {
        self.resources.tables.observer = Some(Arc::new(observer));
        self
    }

    /// Whether the sweep may use the vector instructions that the processor has. It does by default.
    pub fn simd(mut self, enabled: bool) -> Self {
        self.resources.is_portable = !enabled;
        self
    }

    /// Tells without searching whether [`solve`](Self::solve) would accept this board.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn supports(&self, start: &Board, goal: &Goal) -> Result<(), Error> {
        portfolio::portfolio(&self.job(start, goal)?, self.choice).map(drop)
    }

    /// Finds a shortest solution, or proves that there is none. Only a chosen strategy that says so
    /// may find one that is merely [feasible](crate::Outcome::Feasible).
    ///
    /// # Errors
    /// If the goal is of another puzzle, or the chosen algorithm or heuristic cannot serve this one.
    pub fn solve(&self, start: &Board, goal: &Goal) -> Result<Solution, Error> {
        solve::solve(&self.job(start, goal)?, self.choice)
    }

    /// Like [`solve`](Self::solve), and then finds every shortest solution. That second step obeys
    /// the limits, and is not in the counters.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), and if the chosen strategy is not exact.
    pub fn solve_all(&self, start: &Board, goal: &Goal) -> Result<Solution, Error> {
        solve::solve_all(&self.job(start, goal)?, self.choice)
    }

    /// The heuristic's lower bound on the moves from `start` to `goal`; `None` if a limit
    /// stopped the building of its tables.
    ///
    /// # Errors
    /// If the goal is of another puzzle, or the heuristic cannot serve this one.
    pub fn estimate(&self, start: &Board, goal: &Goal) -> Result<Option<u32>, Error> {
        estimator::estimate(&self.job(start, goal)?, self.choice.heuristic)
    }

    /// Counts the boards at each depth from `start`.
    ///
    /// Left to itself it uses the sweep where that applies and fits, and goes level by level
    /// otherwise. It can be held to [`Algorithm::Bitset`], [`Algorithm::Bfs`] or [`Algorithm::Parallel`].
    ///
    /// ```
    /// use hopsearch::{Puzzle, Solver};
    ///
    /// let solved = "sliding:3x3".parse::<Puzzle>()?.origin()?;
    /// let census = Solver::default().census(&solved)?;
    /// assert_eq!((census.total(), census.radius()), (181_440, Some(31)));
    /// # Ok::<(), hopsearch::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a heuristic or another algorithm was chosen.
    pub fn census(&self, start: &Board) -> Result<Census<Board>, Error> {
        census::census(&self.resources, self.choice, start)
    }

    /// Deals boards from which `goal` can be reached. `sample` is any board of the puzzle, and
    /// supplies the labels. The solver's depth limit does not apply.
    ///
    /// The boards are uniformly random, except at depths with too many boards to list, where random
    /// walks find them.
    ///
    /// ```
    /// use hopsearch::{Deal, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "sliding:3x3".parse()?;
    /// let solved = puzzle.origin()?;
    /// let goal = puzzle.goal(&solved, None)?;
    /// let solver = Solver::default();
    /// for board in solver.deal(&solved, &goal, Deal::new(5).depth(12).seed(2026))?.boards {
    ///     assert_eq!(solver.solve(&board, &goal)?.outcome.length(), Some(12));
    /// }
    /// # Ok::<(), hopsearch::Error>(())
    /// ```
    ///
    /// # Errors
    /// If too few such boards exist, in which case the message says how many do.
    pub fn deal(&self, sample: &Board, goal: &Goal, deal: Deal) -> Result<Dealt, Error> {
        deal::deal(&self.resources, self.choice, sample, goal, deal)
    }

    /// A census by the sweep, with a work folder or as one process of a cluster.
    #[cfg(feature = "cli")]
    pub(crate) fn long_census(
        &self,
        start: &Board,
        options: &LongOptions,
    ) -> Result<(Census<Board>, Option<LongCensus>), Error> {
        census::long_census(&self.resources, self.choice, start, options)
    }

    /// The same solver, held to `choice` in place of its own.
    pub(crate) fn choosing(&self, choice: Choice) -> Self {
        Self { choice, ..self.clone() }
    }

    /// The same solver, which tells `watcher` of each expansion if its choice is traced.
    pub(crate) fn watched(mut self, watcher: Watcher) -> Self {
        self.resources.watcher = Some(watcher);
        self
    }

    /// The same solver with the user's own heuristics, which a choice names by their places.
    pub(crate) fn guessing(mut self, guesses: Vec<Guess>) -> Self {
        self.resources.guesses = guesses;
        self
    }

    /// For a caller that gives each search a rayon pool to itself. Tables are then built only once.
    pub(crate) fn with_pool_for_each_search(mut self) -> Self {
        self.resources.tables.has_pool_for_each_search = true;
        self
    }

    /// The memory of the tables that it has loaded.
    pub(crate) fn table_bytes(&self) -> u64 {
        self.resources.tables.bytes()
    }

    /// Sets its heuristic against the true distance of each board from `goal`. `sample` supplies the labels.
    pub(crate) fn audit(&self, sample: &Board, goal: &Goal) -> Result<Audit, Error> {
        audit::audit(&self.job(sample, goal)?, self.choice)
    }

    /// Whether, left to itself, it is unlikely to solve this board in minutes.
    pub(crate) fn looks_out_of_reach(&self, start: &Board, goal: &Goal) -> bool {
        self.choice.algorithm.is_none()
            && self.job(start, goal).is_ok_and(|job| solve::looks_out_of_reach(&job))
    }

    /// Why `heuristic` cannot serve a board, if it cannot.
    pub(crate) fn obstacle(
        &self,
        heuristic: BoardHeuristic,
        start: &Board,
        goal: &Goal,
    ) -> Option<&'static str> {
        heuristic.obstacle(&self.job(start, goal).ok()?)
    }

    /// What can be proved of a board without a search.
    pub(crate) fn solvability(&self, start: &Board, goal: &Goal) -> Solvability {
        self.job(start, goal).map_or(Solvability::Unknown, |job| job.solvability().clone())
    }

    /// How many boards `start` can reach, if that can be told in a moment.
    pub(crate) fn quick_count(&self, start: &Board) -> Option<u128> {
        self.resources.reaches.count(start, &after_a_moment())
    }

    /// The same solver, with its limits changed.
    pub(crate) fn limited(&self, change: impl FnOnce(&mut Limits)) -> Self {
        let mut solver = self.clone();
        change(&mut solver.resources.limits);
        solver
    }

    pub(crate) fn choice(&self) -> Choice {
        self.choice
    }

    pub(crate) fn current_limits(&self) -> &Limits {
        &self.resources.limits
    }

    /// Fails once the cancel flag is set.
    pub(crate) fn check_cancelled(&self) -> Result<(), Stop> {
        if self.resources.limits.is_cancelled() { Err(Stop::Cancelled) } else { Ok(()) }
    }

    fn job<'a>(&'a self, start: &'a Board, goal: &'a Goal) -> Result<Job<'a>, Error> {
        Job::new(&self.resources, start, goal)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Solver")
            .field("search", &Search { limits: self.resources.limits.clone() })
            .field("algorithm", &self.choice.algorithm)
            .field("heuristic", &self.choice.heuristic)
            .field("cache_dir", &self.resources.tables.folder)
            .finish_non_exhaustive()
    }
}
