//! Custom heuristics, which the caller supplies as functions. The solver assumes nothing about one,
//! unless the caller promises that it is admissible (never overestimates).

use std::sync::Arc;

use super::state::AnyState;

/// The function of a custom heuristic. It may return any number from 0 up, including infinity.
pub(crate) type HeuristicFn = Arc<dyn Fn(&dyn AnyState) -> f64 + Send + Sync>;

/// The tolerance for floating-point rounding errors in an estimate.
pub(crate) const ROUNDING: f64 = 1e-9;

/// Rounds an estimate up. The true distance is a whole number, so this cannot turn a lower bound
/// into an overestimate.
pub(crate) fn whole_moves(estimate: f64) -> u32 {
    ((estimate - ROUNDING).ceil() as u32).min(1 << 30)
}

/// One of a solver's custom heuristics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CustomHeuristic {
    /// The index of its function in the solver's `custom_heuristics`.
    pub number: usize,
    pub name: &'static str,
    /// The caller's promise that it never overestimates.
    pub is_admissible: bool,
}
