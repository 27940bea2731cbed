//! The parts of IDA* (iterative-deepening A*), and what makes them fast. IDA* repeats a depth-first search
//! that cuts off every path whose f = g + h exceeds a rising bound.
//!
//! A [`pass`] searches depth first within one bound, on one thread or many. Its inner loop is a
//! [`walker`], which is the only part that is compiled for each problem and heuristic. Moves with
//! costs have a [`cost_walker`] instead.

pub(super) mod cost_walker;
pub(super) mod cut_histogram;
pub(super) mod lookahead;
pub(super) mod move_pruning;
pub(super) mod pass;
mod stack;
pub(super) mod transpositions;
pub(super) mod walker;
