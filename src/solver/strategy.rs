//! The table of search strategies, such as BFS and A*, from which the `Algorithm` enum is generated. Each row
//! gives an algorithm's name, its properties, the settings that it takes, and the call that runs it. The
//! help, the error messages, the defaults of `compare` and the checks on options are all derived from this
//! table.

use super::run::{Run, TypedInstance};
use super::tuning::{DEFAULT_WIDTH, Setting};
use crate::algo;
use crate::algo::best_first::Priority;
use crate::algo::dfs::GoalTest;
use crate::algo::direction_optimising::StepRule;
use crate::base::named::named_enum;
use crate::base::report::Answer;
use crate::base::words::listed;

/// Declares [`Algorithm`] from rows of the form
/// `Variant = "name", (traits), [settings], |run| search;`.
macro_rules! strategies {
    ($($(#[$doc:meta])* $variant:ident = $name:literal $(| $alias:literal)*, $traits:expr, [$($setting:ident),*], |$run:ident| $search:expr;)+) => {
        named_enum! {
            /// A search strategy. [`ALL`](Self::ALL) has the first eight, each of which returns a
            /// shortest solution. The others must be asked for by name.
            pub enum Algorithm as "algorithm", of which ALL lists 8 { $($(#[$doc])* $variant = $name $(| $alias)*,)+ }
        }

        impl Algorithm {
            const fn traits(self) -> (Direction, Threads, Memory, Paths) {
                use {Direction::*, Memory::*, Paths::*, Threads::*};
                match self { $(Self::$variant => $traits,)+ }
            }

            pub(crate) fn takes(self, setting: Setting) -> bool {
                match self { $(Self::$variant => [$(Setting::$setting),*].contains(&setting),)+ }
            }

            pub(super) fn search<P: TypedInstance>(self, run: &Run<P>) -> Answer<P::State> {
                match self { $(Self::$variant => { let $run = run; $search })+ }
            }
        }
    };
}

strategies! {
    /// Breadth-first search from the start.
    Bfs = "bfs", (FromStart, OneThread, StatesMet, Shortest), [Steps, GoalTest, Census],
        |run| match run.tuning.goal_test {
            Some(GoalTest::Expansion) => run.numbered(&|space| algo::late_bfs::search(run.monitor, space)),
            _ => algo::bfs::serial(run.monitor, run.moves, run.start(), run.goal, run.trace),
        };

    /// Breadth-first search from both ends.
    Bidir = "bidir", (FromBothEnds, OneThread, StatesMet, Shortest), [Steps],
        |run| algo::bidir::serial(run.monitor, run.moves, run.start(), &mut run.goals(), run.trace);

    /// `bfs` with each level split over threads.
    Parallel = "parallel", (FromStart, ManyThreads, StatesMet, Shortest), [Census],
        |run| algo::bfs::parallel(run.monitor, run.moves, run.start(), run.goal);

    /// `bidir` with each level split over threads.
    ParallelBidir = "parallel-bidir", (FromBothEnds, ManyThreads, StatesMet, Shortest), [],
        |run| algo::bidir::parallel(run.monitor, run.moves, run.start(), &mut run.goals());

    /// Breadth-first search from both ends, with one bit for every state of the puzzle.
    Bitset = "bitset", (FromBothEnds, ManyThreads, WholeSpace, Shortest), [Census],
        |run| run.specialised();

    /// A*: best-first search by g + h. With a [weight](crate::Solver::weight) above 1, its path may
    /// not be a shortest one.
    Astar = "astar", (FromStart, OneThread, StatesMet, Shortest), [Costs, Heuristic, Steps, Ties, Tree, Weight],
        |run| {
            let priority = run.tuning.overweight().map_or(Priority::AStar, Priority::Weighted);
            run.numbered(&|space| algo::best_first::search(run.monitor, space, priority, run.tuning.variant()))
        };

    /// IDA*: iterative deepening on g + h, which needs almost no memory.
    Idastar = "idastar", (FromStart, ManyThreads, OnePath, Shortest), [Costs, Heuristic, Steps, Pruning],
        |run| run.idastar();

    /// BAE*: bidirectional best-first search, whose priority also includes the known error of the
    /// opposite side's heuristic.
    Baestar = "baestar", (FromBothEnds, OneThread, StatesMet, Shortest), [Costs, Heuristic, Steps, Ties],
        |run| run.numbered(&|space| algo::baestar::search(run.monitor, space, run.tuning.ties));

    /// Depth-first search. Its path may not be a shortest one.
    Dfs = "dfs", (FromStart, OneThread, StatesMet, Any), [Steps, GoalTest],
        |run| {
            let goal_test = run.tuning.goal_test.unwrap_or(GoalTest::Expansion);
            run.numbered(&|space| algo::dfs::search(run.monitor, space, goal_test))
        };

    /// Iterative deepening with no heuristic.
    Iddfs = "iddfs", (FromStart, OneThread, OnePath, ShortestByName), [Steps],
        |run| algo::iddfs::search(
            run.monitor, run.moves, run.start(), run.goal, run.exhaustion_check(), run.trace,
        );

    /// Greedy best-first search, by the heuristic alone. Its path may not be a shortest one.
    Greedy = "greedy", (FromStart, OneThread, StatesMet, Any), [Costs, Heuristic, Steps, Ties, Tree],
        |run| run.numbered(&|space| algo::best_first::search(run.monitor, space, Priority::Greedy, run.tuning.variant()));

    /// Beam search: breadth-first search that keeps only the best states of each level. Its path
    /// may not be a shortest one, and it may find none.
    Beam = "beam", (FromStart, OneThread, StatesMet, Any), [Costs, Heuristic, Steps, Width],
        |run| {
            let width = run.tuning.width.unwrap_or(DEFAULT_WIDTH);
            run.numbered(&|space| algo::beam::search(run.monitor, space, width))
        };

    /// Anytime search, which quickly finds a path on any solvable grid. It then shortens the path
    /// until that is proved shortest or a limit is reached. The default time limit is ten seconds.
    Anytime = "anytime", (FromStart, ManyThreads, StatesMet, BetterWithTime), [Heuristic],
        |run| run.specialised();

    /// Uniform-cost search, which is Dijkstra's algorithm: best first, by the cost so far.
    Ucs = "ucs" | "dijkstra", (FromStart, OneThread, StatesMet, Cheapest), [Costs, Steps, Ties, Tree],
        |run| run.numbered(&|space| algo::best_first::search(run.monitor, space, Priority::UniformCost, run.tuning.variant()));

    /// Uniform-cost search from both ends.
    BidirUcs = "bidir-ucs" | "bidir-dijkstra", (FromBothEnds, OneThread, StatesMet, Cheapest), [Costs, Steps, Ties],
        |run| run.numbered(&|space| algo::bidir_ucs::search(run.monitor, space, run.tuning.ties));

    /// For graphs: breadth-first search in which each unreached node looks for a parent in the frontier.
    BottomUp = "bottom-up", (FromStart, ManyThreads, EveryNode, Shortest), [Census],
        |run| StepRule::bottom_up().search(run.monitor, run.moves, run.start(), run.goal);

    /// For graphs: breadth-first search that takes each level top-down or bottom-up, whichever is less work.
    Hybrid = "hybrid", (FromStart, ManyThreads, EveryNode, Shortest), [Census],
        |run| StepRule::hybrid().search(run.monitor, run.moves, run.start(), run.goal);

    /// MM: bidirectional A* in which neither side goes past the middle.
    Mm = "mm", (FromBothEnds, OneThread, StatesMet, ShortestByName), [Costs, Heuristic, Steps, Ties],
        |run| run.numbered(&|space| algo::mm::search(run.monitor, space, run.tuning.ties));

    /// NBS: bidirectional search that expands at most twice as many states as it must.
    Nbs = "nbs", (FromBothEnds, OneThread, StatesMet, ShortestByName), [Costs, Heuristic, Steps],
        |run| run.numbered(&|space| algo::nbs::search(run.monitor, space));

    /// `astar` that expands all the states of equal g and h at once, on many threads.
    ParallelAstar = "parallel-astar", (FromStart, ManyThreads, StatesMet, ShortestByName), [Costs, Heuristic],
        |run| run.by_buckets(&|| Self::Astar.search(run));

    /// `baestar` that expands all the states of equal g and equal estimates at once, on many threads.
    ParallelBaestar = "parallel-baestar", (FromBothEnds, ManyThreads, StatesMet, ShortestByName), [Costs, Heuristic],
        |run| run.by_buckets(&|| Self::Baestar.search(run));
}

/// The kind of path that a strategy finds. By default, `compare` runs only the `Shortest` kind.
#[derive(PartialEq)]
enum Paths {
    Shortest,
    /// A cheapest path. With unit costs that only repeats another strategy, so `compare` leaves it out there.
    Cheapest,
    /// It finds a shortest path, but `compare` runs it only if it is named.
    ShortestByName,
    Any,
    /// It finds some path quickly, and shorter ones as it is given more time.
    BetterWithTime,
}

#[derive(PartialEq)]
enum Direction {
    FromStart,
    /// It also searches from the goals, so they must be few enough to list.
    FromBothEnds,
}

#[derive(PartialEq)]
enum Threads {
    OneThread,
    ManyThreads,
}

/// What a strategy keeps in memory.
#[derive(PartialEq)]
enum Memory {
    OnePath,
    StatesMet,
    /// An entry for every node of a graph, so the states must be numbered in advance.
    EveryNode,
    /// One bit for every state that exists.
    WholeSpace,
}

impl Algorithm {
    /// Whether it takes a heuristic.
    pub fn is_informed(self) -> bool {
        self.takes(Setting::Heuristic)
    }

    /// Whether it can use more than one thread.
    pub fn is_parallel(self) -> bool {
        self.traits().1 == Threads::ManyThreads
    }

    /// Whether every path that it finds is a shortest one, unless it is given a weight.
    pub fn is_exact(self) -> bool {
        matches!(self.traits().3, Paths::Shortest | Paths::Cheapest | Paths::ShortestByName)
    }

    /// Whether `compare` runs it when no strategy is named.
    pub(crate) fn is_usual(self, has_costs: bool) -> bool {
        self.traits().3 == Paths::Shortest || has_costs && self.traits().3 == Paths::Cheapest
    }

    /// Whether it keeps shortening its path until its time is up.
    pub(crate) fn is_anytime(self) -> bool {
        self.traits().3 == Paths::BetterWithTime
    }

    /// Whether it depends on how states are represented, so that each domain must either implement
    /// it or refuse it.
    pub(crate) fn is_specialised(self) -> bool {
        self.is_anytime() || self.traits().2 == Memory::WholeSpace
    }

    pub(crate) fn needs_graph(self) -> bool {
        self.traits().2 == Memory::EveryNode
    }

    /// The algorithm that reaches the same states one at a time, and so can be traced.
    pub(crate) fn traceable(self) -> Self {
        match self {
            Self::Parallel | Self::BottomUp | Self::Hybrid => Self::Bfs,
            Self::ParallelBidir => Self::Bidir,
            Self::ParallelAstar => Self::Astar,
            Self::ParallelBaestar => Self::Baestar,
            other => other,
        }
    }

    pub(crate) fn is_two_ended(self) -> bool {
        self.traits().0 == Direction::FromBothEnds
    }

    /// Whether it stores only its current path, and so needs almost no memory.
    pub(crate) fn holds_one_path(self) -> bool {
        self.traits().2 == Memory::OnePath
    }

    /// Lists the algorithms that pass `test`, as in "astar, idastar and baestar".
    pub(crate) fn those(test: impl Fn(Self) -> bool) -> String {
        listed(Self::EVERY.iter().filter(|&&algorithm| test(algorithm)), "and")
    }
}
