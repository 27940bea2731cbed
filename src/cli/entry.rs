//! The command's entry point: parses the command line, runs the subcommand and returns the exit code.

use std::ffi::OsString;

use anyhow::{Result, anyhow};
use clap::CommandFactory;

use super::args::{self, Cli, Command};
use super::commands::gallery;
use super::commands::{bench, census, check, compare, completions, generate, lesson, solve};
use super::exit::Exit;
use super::input::UnknownPuzzle;
use super::output;
use crate::cli::commands::report;
use crate::platform::signals;

/// Runs the command line `words`, of which the first is the program, and returns its exit code.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    signals::survive_file_size_limit();
    let exit = dispatch(args::parse(words.into_iter().collect())).map_err(as_mistyped_command);
    let printed = output::check_printed().map_or_else(Exit::from_error, |()| Exit::Done);
    exit.unwrap_or_else(Exit::from_error).max(printed).code()
}

fn dispatch(cli: Cli) -> Result<Exit> {
    match cli.command {
        None => solve::run(&cli.solve),
        Some(Command::Census(args)) => census::run(&args),
        Some(Command::Compare(args)) => compare::run(&args),
        Some(Command::Report(args)) => report::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::Lesson(args)) => lesson::run(&args),
        Some(Command::Generate(args)) => generate::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Gallery(args)) => gallery::run(&args),
        Some(Command::Completions(args)) => completions::run(&args, Cli::command()),
    }
}

/// Improves the error for an unknown puzzle that looks like a mistyped subcommand, such as `censsu`.
fn as_mistyped_command(error: anyhow::Error) -> anyhow::Error {
    let Some(UnknownPuzzle { word, .. }) = error.downcast_ref() else { return error };
    match args::command_like(word) {
        _ if word == "solve" => anyhow!("solving needs no command; write `search PUZZLE [START]`"),
        Some(command) => anyhow!("unknown command `{word}`; did you mean `{command}`?"),
        None => error,
    }
}
