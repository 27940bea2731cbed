//! Reading boards, moves and puzzle files, and describing a puzzle's rules.

pub(crate) mod gallery;
pub(crate) mod moves;
mod puzzle;
mod puzzle_file;
pub(crate) mod read;
pub(crate) mod rules;

pub(crate) use puzzle::Instances;
pub use puzzle::Puzzle;
