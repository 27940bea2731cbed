//! Board puzzles: their rules, their text forms and what can be proved without searching.

pub(crate) mod board;
pub(crate) mod graph;
pub(crate) mod rules;
pub(crate) mod solvable;

pub use board::{Board, Goal};
