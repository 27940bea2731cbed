//! The `search` command, run as a process.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod census;
mod commands;
mod formats;
mod process;
