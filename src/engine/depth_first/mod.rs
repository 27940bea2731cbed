//! The passes of IDA*, and what makes them fast.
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
