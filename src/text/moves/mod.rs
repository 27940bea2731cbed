//! Moves as people write them.
//!
//! A list loses its [`trimmings`], is cut into [`words`], and is played by [`replay`]. An [`answer`]
//! is a list in any notation, a list of boards, or a claim that there is no solution.

mod answer;
mod replay;
mod steps;
mod trimmings;
mod words;

pub(crate) use answer::{Played, Style, play_answer};
