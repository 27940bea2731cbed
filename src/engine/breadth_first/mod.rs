//! The data structures of breadth-first search, on one thread or many.
//!
//! [`levels`] is the interface. A small search lives in one [`queue`]. A large one keeps its levels
//! split by hash ([`sharded_levels`]), and expands each in several [`round`]s, which threads can share.

pub(super) mod duplicate_filter;
mod gather;
pub(super) mod growth;
pub(super) mod levels;
pub(super) mod queue;
pub(super) mod read_back;
pub(super) mod round;
pub(super) mod scatter;
pub(super) mod sharded_level;
pub(super) mod sharded_levels;
pub(super) mod sharded_search;
pub(super) mod visited;
