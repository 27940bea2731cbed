//! The types of a search's results: how it ended (with a path, with proof that there is none, or at a limit),
//! the time, memory and expansions that it took, and its progress after each level. It also has the result of
//! a *census*, which counts the states at each distance from the start.

use std::fmt;
use std::time::Duration;

use super::words;

/// The result of a search for a path.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<S> {
    /// How the search ended.
    pub outcome: Outcome<S>,
    /// What the search cost.
    pub stats: Stats,
    /// The total cost of the path's moves, if there is a path. With unit costs it is the length.
    pub cost: Option<f64>,
    /// A proved lower bound on the cost of every path. It is infinite if there is none.
    pub cost_bound: f64,
    /// The path's cost in ticks, which is exact.
    pub(crate) ticks: u64,
}

impl<S> Report<S> {
    /// The report of a caller's own algorithm, which has found a best `path` or proved that there is none.
    /// Its `cost` counts the moves, and its counters are 0 until the caller sets them.
    pub fn new(path: Option<Vec<S>>) -> Self {
        let outcome =
            path.filter(|path| !path.is_empty()).map_or(Outcome::Unreachable, Outcome::Found);
        Self::of_unit_costs(outcome, Stats::default())
    }

    /// The report of a problem whose moves all cost 1.
    pub(crate) fn of_unit_costs(outcome: Outcome<S>, stats: Stats) -> Self {
        let cost = outcome.any_path().map(|path| (path.len() - 1) as f64);
        let cost_bound = outcome.lower_bound().map_or(f64::INFINITY, |moves| moves as f64);
        Self { outcome, stats, cost, cost_bound, ticks: cost.unwrap_or(0.0) as u64 }
    }

    /// The same report, with each state of its path converted.
    pub fn map<T>(self, convert: impl FnMut(S) -> T) -> Report<T> {
        let Self { outcome, stats, cost, cost_bound, ticks } = self;
        Report { outcome: outcome.map(convert), stats, cost, cost_bound, ticks }
    }

    /// Drops the claims that rely on an admissible heuristic, for a search whose heuristic may have
    /// overestimated. A path becomes only feasible, and only the cost of one move is still proved.
    pub(crate) fn without_bounds(self, least_move_cost: f64) -> Self {
        let (outcome, cost_bound) = match self.outcome {
            Outcome::Found(path) | Outcome::Feasible { path, .. } => {
                let lower_bound = usize::from(path.len() > 1);
                (Outcome::Feasible { lower_bound, path }, lower_bound as f64 * least_move_cost)
            }
            Outcome::Stopped { cause, .. } => (Outcome::Stopped { cause, lower_bound: 0 }, 0.0),
            Outcome::Unreachable => return self,
        };
        Self { outcome, cost_bound, ..self }
    }

    /// Combines the report of a search that gave up with that of the `next` search of the same
    /// problem. Work and time are added up, and each peak is the larger of the two.
    pub(crate) fn followed_by(self, mut next: Self) -> Self {
        if let (
            Outcome::Stopped { lower_bound: before, .. },
            Outcome::Stopped { lower_bound, .. },
        ) = (&self.outcome, &mut next.outcome)
        {
            *lower_bound = (*lower_bound).max(*before);
            next.cost_bound = next.cost_bound.max(self.cost_bound);
        }
        let (first, second) = (self.stats, next.stats);
        let stats = Stats {
            expanded: first.expanded + second.expanded,
            generated: first.generated + second.generated,
            stored: first.stored.max(second.stored),
            peak_bytes: first.peak_bytes.max(second.peak_bytes),
            peak_frontier: first.peak_frontier.max(second.peak_frontier),
            deepest: first.deepest.max(second.deepest),
            elapsed: first.elapsed + second.elapsed,
            meeting: second.meeting,
            was_handed_over: second.was_handed_over,
            levels: if second.expanded == 0 && first.expanded > 0 {
                first.levels
            } else {
                second.levels
            },
        };
        Self { stats, ..next }
    }
}

