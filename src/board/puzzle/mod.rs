//! Board puzzles: their rules, their boards and goals, and what can be proved about them without
//! searching.
//!
//! A board has a *label* on each *cell*. There are two kinds of puzzle. In one, tiles slide into a
//! single blank along the edges of a graph. The other has no blank, and has *named moves* that each
//! permute the cells, as in the pancake puzzle.

pub(crate) mod board;
pub(crate) mod capability;
pub(crate) mod completions;
mod cost_rules;
pub(crate) mod costs;
pub(crate) mod family;
pub(crate) mod goals;
pub(crate) mod graph;
pub(crate) mod moves;
mod numbered_moves;
pub(crate) mod packed;
pub(crate) mod packed_puzzle;
pub(crate) mod reach;
pub(crate) mod rules;
pub(crate) mod solvable;

pub(crate) use board::BoardInstance;
pub use board::{Board, Goal};
