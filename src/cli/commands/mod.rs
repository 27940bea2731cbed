//! The subcommands of `search`. Each module declares its arguments in `Args`, and does its work in
//! `run`.

pub mod bench;
pub mod census;
pub mod check;
pub mod compare;
pub mod completions;
pub mod gallery;
pub mod generate;
pub mod lesson;
pub mod report;
pub mod solve;
