//! One stage of a portfolio.
//!
//! How hard an instance is shows only by searching it. So `auto` runs a *portfolio*: a list of stages,
//! of which each has a budget. A stage that uses up its budget, or the memory, gives way to the next.

use super::strategy::Algorithm;
use crate::base::report::Stop;
use crate::engine::Limits;

#[derive(Clone, Copy)]
pub(crate) struct Stage {
    pub algorithm: Algorithm,
    /// The name of one of the domain's heuristics.
    pub heuristic: Option<&'static str>,
    /// The expansions after which the next stage is tried.
    pub budget: Option<u64>,
    /// Whether missing tables are built. If not, the stage is skipped when they are missing.
    pub may_build: bool,
    pub preparation: Preparation,
}

/// How much work is done before IDA* starts, so that it expands fewer states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Preparation {
    /// None at all, so that its counts are the textbook's.
    None,
    /// Move pruning that takes a few milliseconds to work out.
    Light,
    /// For a search of seconds or more: stronger move pruning, and every table that the heuristic has.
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
        }
    }

    pub fn informed(algorithm: Algorithm, heuristic: &'static str) -> Self {
        Self { heuristic: Some(heuristic), ..Self::blind(algorithm) }
    }

    /// A stage that asks a domain for nothing but `heuristic` toward the goal.
    pub fn estimating(heuristic: Option<&'static str>) -> Self {
        Self { heuristic, ..Self::blind(Algorithm::Astar) }
    }

    pub fn within(self, budget: impl Into<Option<u64>>) -> Self {
        Self { budget: budget.into(), ..self }
    }
}

/// Whether the next stage should be tried after one with this `budget` was stopped by `cause`. It
/// should, unless that was a limit of the caller's which would stop the next stage too.
pub(crate) fn gives_way(cause: Stop, budget: Option<u64>, limits: &Limits) -> bool {
    match cause {
        Stop::Memory | Stop::WillNotFit { .. } => true,
        Stop::Expansions => {
            budget.is_some_and(|budget| limits.max_expanded.is_none_or(|most| budget < most))
        }
        _ => false,
    }
}
