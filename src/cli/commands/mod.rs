//! One module a command, each with its `Args` and its `run`.

pub mod bench;
pub mod census;
pub mod check;
pub mod compare;
pub mod completions;
pub mod generate;
pub mod lesson;
pub mod solve;
