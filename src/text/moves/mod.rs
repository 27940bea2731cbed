//! Moves as people write them.
//!
//! A list loses its [`numbering`], is cut into [`lexer`], and is played by [`replay`]. An [`answer`]
//! is a list in any notation, a list of boards, or a claim that there is no solution.

mod answer;
mod lexer;
mod list;
mod numbering;
mod replay;

pub(crate) use answer::{Played, Style, play_answer};
