//! A *census* counts the boards at each distance from a start. This module takes one with the bitset BFS, a
//! breadth-first search with one bit for each board.
//!
//! `count.rs` does the counting, and is all that a census in memory needs. The other files serve a *long
//! census* (see `long.rs`), which can keep data on disk, save its progress in checkpoints, and be shared
//! among several processes. `docs/large-censuses.md` describes how it is used.
//!
//! The glossary in `bitset/mod.rs` defines the terms that the code uses.

#[cfg(feature = "cli")]
mod checkpoint;
mod count;
#[cfg(feature = "cli")]
mod folder;
#[cfg(feature = "cli")]
mod long;
#[cfg(feature = "cli")]
mod process_group;
#[cfg(feature = "cli")]
mod resume;
#[cfg(feature = "cli")]
mod snapshot;
#[cfg(feature = "cli")]
mod spill;
#[cfg(feature = "cli")]
mod watchdog;

pub(crate) use count::{CandidateRule, in_memory};
#[cfg(feature = "cli")]
pub(crate) use long::{LongCensus, LongOptions, Note};
