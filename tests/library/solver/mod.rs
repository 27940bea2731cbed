//! Solving, counting and dealing boards.

mod census;
mod costs;
mod dealing;
mod named_moves;
mod solving;
