//! Board puzzles: their rules, their text forms and what can be proved without searching.

pub(crate) mod board;
pub(crate) mod completions;
mod definition;
mod family;
mod file;
mod goals;
pub(crate) mod graph;
mod move_list;
mod moves;
pub(crate) mod packed;
pub(crate) mod packing;
mod read;
mod replay;
pub(crate) mod rules;
pub(crate) mod solvable;

pub use board::{Board, Goal};
pub use definition::Puzzle;
pub use moves::Notation;
