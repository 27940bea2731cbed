//! Parses and plays lists of moves, in the many ways that people write them.
//!
//! [`numbering`] removes step numbers and move counts, [`lexer`] splits the rest into a [`list`] of
//! moves, and [`replay`] plays that list on a board. [`answer`] builds on these to read a student's
//! answer, which may be moves in any notation, a list of boards, or a claim that there is no
//! solution.

mod answer;
mod lexer;
mod list;
mod numbering;
mod replay;

pub(crate) use answer::play_answer;
