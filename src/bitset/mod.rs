//! The word-parallel sweep: breadth-first search with one bit a state, 60 states to a machine word.
//!
//! Read the tiles in cell order, skipping any blank. A move then shuffles that sequence. Call a few
//! tiles *inner* and the rest *outer*. A state is four things:
//!
//! | Part                                            | Picks                  |
//! |-------------------------------------------------|------------------------|
//! | the blank's cell, or the parity (the *site*)    | with the next, a block |
//! | which places hold inner tiles                   | (the *mask*)           |
//! | the order of the outer tiles                    | a row in the block     |
//! | the order of the inner tiles                    | a bit in the row       |
//!
//! A move maps a whole block onto one other block, perhaps with its rows reordered, and perhaps with
//! the bits of every row reordered alike. So no single state is ever looked at. The manual page on
//! the sweep works through an example.

mod blocks;
mod encoding;
mod fill;
pub(crate) mod kernel;
mod layout;
mod levels;
mod lowest;
mod memory_plan;
mod move_tables;
mod orders;
mod plan;
mod pool;
mod schedule;
pub(crate) mod search;
mod segment;
mod shape;
mod shuffle;
mod sites;
mod split;
mod store;
mod task_queue;

pub(crate) use blocks::{BitAddress, Blocks, Geometry};
pub(crate) use encoding::Encoding;
pub(crate) use fill::SetSize;
pub(crate) use layout::BitLayout;
pub(crate) use levels::{BitsetLevels, NewSegment};
pub(crate) use lowest::Lowest;
pub(crate) use memory_plan::MemoryPlan;
pub(crate) use move_tables::MoveTables;
pub(crate) use orders::Orders;
pub(crate) use plan::Plan;
pub(crate) use schedule::{Schedule, Share};
pub(crate) use segment::{Segment, SegmentBuffer};
pub(crate) use shuffle::Shift;
pub(crate) use split::Split;
pub(crate) use store::{BackingStore, Location, SegmentId};
