//! The [`Search`] type, and the methods that set its limits.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::base::problem::Problem;
use crate::base::report::{Answer, Progress, Report};
use crate::engine::{Limits, Monitor, Objective, OneWay, run_search};

/// Limits, a cancel flag and an observer, with a method for each algorithm.
///
/// Every method finds a path, proves that there is none, or says what stopped it. The path is a
/// shortest one, except where a method says that it may be [`Feasible`](crate::Outcome::Feasible).
/// A new `Search` has no limits. The parallel methods run in the caller's rayon pool, and a panic in the
/// problem reaches the caller.
///
/// ```
/// use std::time::Duration;
/// use hopsearch::{Predecessors, Problem, Search};
///
/// /// A knight on an endless board.
/// struct Knight;
///
/// impl Problem for Knight {
///     type State = (i32, i32);
///
///     fn successors(&self, &(x, y): &(i32, i32), mut visit: impl FnMut((i32, i32))) {
///         for (dx, dy) in [(1, 2), (2, 1), (-1, 2), (-2, 1)] {
///             visit((x + dx, y + dy));
///             visit((x - dx, y - dy));
///         }
///     }
/// }
///
/// impl Predecessors for Knight {
///     fn predecessors(&self, square: &(i32, i32), visit: impl FnMut((i32, i32))) {
///         self.successors(square, visit);
///     }
/// }
///
/// let search = Search::new().timeout(Duration::from_secs(60)).max_memory(1 << 30);
/// let one_ended = search.bfs(&Knight, (0, 0), |&square| square == (30, 30));
/// let two_ended = search.bidir(&Knight, (0, 0), [(30, 30)]);
/// assert_eq!(one_ended.outcome.length(), Some(20));
/// assert_eq!(two_ended.outcome.length(), Some(20));
/// assert!(two_ended.stats.expanded < one_ended.stats.expanded);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Search {
    pub(crate) limits: Limits,
}

impl Search {
    /// A search with no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops before the search's tables would grow past `bytes`.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.limits.max_memory = Some(bytes);
        self
    }

    /// Stops each search once it has run this long.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.limits.timeout = Some(timeout);
        self
    }

    /// Looks for solutions of at most this many moves.
    pub fn max_depth(mut self, moves: usize) -> Self {
        self.limits.max_depth = Some(moves);
        self
    }

    /// Stops once this many states have been expanded: exactly on one thread, and soon after on more.
    pub fn max_expanded(mut self, states: u64) -> Self {
        self.limits.max_expanded = Some(states);
        self
    }

    /// Stops soon after `flag` is set, from any thread.
    pub fn cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.limits.cancel = Some(flag);
        self
    }

    /// Calls `observer` after each finished level or bound.
    pub fn on_level(mut self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.limits.observer = Some(Arc::new(observer));
        self
    }

    pub(super) fn run<P: Problem>(
        &self,
        problem: &P,
        start: P::State,
        objective: Objective,
        search: impl FnOnce(&Monitor, P::State) -> Answer<P::State>,
    ) -> Report<P::State> {
        let costs = problem.cost_model(&start);
        run_search(&self.limits, (&OneWay(problem), costs), objective, |monitor| {
            search(monitor, start)
        })
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Search")
            .field("max_memory", &self.limits.max_memory)
            .field("timeout", &self.limits.timeout)
            .field("max_depth", &self.limits.max_depth)
            .field("max_expanded", &self.limits.max_expanded)
            .finish_non_exhaustive()
    }
}
