//! `search generate`: boards to set as exercises.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::Result;
use hopsearch::{Deal, Notation, Outcome};
use serde::Serialize;

use crate::exit::Exit;
use crate::input::{self, GOAL_HELP, PUZZLE_HELP, Task};
use crate::options::{self, Cache, Limits, Threads};
use crate::output::file::OutputFile;
use crate::output::record::verified_moves;
use crate::output::table::{Column, Table};
use crate::output::{counted, print, print_json, warn};
use crate::runtime::{self, Runtime};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  search generate sliding:3x3 --depth 12 --count 30 --seed 1 --key answers.csv
  search generate sliding:4x4 | search sliding --input -")]
pub struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: String,
    /// The exact length of each board's shortest solution [default: any, uniformly at random]
    #[arg(long, value_name = "D")]
    depth: Option<usize>,
    /// How many distinct boards to deal
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed deals the same boards everywhere [default: a new one, noted on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[arg(long, value_name = "G", help = GOAL_HELP)]
    goal: Option<String>,
    /// Write an answer key, as a CSV file that `search check --answers` reads
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// How the key writes moves
    #[arg(long, value_name = "N", default_value = "tile", value_parser = options::notation(), requires = "key")]
    notation: Notation,
    /// Print one JSON object for each board
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    cache: Cache,
    #[command(flatten)]
    limits: Limits,
}

/// The JSON object. Its fields are kept for good.
#[derive(Serialize)]
struct Dealt<'a> {
    puzzle: &'a str,
    start: String,
    goal: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    seed: u64,
}

pub fn run(args: &Args) -> Result<Exit> {
    let runtime = Runtime::start(args.threads.count)?;
    let puzzle = input::puzzle(&args.puzzle)?;
    let sample = puzzle.origin()?;
    let goal = puzzle.goal(&sample, args.goal.as_deref())?;
    sample.check_notation(args.notation)?;
    let key = OutputFile::check_option(args.key.as_deref())?;
    // A short one is easy to copy.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let solver = runtime::solver(runtime.search(&args.limits, None), &args.cache);

    let deal = solver.deal(&sample, &goal, Deal::new(args.count).depth(args.depth).seed(seed))?;
    if args.seed.is_none() {
        warn("note", format_args!("--seed {seed} deals these boards again"));
    }
    for board in &deal.boards {
        let dealt = || Dealt {
            puzzle: board.puzzle_name(),
            start: board.to_string(),
            goal: goal.to_string(),
            length: args.depth,
            seed,
        };
        if args.json { print_json(&dealt())? } else { print(board)? }
    }
    if let Some(cause) = deal.stopped {
        return Err(anyhow::Error::new(cause)
            .context(format!("stopped after {}", counted(deal.boards.len() as u64, "board"))));
    }
    if let Some(file) = key {
        let mut rows = Vec::new();
        for (number, start) in (1u64..).zip(deal.boards) {
            let task = Task { start, goal: goal.clone() };
            let outcome = solver.solve(&task.start, &task.goal)?.outcome;
            if let Outcome::Stopped { cause, .. } = outcome {
                return Err(anyhow::Error::new(cause)
                    .context(format!("no key was written, as board {number} was not solved")));
            }
            let moves = verified_moves(&task, outcome.path().unwrap_or_default(), args.notation)?;
            rows.push([
                number.to_string(),
                task.start.to_string(),
                moves.len().to_string(),
                moves.join(" "),
                goal.to_string(),
            ]);
        }
        file.write(
            &Table::new(["name", "start", "length", "moves", "goal"].map(Column::Text), rows)
                .csv()?,
        )?;
    }
    Ok(runtime.check().map_or(Exit::Interrupted, |()| Exit::Done))
}
