//! Bitset BFS: breadth-first search with one bit for each state, typically 60 to a machine word.
//!
//! Read a board's tiles in a fixed order of cells, skipping any blank. A move then *shuffles* (permutes) that
//! sequence of tiles. Choose a few of the tiles, so few that they have at most 64 orders. Call them *inner*
//! and the rest *outer*. With inner tiles `a b c` and outer tiles `X Y`, a board with the sequence
//! `a X b c Y` has four coordinates:
//!
//! | Coordinate                                 | Example     | Selects                    |
//! |--------------------------------------------|-------------|----------------------------|
//! | the *site*: usually the blank's cell       | cell 4      | a block, with the mask     |
//! | the *mask*: which places hold inner tiles  | `i o i i o` | a block, with the site     |
//! | the order of the outer tiles               | `X Y`       | a row (word) of that block |
//! | the order of the inner tiles               | `a b c`     | a bit of that row          |
//!
//! A move takes every board of a block to the same other block. It may reorder the rows, and it may
//! reorder the bits, in the same way in every row. So the search moves whole words at a time, and
//! never looks at a single state. `docs/bitset-bfs.md` works through an example, and `levels.rs` has
//! the main loop.
//!
//! # Glossary
//!
//! - **Root**: a state at depth 0.
//! - **Level**: the states at exactly one depth.
//! - **Place**: an index in the sequence of tiles, or in the order in which cells are read.
//! - **Named move**: a move that permutes the cells, such as a pancake flip, in a puzzle that has
//!   no blank.
//! - **Site**: what a board has besides its sequence. This is the blank's cell or, with named
//!   moves, the parity of the sequence.
//! - **Row**: one 64-bit word, with a bit for each order of the inner tiles.
//! - **Chunk**: a run of rows in a block, usually 120. A chunk is *empty*, *full* or *partly
//!   filled*, and only partly filled chunks have their rows stored.
//! - **Block**: the rows of all the boards that have the same site and mask.
//! - **Segment**: one or more consecutive blocks, which are computed, stored and sent as a unit.
//! - **Page**: a fixed-size piece of memory that holds some of a segment's chunks.
//! - **Half**: one of the two bitsets that the search writes in turn. Usually one holds the states
//!   at even depths, and the other those at odd depths. At depth `d`, the search reads the
//!   *current* half and writes the *next*. The *older* half is the one from depth `d - 1`, which is
//!   kept only if the new states must be listed.
//! - **Cumulative** halves each have a bit for every state, and hold all the states reached so far.
//!   They are used when the states cannot be divided into even and odd ones. The current half then
//!   also serves as the older one.
//! - **Target** and **source**: a target is a block or segment of the next half. It *pulls* from
//!   its sources, which are those of the current half that are one move away: it is computed as the
//!   OR of their reordered rows.
//! - **Peer**: another process that shares the same search. Each process *owns* a range of the
//!   segments of each half, and is sent copies of the other sources that it needs.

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
