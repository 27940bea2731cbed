//! One module a command, each with its `Args` and its `run`.

pub mod bench;
pub mod census;
pub mod check;
pub mod compare;
pub mod completions;
pub mod generate;
pub mod lesson;
pub mod solve;

use anyhow::Result;

use crate::args::{Cli, Command};
use crate::exit::Exit;

pub fn run(cli: Cli) -> Result<Exit> {
    match cli.command {
        None => solve::run(&cli.solve),
        Some(Command::Census(args)) => census::run(&args),
        Some(Command::Compare(args)) => compare::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::Lesson(args)) => lesson::run(&args),
        Some(Command::Generate(args)) => generate::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Completions(args)) => completions::run(&args),
    }
}
