//! Defines [`Solver`] and the builder methods that configure it. It holds the time and memory limits, the
//! choice of algorithm and heuristic, and the precomputed heuristic tables that searches share. The solving
//! itself is done elsewhere.

use std::any::Any;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::choice::Choice;
use super::custom_heuristic::HeuristicFn;
use super::strategy::Algorithm;
use super::tables::{TableEvent, TableSettings};
use crate::algo::search::Search;
use crate::base::report::Stop;
use crate::engine::Limits;
use crate::platform::threads::lock;

/// The settings for solving boards and other instances. Unless it is told otherwise, a solver picks
/// the fastest exact method that fits the memory limit.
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
    pub(crate) limits: Limits,
    pub(crate) choice: Choice,
    pub(crate) tables: TableSettings,
    /// Whether vector instructions are avoided.
    pub(crate) is_portable: bool,
    /// Whether every move counts as 1, for work that asks about depths and not about costs.
    pub(crate) counts_moves: bool,
    /// Whether the time limit leaves out the building of tables, as it does in a comparison.
    pub(crate) has_untimed_tables: bool,
    /// The functions of the custom heuristics.
    pub(crate) custom_heuristics: Vec<HeuristicFn>,
    /// What each domain keeps from one search to the next. Clones share these.
    caches: Arc<Mutex<Vec<Arc<dyn Any + Send + Sync>>>>,
}

impl Solver {
    /// A solver with the limits, cancel flag and observer of `search`.
    pub fn new(search: Search) -> Self {
        Self::default().limits(search)
    }

    /// Replaces the limits, cancel flag and observer, keeping the tables.
    pub fn limits(mut self, search: Search) -> Self {
        self.limits = search.limits;
        self
    }

    /// Uses this algorithm instead of choosing one.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.choice.algorithm = Some(algorithm);
        self
    }

    /// Makes [`Algorithm::Astar`] order states by g + `weight` · h (weighted A*). The weight must
    /// be at least 1. The path is then at most `weight` times as long as a shortest one.
    pub fn weight(mut self, weight: f64) -> Self {
        self.choice.tuning.weight = Some(weight);
        self
    }

    /// Makes [`Algorithm::Beam`] keep this many states of each level. The default is 1,000.
    pub fn width(mut self, boards: usize) -> Self {
        self.choice.tuning.width = Some(boards);
        self
    }

    /// Turns move pruning and lookahead on or off for [`Algorithm::Idastar`]. By default that depends on
    /// the heuristic.
    pub fn pruning(mut self, is_on: bool) -> Self {
        self.choice.tuning.pruning = Some(is_on.into());
        self
    }

    /// Keeps pattern databases in this folder between runs. Without one, no file is touched.
    pub fn cache_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.tables.folder = Some(folder.into());
        self
    }

    /// Calls `observer` before a pattern database is built, and if one cannot be saved.
    pub fn on_table(mut self, observer: impl Fn(&TableEvent) + Send + Sync + 'static) -> Self {
        self.tables.observer = Some(Arc::new(observer));
        self
    }

    /// Sets whether the bitset BFS may use the processor's vector (SIMD) instructions. By default
    /// it may.
    pub fn simd(mut self, enabled: bool) -> Self {
        self.is_portable = !enabled;
        self
    }

    /// A copy of this solver that uses `choice`.
    pub(crate) fn choosing(&self, choice: Choice) -> Self {
        Self { choice, ..self.clone() }
    }

    /// The cache of type `T`, which is created on first use.
    pub(crate) fn cache<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let mut caches = lock(&self.caches);
        caches.iter().find_map(|cache| Arc::clone(cache).downcast().ok()).unwrap_or_else(|| {
            let cache = Arc::<T>::default();
            caches.push(cache.clone());
            cache
        })
    }

    /// A copy of this solver, with `change` applied to its limits.
    pub(crate) fn limited(&self, change: impl FnOnce(&mut Limits)) -> Self {
        let mut solver = self.clone();
        change(&mut solver.limits);
        solver
    }

    /// Fails once the cancel flag is set.
    pub(crate) fn check_cancelled(&self) -> Result<(), Stop> {
        if self.limits.is_cancelled() { Err(Stop::Cancelled) } else { Ok(()) }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Solver")
            .field("search", &Search { limits: self.limits.clone() })
            .field("algorithm", &self.choice.algorithm)
            .field("heuristic", &self.choice.heuristic)
            .field("cache_dir", &self.tables.folder)
            .finish_non_exhaustive()
    }
}
