//! Boards, moves, puzzle files and sheets as text, read and written.

pub(crate) mod decode;
pub(crate) mod escape;
pub(crate) mod fields;
mod move_list;
mod puzzle;
mod puzzle_file;
mod read;
mod replay;
pub(crate) mod sheet;

pub use puzzle::Puzzle;
