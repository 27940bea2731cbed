//! What a solver says about a board.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use super::heuristics::BoardHeuristic;
use crate::base::report::{Outcome, Stats, Stop};
use crate::board::puzzle::Board;
use crate::solver::{Algorithm, SearchResult, ShortestPaths, StateRef};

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
}

impl From<SearchResult> for Solution {
    fn from(result: SearchResult) -> Self {
        Self {
            outcome: result.outcome.map(to_board),
            stats: result.stats,
            reason: result.reason,
            solutions: result.paths.map(Solutions),
            algorithm: result.algorithm,
            heuristic: result.heuristic.and_then(|name| name.parse().ok()),
            threads: result.threads,
            setup: result.setup,
            estimate: result.estimate.map(|moves| moves as u32),
        }
    }
}

/// Every shortest solution of a board. Two solutions differ if they pass through different boards.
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
pub struct Solutions(ShortestPaths);

impl Solutions {
    /// How many there are, or `u128::MAX` if there are at least that many.
    pub fn count(&self) -> u128 {
        self.0.count()
    }

    /// Each solution as its boards, from the start to a goal inclusive.
    pub fn paths(&self) -> impl Iterator<Item = Vec<Board>> {
        self.0.paths().map(|path| path.into_iter().map(to_board).collect())
    }
}

impl fmt::Debug for Solutions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solutions").field("count", &self.count()).finish_non_exhaustive()
    }
}

pub(crate) fn to_board(state: StateRef) -> Board {
    state.typed::<Board>().clone()
}

// Its states are boards, which nothing can change.
impl UnwindSafe for Solutions {}
impl RefUnwindSafe for Solutions {}

pub(crate) fn erase(board: Board) -> StateRef {
    Arc::new(board)
}

/// The boards that [`Solver::deal`](crate::Solver::deal) dealt.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dealt {
    /// Distinct and solvable; as many as were asked for, unless a limit stopped the deal.
    pub boards: Vec<Board>,
    /// The limit that stopped it, if one did.
    pub stopped: Option<Stop>,
}
