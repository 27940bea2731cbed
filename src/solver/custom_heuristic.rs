//! A heuristic that the caller supplies as a function. Nothing is assumed of it, unless the caller
//! promises that it never overestimates.

use std::sync::Arc;

use super::state::AnyState;

/// A function that gives any number from 0 up, infinity included.
pub(crate) type HeuristicFn = Arc<dyn Fn(&dyn AnyState) -> f64 + Send + Sync>;

/// The error that arithmetic on floats is allowed to have made.
pub(crate) const ROUNDING: f64 = 1e-9;

/// Rounds an estimate up. The number of moves is whole, so that cannot make it an overestimate.
pub(crate) fn whole_moves(estimate: f64) -> u32 {
    ((estimate - ROUNDING).ceil() as u32).min(1 << 30)
}

/// One of a solver's custom heuristics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CustomHeuristic {
    /// The place of its function in the solver's list.
    pub number: usize,
    pub name: &'static str,
    /// The caller's promise that it never overestimates.
    pub is_admissible: bool,
}