/// The ways a search can end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome<S> {
    /// A shortest path, from the start to a goal inclusive. If moves have costs, it is a cheapest one.
    Found(Vec<S>),
    /// The search proved that no path exists.
    Unreachable,
    /// The search ended without an answer.
    #[non_exhaustive]
    Stopped {
        /// Why the search stopped.
        cause: Stop,
        /// A proved lower bound: no path has fewer moves.
        lower_bound: usize,
    },
    /// A path that may not be a shortest one. Only inexact strategies, such as greedy search, end
    /// this way.
    #[non_exhaustive]
    Feasible {
        /// The states of the path, from the start to a goal inclusive.
        path: Vec<S>,
        /// A proved lower bound: no path has fewer moves.
        lower_bound: usize,
    },
}

impl<S> Outcome<S> {
    /// The path, if one was proved shortest.
    pub fn path(&self) -> Option<&[S]> {
        match self {
            Self::Found(path) => Some(path),
            _ => None,
        }
    }

    /// The number of moves, if a path was proved shortest.
    pub fn length(&self) -> Option<usize> {
        self.path().map(|path| path.len().saturating_sub(1))
    }

    /// The path, whether or not it was proved shortest.
    pub fn any_path(&self) -> Option<&[S]> {
        match self {
            Self::Found(path) | Self::Feasible { path, .. } => Some(path),
            _ => None,
        }
    }

    /// The number of moves that every path is proved to need, or `None` if it is proved that there
    /// is no path. If moves have costs, use [`Report::cost_bound`] instead.
    pub fn lower_bound(&self) -> Option<usize> {
        match *self {
            Self::Stopped { lower_bound, .. } | Self::Feasible { lower_bound, .. } => {
                Some(lower_bound)
            }
            _ => self.length(),
        }
    }

    pub(crate) fn map<T>(self, convert: impl FnMut(S) -> T) -> Outcome<T> {
        match self {
            Self::Feasible { path, lower_bound } => {
                Outcome::Feasible { path: path.into_iter().map(convert).collect(), lower_bound }
            }
            Self::Found(path) => Outcome::Found(path.into_iter().map(convert).collect()),
            Self::Unreachable => Outcome::Unreachable,
            Self::Stopped { cause, lower_bound } => Outcome::Stopped { cause, lower_bound },
        }
    }
}

/// Why a search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// A table would have grown past the memory limit, or the system refused the memory.
    Memory,
    /// The bitset BFS computes its memory in advance, and it would need more than the limit.
    #[non_exhaustive]
    WillNotFit {
        /// The memory it needs, or `u64::MAX` if that is more.
        bytes: u64,
    },
    /// The time limit passed.
    Timeout,
    /// No path was found within the depth limit.
    Depth,
    /// The limit on expanded states was reached.
    Expansions,
    /// The cancel flag was set.
    Cancelled,
    /// A heuristic marked [`Consistent`](crate::Consistent) turned out to be inconsistent.
    Inconsistent,
    /// A beam search ran out of states, after dropping some that may lead to a goal.
    DeadEnd,
    /// The command's work folder is full, or cannot be used.
    Disk,
    /// Another process of the command's cluster stopped, or was lost.
    Peer,
    /// A move's cost is negative, or is not a finite number.
    InvalidCost,
    /// Every path that is left costs too much to be added up exactly.
    CostOverflow,
}

impl fmt::Display for Stop {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match *self {
            Self::Memory => "the memory limit was reached",
            Self::WillNotFit { bytes: u64::MAX } => {
                "the bitset BFS needs more memory than any machine has"
            }
            Self::WillNotFit { bytes } => {
                let needed = words::bytes(bytes);
                return write!(
                    formatter,
                    "the bitset BFS needs {needed}, more than the memory limit"
                );
            }
            Self::Timeout => "the time limit was reached",
            Self::Depth => "the depth limit was reached",
            Self::Expansions => "the limit on expanded states was reached",
            Self::Cancelled => "the search was interrupted",
            Self::DeadEnd => "the beam came to a dead end",
            Self::Disk => "the disk limit was reached",
            Self::Peer => "another process stopped",
            Self::InvalidCost => "a move's cost is negative or is not a finite number",
            Self::CostOverflow => "the path's cost is too large to add up exactly",
            Self::Inconsistent => "the heuristic is not consistent",
        })
    }
}

