//! Custom heuristics, which the caller supplies as functions. The solver assumes nothing about one,
//! unless the caller promises that it is admissible (never overestimates).

use std::sync::Arc;

use super::state::{AnyState, StateRef};

/// The function of a custom heuristic, which is given a state and, if it takes one, a target. It may return
/// any number from 0 up, including infinity.
pub(crate) type HeuristicFn =
    Arc<dyn Fn(&dyn AnyState, Option<&dyn AnyState>) -> f64 + Send + Sync>;

/// The estimate from `state` to the nearest of `targets`. There are none if `function` takes none.
pub(crate) fn estimate_toward(
    function: &HeuristicFn,
    state: &dyn AnyState,
    targets: &[StateRef],
) -> f64 {
    let nearest = targets.iter().map(|target| function(state, Some(&**target))).reduce(f64::min);
    nearest.unwrap_or_else(|| function(state, None))
}

/// One of a solver's custom heuristics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CustomHeuristic {
    /// The index of its function in the solver's `custom_heuristics`.
    pub number: usize,
    pub name: &'static str,
    /// The caller's promise that it never overestimates.
    pub is_admissible: bool,
    /// The stronger promise that no move lowers it by more than the move costs.
    pub is_consistent: bool,
    /// Whether it estimates the cost to any target, so that it can serve both ends of a search.
    pub takes_target: bool,
}
