//! Describes one *stage*, which is one search for the solver to try, and decides when to go on to the next.
//!
//! The difficulty of a problem is known only after searching it. So the default algorithm, `auto`, runs a
//! *portfolio*: a list of stages, each of which is an algorithm with an optional budget of expansions. If a
//! stage uses up its budget or runs out of memory, the next stage is tried.

use super::strategy::Algorithm;
use super::switch::Switch;
use crate::base::report::Stop;
use crate::engine::Limits;

#[derive(Clone, Copy)]
pub(crate) struct Stage {
    pub algorithm: Algorithm,
    /// The name of one of the domain's heuristics.
    pub heuristic: Option<&'static str>,
    /// The number of expansions after which the next stage is tried.
    pub budget: Option<u64>,
    /// Whether missing tables are built. If not, the stage is skipped when they are missing.
    pub may_build: bool,
    pub preparation: Preparation,
    /// Whether the domain runs a variant of the algorithm that suits this instance, in place of the general one.
    pub is_variant: bool,
}

/// How much work is done before IDA* starts, so that it expands fewer states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Preparation {
    /// No work is done, so IDA* expands the same states as the textbook's version.
    None,
    /// IDA* uses move pruning that takes a few milliseconds to compute.
    Light,
    /// IDA* uses stronger move pruning, and every table that the heuristic has. This suits a search
    /// of seconds or more.
    Full,
}

impl Stage {
    pub fn blind(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            heuristic: None,
            budget: None,
            may_build: true,
            preparation: Preparation::None,
            is_variant: false,
        }
    }

    pub fn informed(algorithm: Algorithm, heuristic: &'static str) -> Self {
        Self { heuristic: Some(heuristic), ..Self::blind(algorithm) }
    }

    /// A stage that is used only to prepare `heuristic` toward the goal, and is not run.
    pub fn estimating(heuristic: Option<&'static str>) -> Self {
        Self { heuristic, ..Self::blind(Algorithm::Astar) }
    }

    /// Whether it prunes moves, if it is IDA*.
    pub fn pruning(self) -> Option<Switch> {
        (self.algorithm == Algorithm::Idastar)
            .then_some((self.preparation != Preparation::None).into())
    }

    pub fn within(self, budget: impl Into<Option<u64>>) -> Self {
        Self { budget: budget.into(), ..self }
    }
}

/// Whether to try the next stage, after a stage with this `budget` was stopped by `cause`. The
/// answer is yes if the stage ran out of memory or of its own budget. Any other limit is the
/// caller's, and would stop the next stage too.
pub(crate) fn gives_way(cause: Stop, budget: Option<u64>, limits: &Limits) -> bool {
    match cause {
        Stop::Memory | Stop::WillNotFit { .. } => true,
        Stop::Expansions => {
            budget.is_some_and(|budget| limits.max_expanded.is_none_or(|most| budget < most))
        }
        _ => false,
    }
}
