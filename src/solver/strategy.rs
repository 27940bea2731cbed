//! The one table of strategies. Help, errors, `compare`'s defaults and the checks on options all
//! follow from it.

use super::estimator::{BoardHeuristic, Estimator, with_estimator};
use super::job::{Job, MAX_GOAL_BOARDS};
use super::run::Run;
use crate::base::error::Error;
use crate::base::named::named_enum;
use crate::base::report::Answer;
use crate::base::words::listed;
use crate::puzzle::packed::Packed;
use crate::{algo, sweep};

/// Declares [`Algorithm`] from rows of the form `Variant = "name", (traits), |run| search;`. A search
/// that begins `|run, heuristic|` takes a heuristic.
macro_rules! strategies {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $traits:expr,
        |$run:ident $(, $heuristic:ident)?| $search:expr;)+) => {
        named_enum! {
            /// A search strategy for boards. Every one returns a shortest solution.
            pub enum Algorithm as "algorithm" { $($(#[$doc])* $variant = $name,)+ }
        }

        impl Algorithm {
            /// Whether it takes a heuristic.
            pub fn is_informed(self) -> bool {
                match self { $(Self::$variant => strategies!(@takes $($heuristic)?),)+ }
            }

            fn traits(self) -> (Direction, Threads, Memory) {
                use {Direction::*, Memory::*, Threads::*};
                match self { $(Self::$variant => $traits,)+ }
            }

            /// An informed strategy must be given an `estimator`.
            pub(super) fn search<B: Packed>(self, run: &Run<B>, estimator: Option<&Estimator>) -> Answer<B> {
                match self {
                    $(Self::$variant => {
                        let $run = run;
                        strategies!(@search estimator, $($heuristic)? => $search)
                    })+
                }
            }
        }
    };
    (@takes) => { false };
    (@takes $heuristic:ident) => { true };
    (@search $estimator:ident, => $search:expr) => { $search };
    (@search $estimator:ident, $heuristic:ident => $search:expr) => {
        with_estimator!($estimator.expect("the ladder gives it a heuristic"), B, $heuristic => $search)
    };
}

strategies! {
    /// Breadth-first search from the start.
    Bfs = "bfs", (FromStart, OneThread, StatesMet),
        |run| algo::bfs::serial(run.meter, run.forward(), run.start, run.is_goal());

    /// Breadth-first search from both ends.
    Bidir = "bidir", (FromBothEnds, OneThread, StatesMet),
        |run| algo::bidir::serial(run.meter, &run.puzzle, run.start, run.goals());

    /// `bfs` with each level split over threads.
    Parallel = "parallel", (FromStart, ManyThreads, StatesMet),
        |run| algo::bfs::parallel(run.meter, run.forward(), run.start, run.is_goal());

    /// `bidir` with each level split over threads.
    ParallelBidir = "parallel-bidir", (FromBothEnds, ManyThreads, StatesMet),
        |run| algo::bidir::parallel(run.meter, &run.puzzle, run.start, run.goals());

    /// Breadth-first search from both ends, with one bit for every state of the puzzle.
    Bitset = "bitset", (FromBothEnds, ManyThreads, WholeSpace),
        |run| sweep::search::shortest_path(
            run.meter,
            run.job.plan().expect("the ladder offers the sweep only where it has a plan"),
            !run.job.resources.is_portable,
            run.job.start,
            &run.job.goals,
        );

    /// Best-first search under a heuristic.
    Astar = "astar", (FromStart, OneThread, StatesMet),
        |run, heuristic| algo::astar::search(
            run.meter, &run.puzzle, &heuristic.to_goal, run.start, run.is_goal(),
        );

    /// Iterative deepening under a heuristic, in almost no memory.
    Idastar = "idastar", (FromStart, ManyThreads, OnePath),
        |run, heuristic| algo::idastar::Idastar {
            problem: &run.puzzle,
            heuristic: &heuristic.to_goal,
            is_goal: run.is_goal(),
            scout_states: if run.job.is_solvable() { 0 } else { u64::MAX },
        }.parallel(run.meter, run.start);

    /// Best-first search from both ends, which also uses the heuristic's known error.
    Baestar = "baestar", (FromBothEnds, OneThread, StatesMet),
        |run, heuristic| algo::baestar::search(
            run.meter, &run.puzzle, heuristic.both(), run.start, run.goals(),
        );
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
    /// A bit for every state that exists, which takes the sweep.
    WholeSpace,
}

impl Algorithm {
    /// Whether it can use more than one thread.
    pub fn is_parallel(self) -> bool {
        self.traits().1 == Threads::ManyThreads
    }

    pub(super) fn is_two_ended(self) -> bool {
        self.traits().0 == Direction::FromBothEnds
    }

    /// Whether it needs almost no memory.
    pub(crate) fn holds_one_path(self) -> bool {
        self.traits().2 == Memory::OnePath
    }

    /// Those that pass `test`, as in "astar, idastar and baestar".
    pub(crate) fn those(test: impl Fn(Self) -> bool) -> String {
        listed(Self::ALL.iter().filter(|&&algorithm| test(algorithm)), "and")
    }

    /// Why it cannot serve `job`, if it cannot.
    pub(super) fn obstacle(self, job: &Job) -> Option<String> {
        let needs_blank = self.is_informed() || self.traits().2 == Memory::WholeSpace;
        if needs_blank && !job.start.rules.has_blank() {
            Some("it needs a blank that slides, and this puzzle has named moves".into())
        } else if self.is_two_ended() && !job.can_list_goals() {
            Some(format!(
                "it starts from every board that matches the goal, and more than {MAX_GOAL_BOARDS} do"
            ))
        } else {
            None
        }
    }
}

/// How boards are to be searched. What is `None` is left to the solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Choice {
    pub algorithm: Option<Algorithm>,
    pub heuristic: Option<BoardHeuristic>,
}

impl Choice {
    /// Refuses a part that the algorithm would ignore, whatever the board. Messages put `prefix`
    /// before its name, which is `--` for a command's option.
    pub fn check(self, prefix: &str) -> Result<(), Error> {
        match self.algorithm {
            Some(algorithm) if self.heuristic.is_some() && !algorithm.is_informed() => {
                let able = Algorithm::those(Algorithm::is_informed);
                Err(Error::unsupported(format!(
                    "`{algorithm}` takes no {prefix}heuristic; {able} do"
                )))
            }
            _ => Ok(()),
        }
    }
}
