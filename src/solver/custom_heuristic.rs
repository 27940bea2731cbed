//! Custom heuristics, which the caller supplies as functions. The solver assumes nothing about one,
//! unless the caller promises that it is admissible (never overestimates).

use std::sync::Arc;

use super::state::AnyState;

/// The function of a custom heuristic. It may return any number from 0 up, including infinity.
pub(crate) type HeuristicFn = Arc<dyn Fn(&dyn AnyState) -> f64 + Send + Sync>;

/// One of a solver's custom heuristics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CustomHeuristic {
    /// The index of its function in the solver's `custom_heuristics`.
    pub number: usize,
    pub name: &'static str,
    /// The caller's promise that it never overestimates.
    pub is_admissible: bool,
}
