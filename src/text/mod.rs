//! Boards, moves, puzzle files and sheets as text, read and written.

pub(crate) mod decode;
pub(crate) mod escape;
pub(crate) mod fields;
pub(crate) mod hosts;
pub(crate) mod memory;
pub(crate) mod moves;
pub(crate) mod notes;
mod puzzle;
mod puzzle_file;
pub(crate) mod read;
pub(crate) mod roles;
pub(crate) mod rules;
pub(crate) mod sheet;

pub(crate) use puzzle::Instances;
pub use puzzle::Puzzle;
