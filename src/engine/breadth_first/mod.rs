//! The data structures of breadth-first search, on one thread or many.

pub(super) mod duplicate_filter;
pub(super) mod levels;
pub(super) mod queue;
pub(super) mod read_back;
pub(super) mod round;
pub(super) mod sharded_level;
pub(super) mod sharded_levels;
pub(super) mod sharded_search;
pub(super) mod target;
pub(super) mod visited;
