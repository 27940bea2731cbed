//! Board puzzles: their rules, what they are capable of, and what can be proved without searching.

pub(crate) mod board;
pub(crate) mod capability;
pub(crate) mod completions;
pub(crate) mod family;
pub(crate) mod goals;
pub(crate) mod graph;
pub(crate) mod moves;
pub(crate) mod order;
pub(crate) mod packed;
pub(crate) mod packing;
pub(crate) mod reach;
pub(crate) mod rules;
pub(crate) mod solvable;

pub(crate) use board::Instance;
pub use board::{Board, Goal};
pub use moves::Notation;
