//! How a search ended, and what it cost.

use std::fmt;
use std::time::Duration;

use super::words;

/// The result of a search for a path.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<S> {
    /// How the search ended.
    pub outcome: Outcome<S>,
    /// What it cost.
    pub stats: Stats,
}

impl<S> Report<S> {
    /// The report of a search that gave up, and then of the `next` one on the same problem.
    pub(crate) fn followed_by(self, mut next: Self) -> Self {
        if let (
            Outcome::Stopped { lower_bound: before, .. },
            Outcome::Stopped { lower_bound, .. },
        ) = (&self.outcome, &mut next.outcome)
        {
            *lower_bound = (*lower_bound).max(*before);
        }
        let (first, second) = (self.stats, next.stats);
        let stats = Stats {
            expanded: first.expanded + second.expanded,
            generated: first.generated + second.generated,
            stored: first.stored.max(second.stored),
            visited: first.visited.max(second.visited),
            peak_bytes: first.peak_bytes.max(second.peak_bytes),
            peak_frontier: first.peak_frontier.max(second.peak_frontier),
            deepest: first.deepest.max(second.deepest),
            elapsed: first.elapsed + second.elapsed,
            levels: if second.expanded == 0 && first.expanded > 0 {
                first.levels
            } else {
                second.levels
            },
        };
        Self { outcome: next.outcome, stats }
    }
}

/// The ways a search can end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome<S> {
    /// A shortest path, from the start to a goal inclusive.
    Found(Vec<S>),
    /// Proved: no path exists.
    Unreachable,
    /// The search ended without an answer.
    #[non_exhaustive]
    Stopped {
        /// What ended it.
        cause: Stop,
        /// Proved: no path has fewer moves.
        lower_bound: usize,
    },
    /// A path that may not be a shortest one. Only a strategy that says so ends this way.
    #[non_exhaustive]
    Feasible {
        /// From the start to a goal inclusive.
        path: Vec<S>,
        /// Proved: no path has fewer moves.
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

    /// The path, shortest or not.
    pub fn any_path(&self) -> Option<&[S]> {
        match self {
            Self::Found(path) | Self::Feasible { path, .. } => Some(path),
            _ => None,
        }
    }

    /// The moves that every path is proved to need; `None` if it is proved that there is no path.
    pub fn lower_bound(&self) -> Option<usize> {
        match *self {
            Self::Stopped { lower_bound, .. } | Self::Feasible { lower_bound, .. } => {
                Some(lower_bound)
            }
            _ => self.length(),
        }
    }

    /// What is left of it if the search's heuristic may have overestimated.
    pub(crate) fn without_bounds(self) -> Self {
        match self {
            Self::Found(path) | Self::Feasible { path, .. } => {
                Self::Feasible { lower_bound: usize::from(path.len() > 1), path }
            }
            Self::Stopped { cause, .. } => Self::Stopped { cause, lower_bound: 0 },
            Self::Unreachable => Self::Unreachable,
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
    /// The sweep knows its memory in advance, and that is past the limit.
    #[non_exhaustive]
    WillNotFit {
        /// The memory it needs, or `u64::MAX` if that is more.
        bytes: u64,
    },
    /// The time limit passed.
    Timeout,
    /// No path was found within the depth limit.
    Depth,
    /// The limit on expanded states passed.
    Expansions,
    /// The cancel flag was set.
    Cancelled,
    /// A heuristic marked [`Consistent`](crate::Consistent) is not.
    Inconsistent,
    /// A beam ran out of states, after dropping some that may lead to a goal.
    DeadEnd,
    /// The command's work folder is full, or cannot be used.
    Disk,
    /// Another process of the command's cluster stopped, or was lost.
    Peer,
}

impl fmt::Display for Stop {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match *self {
            Self::Memory => "the memory limit was reached",
            Self::WillNotFit { bytes: u64::MAX } => {
                "the sweep needs more memory than any machine has"
            }
            Self::WillNotFit { bytes } => {
                let needed = words::bytes(bytes);
                return write!(formatter, "the sweep needs {needed}, more than the memory limit");
            }
            Self::Timeout => "the time limit was reached",
            Self::Depth => "the depth limit was reached",
            Self::Expansions => "the limit on expanded states was reached",
            Self::Cancelled => "the search was interrupted",
            Self::DeadEnd => "the beam came to a dead end",
            Self::Disk => "the disk limit was reached",
            Self::Peer => "another process stopped",
            Self::Inconsistent => "the heuristic is not consistent",
        })
    }
}

impl std::error::Error for Stop {}

/// What a search cost. Each counter means the same for every algorithm.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Times a state's neighbours were listed: both sides, repeats included. Reading the path back
    /// is not counted.
    pub expanded: u64,
    /// Neighbours produced, before any duplicate or parent was dropped.
    pub generated: u64,
    /// The most states held at once.
    pub stored: u64,
    /// The most memory that the search's own tables and buffers took at once.
    pub peak_bytes: u64,
    /// Wall-clock time.
    pub elapsed: Duration,
    /// Each finished level or bound, in order. They are the same at any thread count.
    pub levels: Vec<Level>,
    /// The most states waiting to be expanded at once. Levels that are expanded in bulk are counted
    /// whole, and the threads of a depth-first search each by itself.
    pub peak_frontier: u64,
    /// The most moves from its own end of any state that waited to be expanded.
    pub deepest: usize,
    /// `stored`, with the states of old levels that were let go.
    pub(crate) visited: u64,
}

/// A finished breadth-first level, or a finished bound of an informed search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The end it grew from.
    pub side: Side,
    /// Moves from that end, or the bound on the solution's length.
    pub depth: usize,
    /// States at that depth, or states expanded under that bound.
    pub states: u64,
}

/// One end of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// From the start.
    Forward,
    /// From the goals.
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
    /// States held now.
    pub stored: u64,
    /// Memory held now.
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
    /// States at each finished depth, from 0.
    pub counts: Vec<u64>,
    /// Up to 100 states at the radius; none if the census was stopped.
    pub farthest: Vec<S>,
    /// What ended the census early, if anything did.
    pub stopped: Option<Stop>,
    /// What it cost.
    pub stats: Stats,
    /// Whether memory stopped it, and the moves reach too few of all arrangements to suit the sweep.
    pub(crate) is_sparse: bool,
}

impl<S> Census<S> {
    /// States in all finished levels.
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