impl std::error::Error for Stop {}

/// What a search cost. Each counter means the same for every algorithm.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The number of times that a state's neighbours were listed, on both sides and including
    /// repeats. Reconstructing the path is not counted.
    pub expanded: u64,
    /// The number of neighbours produced, before any duplicate or parent was dropped.
    pub generated: u64,
    /// The most states held at once.
    pub stored: u64,
    /// The most memory that the search's own tables and buffers took at once.
    pub peak_bytes: u64,
    /// Wall-clock time.
    pub elapsed: Duration,
    /// Each finished level or bound, in order. They are the same at any thread count.
    pub levels: Vec<Level>,
    /// The largest size of the frontier (the open list). A level that is expanded in bulk counts in
    /// full. In a depth-first search, each thread's frontier is measured separately.
    pub peak_frontier: u64,
    /// The greatest depth of any state on the frontier, measured from the end at which its side of
    /// the search began.
    pub deepest: usize,
    /// For a search from both ends: the index in the path of the state at which they met.
    pub(crate) meeting: Option<usize>,
    /// Whether a parallel algorithm handed the search over to its serial form.
    pub(crate) was_handed_over: bool,
}

/// A finished breadth-first level, or a finished bound of an informed search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The side of the search that the level belongs to.
    pub side: Side,
    /// The number of moves from that side's end, or the bound on the solution's length.
    pub depth: usize,
    /// The number of states at that depth, or of states expanded under that bound.
    pub states: u64,
}

/// One side of a search, which is named for its direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The side that searches from the start.
    Forward,
    /// The side that searches from the goals.
    Backward,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Forward, Self::Backward];

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Forward => "forward",
            Self::Backward => "backward",
        }
    }
}

/// What the observer of a search is told after each finished level.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The level just finished.
    pub level: Level,
    /// [`Stats::expanded`] so far.
    pub expanded: u64,
    /// The number of states that are stored now.
    pub stored: u64,
    /// The memory that the search holds now.
    pub bytes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
    /// The length of the best path so far, in a search that goes on to shorten it. The level's
    /// depth is then the lower bound.
    pub best_length: Option<usize>,
}

/// The number of states at each depth from a start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census<S> {
    /// The number of states at each finished depth, from depth 0.
    pub counts: Vec<u64>,
    /// Up to 100 states at the greatest depth. It is empty if the census was stopped.
    pub farthest: Vec<S>,
    /// What ended the census early, if anything did.
    pub stopped: Option<Stop>,
    /// What the census cost.
    pub stats: Stats,
    /// Whether the census ran out of memory in a sparse space: one in which so few of all the
    /// arrangements are reachable that the bitset BFS does not suit it.
    pub(crate) is_sparse: bool,
}

impl<S> Census<S> {
    /// The number of states in all the finished levels.
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The greatest depth of any state, known only if the census is complete.
    pub fn radius(&self) -> Option<usize> {
        self.counts.len().checked_sub(1).filter(|_| self.stopped.is_none())
    }

    pub(crate) fn map<T>(self, convert: impl FnMut(S) -> T) -> Census<T> {
        let Self { counts, farthest, stopped, stats, is_sparse } = self;
        Census {
            counts,
            farthest: farthest.into_iter().map(convert).collect(),
            stopped,
            stats,
            is_sparse,
        }
    }
}

/// How many of the farthest states a census keeps.
pub(crate) const FARTHEST_KEPT: usize = 100;

/// What an algorithm returns: a path, `None` as proof that there is none, or why it stopped.
pub(crate) type Answer<S> = Result<Option<Vec<S>>, Stop>;
