//! Parses the command line and picks the subcommand, each of which declares its own arguments. With no
//! subcommand, the arguments are those for solving a puzzle.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use super::commands::gallery;
use crate::cli::commands::{
    bench, census, check, compare, completions, generate, lesson, report, solve,
};

/// Shortest solutions to sliding-tile, ring and custom puzzles, and what each strategy costs.
#[derive(Parser)]
#[command(
    name = "search",
    version,
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    arg_required_else_help = true,
    max_term_width = 100
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: solve::Args,
}

#[derive(Subcommand)]
pub enum Command {
    /// Count the boards at each depth, and list the farthest
    Census(census::Args),
    /// Run the algorithms side by side on the same boards
    Compare(compare::Args),
    /// Make the tables and charts of `compare` from saved rows
    Report(report::Args),
    /// Run the fixed suite, and record timings, node counts and charts
    Bench(bench::Args),
    /// Write an offline, interactive page on how the strategies trade off
    Lesson(lesson::Args),
    /// Deal solvable boards, at random or at an exact depth
    Generate(generate::Args),
    /// Replay answers, and say whether each is legal, complete and shortest
    Check(check::Args),
    /// List the example puzzles that are built in, or print the file of one
    Gallery(gallery::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

pub fn parse(words: Vec<OsString>) -> Cli {
    Cli::try_parse_from(command_first(words)).unwrap_or_else(|error| {
        if is_surplus_word(&error) {
            let advice =
                r#"too many arguments; put a board in quotes, as in: search sliding "4 1 2/5 0 3""#;
            Cli::command().error(ErrorKind::TooManyValues, advice).exit();
        }
        error.exit()
    })
}

/// Whether `error` was caused by an extra word after START, as when a board is not quoted. clap
/// reports such a word as a misplaced subcommand or as an unknown argument.
fn is_surplus_word(error: &clap::Error) -> bool {
    match error.kind() {
        ErrorKind::ArgumentConflict => error.get(ContextKind::InvalidSubcommand).is_some(),
        ErrorKind::UnknownArgument => error
            .get(ContextKind::InvalidArg)
            .is_some_and(|word| !word.to_string().starts_with('-')),
        _ => false,
    }
}

/// The subcommand whose name is within two typing errors of `word`, if there is one.
pub fn command_like(word: &str) -> Option<String> {
    let names: Vec<String> =
        Cli::command().get_subcommands().map(|command| command.get_name().to_owned()).collect();
    names.into_iter().find(|name| strsim::damerau_levenshtein(name, &word.to_lowercase()) <= 2)
}

/// Moves the subcommand to the front: `search --json census sliding` becomes
/// `search census --json sliding`. Options may stand anywhere, but clap needs the subcommand first.
fn command_first(mut words: Vec<OsString>) -> Vec<OsString> {
    let cli = Cli::command();
    let takes_value = |name: &str| {
        let mut options =
            cli.get_subcommands().chain([&cli]).flat_map(clap::Command::get_arguments);
        options.any(|option| option.get_long() == Some(name) && option.get_action().takes_values())
    };
    let mut at = 1;
    while let Some(name) = words
        .get(at)
        .and_then(|word| word.to_str()?.strip_prefix("--"))
        .filter(|name| !name.is_empty())
    {
        at += 1 + usize::from(takes_value(name));
    }
    if words.get(at).is_some_and(|word| cli.find_subcommand(word).is_some()) {
        words[1..=at].rotate_right(1);
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_declarations_are_consistent_and_every_command_has_examples() {
        let cli = Cli::command();
        cli.clone().debug_assert();
        for command in cli.get_subcommands().chain([&cli]) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains("Examples:"), "{}", command.get_name());
        }
    }
}
