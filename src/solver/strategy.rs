//! The one table of strategies. Help, errors, `compare`'s defaults and the checks on options all
//! follow from it.

use super::run::{Run, TypedInstance};
use super::tuning::{DEFAULT_WIDTH, Setting};
use crate::algo;
use crate::algo::best_first::Priority;
use crate::algo::dfs::GoalTest;
use crate::base::named::named_enum;
use crate::base::report::Answer;
use crate::base::words::listed;

/// Declares [`Algorithm`] from rows of the form `Variant = "name", (traits), [settings], |run| search;`.
macro_rules! strategies {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $traits:expr, [$($setting:ident),*], |$run:ident| $search:expr;)+) => {
        named_enum! {
            /// A search strategy. [`ALL`](Self::ALL) has the first eight, each of which
            /// returns a shortest solution. The others are taken only by name.
            pub enum Algorithm as "algorithm", of which ALL lists 8 { $($(#[$doc])* $variant = $name,)+ }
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

    /// Best-first search under a heuristic. With a [weight](crate::Solver::weight) above 1, its path
    /// may be only feasible.
    Astar = "astar", (FromStart, OneThread, StatesMet, Shortest), [Heuristic, Steps, Weight],
        |run| {
            let priority = run.tuning.overweight().map_or(Priority::AStar, Priority::Weighted);
            run.numbered(&|space| algo::best_first::search(run.monitor, space, priority))
        };

    /// Iterative deepening under a heuristic, in almost no memory.
    Idastar = "idastar", (FromStart, ManyThreads, OnePath, Shortest), [Heuristic, Steps],
        |run| algo::idastar::Idastar {
            monitor: run.monitor,
            exhaustion_check: run.exhaustion_check(),
            pruning: run.prepared.pruning.as_ref().map(|(pruning, state)| (&**pruning, *state)),
            trace: run.trace,
        }.parallel(&*run.prepared.walker());

    /// Best-first search from both ends, which also uses the heuristic's known error.
    Baestar = "baestar", (FromBothEnds, OneThread, StatesMet, Shortest), [Heuristic, Steps],
        |run| run.numbered(&|space| algo::baestar::search(run.monitor, space));

    /// Depth-first search. Its path may be only feasible.
    Dfs = "dfs", (FromStart, OneThread, StatesMet, Any), [Steps, GoalTest],
        |run| {
            let goal_test = run.tuning.goal_test.unwrap_or(GoalTest::Expansion);
            run.numbered(&|space| algo::dfs::search(run.monitor, space, goal_test))
        };

    /// Iterative deepening with no heuristic.
    Iddfs = "iddfs", (FromStart, OneThread, OnePath, ShortestSlowly), [Steps],
        |run| algo::iddfs::search(
            run.monitor, run.moves, run.start(), run.goal, run.exhaustion_check(), run.trace,
        );

    /// Best-first search by the heuristic alone. Its path may be only feasible.
    Greedy = "greedy", (FromStart, OneThread, StatesMet, Any), [Heuristic, Steps],
        |run| run.numbered(&|space| algo::best_first::search(run.monitor, space, Priority::Greedy));

    /// Breadth-first search that keeps only the best states of each level. Its path may be only
    /// feasible, and it may find none.
    Beam = "beam", (FromStart, OneThread, StatesMet, Any), [Heuristic, Steps, Width],
        |run| {
            let width = run.tuning.width.unwrap_or(DEFAULT_WIDTH);
            run.numbered(&|space| algo::beam::search(run.monitor, space, width))
        };

    /// A path for any solvable grid at once, which it shortens until it is proved shortest or a limit
    /// is reached: ten seconds, if no time limit is set.
    Anytime = "anytime", (FromStart, ManyThreads, StatesMet, BetterWithTime), [Heuristic],
        |run| run.specialised();
}

/// What a strategy finds. `compare` runs all but the first kind only when they are named.
#[derive(PartialEq)]
enum Paths {
    Shortest,
    /// A shortest path, but in a time that only small problems allow.
    ShortestSlowly,
    Any,
    /// A path at once, and shorter ones for as long as it is given.
    BetterWithTime,
}

#[derive(PartialEq)]
enum Direction {
    FromStart,
    /// It starts from the goals too, and so needs them listed.
    FromBothEnds,
}

#[derive(PartialEq)]
enum Threads {
    OneThread,
    ManyThreads,
}

/// What a strategy holds.
#[derive(PartialEq)]
enum Memory {
    OnePath,
    StatesMet,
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
        matches!(self.traits().3, Paths::Shortest | Paths::ShortestSlowly)
    }

    /// Whether `compare` runs it when no strategy is named.
    pub(crate) fn is_usual(self) -> bool {
        self.traits().3 == Paths::Shortest
    }

    /// Whether it goes on shortening its path for as long as it is allowed.
    pub(crate) fn is_anytime(self) -> bool {
        self.traits().3 == Paths::BetterWithTime
    }

    /// Whether it depends on the form of the states, so that a domain must supply it or refuse it.
    pub(crate) fn is_specialised(self) -> bool {
        self.is_anytime() || self.traits().2 == Memory::WholeSpace
    }

    pub(crate) fn is_two_ended(self) -> bool {
        self.traits().0 == Direction::FromBothEnds
    }

    /// Whether it needs almost no memory.
    pub(crate) fn holds_one_path(self) -> bool {
        self.traits().2 == Memory::OnePath
    }

    /// Those that pass `test`, as in "astar, idastar and baestar".
    pub(crate) fn those(test: impl Fn(Self) -> bool) -> String {
        listed(Self::EVERY.iter().filter(|&&algorithm| test(algorithm)), "and")
    }
}
