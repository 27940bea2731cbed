//! Solving, counting and dealing boards.

mod census;
mod dealing;
mod named_moves;
mod solving;
