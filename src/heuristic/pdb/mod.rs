//! Additive pattern databases (Korf and Felner, 2002).
//!
//! Split the tiles into *patterns*. For each, a table holds the fewest moves *of its own tiles*
//! that bring them home from any placement. A move belongs to one pattern, so the distances add up.
//!
//! The tables also know which *region* of free cells holds the blank (Clausecker and Reinefeld,
//! 2019). That makes them consistent, and on a grid a move then changes its pattern's distance by
//! exactly 1. So one bit an entry is enough: knowing the distance before a move, the bit worth 2
//! in the distance after it tells whether it rose or fell.
//!
//! If a mirror leaves the goal's blank in place, the mirrored board is as far from the goal as the
//! board itself. Both are looked up, perhaps under several partitions, and the largest sum is the estimate.

mod build;
mod cache;
mod database;
mod partition;
mod placements;
mod store;
mod sum;

pub(crate) use partition::{MAX_CELLS, Partition, PatternSize};
pub use store::TableEvent;
pub(crate) use store::TableStore;
pub(crate) use sum::PatternSum;
