//! Reads boards, lists of moves and puzzle definitions from text, and describes a puzzle's rules in English.

pub(crate) mod gallery;
pub(crate) mod moves;
mod puzzle;
mod puzzle_file;
pub(crate) mod read;
pub(crate) mod rules;

pub(crate) use puzzle::Instances;
pub use puzzle::Puzzle;
