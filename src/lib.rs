//! Shortest solutions to state-space puzzles, and what each search strategy costs.

mod error;
mod named;
mod puzzle;

pub use error::{Error, ErrorKind};
pub use puzzle::{Board, Goal, Notation, Puzzle};
