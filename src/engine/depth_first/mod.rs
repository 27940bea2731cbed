//! The passes of IDA*, and what makes them fast.

pub(super) mod batch_heuristic;
pub(super) mod lookahead;
pub(super) mod move_pruning;
pub(super) mod pass;
pub(super) mod stack;
