//! Additive pattern databases (Korf and Felner, 2002), a heuristic for sliding tiles.
//!
//! A *partition* splits the tiles into disjoint groups, called *patterns*. For every placement of
//! one pattern's tiles, a table gives the fewest moves *of those tiles* that take them to their
//! goal cells. Moves of other tiles are free. Each move counts for only one pattern, so the sum of
//! the patterns' distances is still a lower bound.
//!
//! A pattern's tiles may divide the other cells into several connected *regions*. The tables also
//! distinguish which region holds the blank (Clausecker and Reinefeld, 2019). That makes the
//! heuristic consistent, and on a grid a move then changes its pattern's distance by exactly 1.
//!
//! One bit for each entry is therefore enough. The tables store *bit 1* of the distance, the bit
//! with value 2. If the distance before a move is 5, for example, then it is 4 (binary 100) or 6
//! (binary 110) afterwards, and bit 1 tells which.
//!
//! If a reflection of the grid leaves the goal's blank in place, then the reflected board, with its
//! tiles renamed to match, is as far from the goal as the board itself. Both boards are looked up,
//! possibly under several partitions, and the largest sum is the estimate.
//!
//! | File | Job |
//! |---|---|
//! | [`partition`] | Chooses the patterns. |
//! | [`placements`] | Numbers the entries of a table. |
//! | [`build`] | Computes a table. |
//! | [`database`] | Reads distances from one table. |
//! | [`sum`] | Combines the distances into the estimate. |
//! | [`weighted_build`], [`weighted_sum`] | The same two jobs for tiles with costs, whose tables have a byte for each entry. |
//! | [`store`], [`cache`] | Keep tables in memory and on disk. |

mod build;
mod cache;
mod database;
mod partition;
mod placements;
mod store;
mod sum;
mod weighted_build;
mod weighted_sum;

pub(crate) use database::Database;
pub(crate) use partition::{MAX_CELLS, Partition, PatternSize};
pub(crate) use store::{LoadedTables, TableStore};
pub(crate) use sum::{Cursors, PatternSum};
pub(crate) use weighted_sum::WeightedPatternSum;
