//! The results that a solver's public methods return: the outcome of one search with its path and statistics,
//! the set of all shortest solutions, and a batch of randomly generated boards. Their states are boards by
//! default, but may be those of another kind of search problem.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use super::heuristics::BoardHeuristic;
use crate::base::report::{Outcome, Stats, Stop};
use crate::board::puzzle::Board;
use crate::solver::{Algorithm, Proof, SearchResult, ShortestPaths, StateRef};

/// What a [`Solver`](crate::Solver) found out about an instance whose states have the type `S`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution<S = Board> {
    /// How the search ended.
    pub outcome: Outcome<S>,
    /// The total cost of the path's moves, if there is a path. With unit costs it is the length.
    pub cost: Option<f64>,
    /// A proved lower bound on the cost of every path.
    pub cost_bound: f64,
    /// The cost of all the methods that were tried, including those that gave up. The levels are
    /// those of the last method.
    pub stats: Stats,
    /// A sentence that says why no path was found, if none was.
    pub reason: Option<String>,
    /// Every shortest solution, if [`Solver::solve_all`](crate::Solver::solve_all) found them.
    pub solutions: Option<Solutions<S>>,
    /// The algorithm that ran.
    pub algorithm: Algorithm,
    /// The built-in heuristic for boards that it used, if any.
    pub heuristic: Option<BoardHeuristic>,
    /// The number of threads that the algorithm could use.
    pub threads: usize,
    /// The time spent outside the search, on building or loading tables.
    pub setup: Duration,
    /// The heuristic's value at the start, rounded down, if one was used.
    pub estimate: Option<u32>,
    /// How it is known that there is no path, if there is none.
    pub proof: Option<Proof>,
}

impl<S> Solution<S> {
    pub(crate) fn new(result: SearchResult, typed: fn(StateRef) -> S) -> Self {
        Self {
            outcome: result.outcome.map(typed),
            cost: result.cost,
            cost_bound: result.cost_bound,
            stats: result.stats,
            reason: result.reason,
            solutions: result.paths.map(|paths| Solutions { paths, typed }),
            proof: result.proof,
            algorithm: result.algorithm,
            heuristic: result
                .heuristic
                .filter(|_| !result.is_heuristic_custom)
                .and_then(BoardHeuristic::of_name),
            threads: result.threads,
            setup: result.setup,
            estimate: result.estimate.map(|moves| moves as u32),
        }
    }
}

/// Every shortest solution of an instance. Two solutions differ if they pass through different
/// states.
///
/// They are held as a graph, so they can be counted however many there are, and listed lazily.
///
/// ```
/// use hopsearch::{Puzzle, Solver};
///
/// let puzzle: Puzzle = "grasshopper".parse()?;
/// let start = puzzle.start()?;
/// let solution = Solver::default().solve_all(&start, &puzzle.goal(&start, None)?)?;
/// let solutions = solution.solutions.expect("the ring can be solved");
/// assert_eq!(solutions.count(), 444);
/// assert!(solutions.paths().all(|path| path.len() == 21));
/// # Ok::<(), hopsearch::Error>(())
/// ```
#[derive(Clone)]
pub struct Solutions<S = Board> {
    paths: ShortestPaths,
    typed: fn(StateRef) -> S,
}

impl<S> Solutions<S> {
    /// The number of shortest solutions, or `u128::MAX` if there are at least that many.
    pub fn count(&self) -> u128 {
        self.paths.count()
    }

    /// Lists each solution as its states, from the start to a goal inclusive.
    pub fn paths(&self) -> impl Iterator<Item = Vec<S>> {
        self.paths.paths().map(|path| path.into_iter().map(self.typed).collect())
    }
}

impl<S> fmt::Debug for Solutions<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solutions").field("count", &self.count()).finish_non_exhaustive()
    }
}

pub(crate) fn to_board(state: StateRef) -> Board {
    state.typed::<Board>().clone()
}

// The states are immutable boards, so a panic cannot leave them half changed.
impl UnwindSafe for Solutions {}
impl RefUnwindSafe for Solutions {}

pub(crate) fn erase(board: Board) -> StateRef {
    Arc::new(board)
}

/// The boards that [`Solver::deal`](crate::Solver::deal) dealt.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dealt<S = Board> {
    /// The distinct, solvable starts. There are as many as were asked for, unless a limit stopped
    /// the deal.
    pub boards: Vec<S>,
    /// The limit that stopped the deal, if one did.
    pub stopped: Option<Stop>,
}
