//! The `search` command.

mod allocator;
mod args;
mod commands;
mod exit;
mod input;
mod machine;
mod measure;
mod options;
mod output;
mod progress;
mod runtime;

use std::process::ExitCode;

fn main() -> ExitCode {
    allocator::tune();
    commands::run(args::parse()).unwrap_or_else(exit::Exit::from_error).into()
}
