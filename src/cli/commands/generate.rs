//! `search generate`: boards to set as exercises.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::Result;

use crate::cli::exit::Exit;
use crate::cli::input::{self, GOAL_HELP, PUZZLE_HELP};
use crate::cli::options::{self, Cache, LimitArgs, Threads};
use crate::cli::output::file::OutputFile;
use crate::cli::output::{print, print_json, table, warn};
use crate::cli::runtime::{self, Runtime};
use crate::puzzle::Notation;
use crate::records::dealt::key_table;
use crate::tasks::generate::{GenerateOptions, generate};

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
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let runtime = Runtime::start(args.threads.count)?;
    let puzzle = input::puzzle(&args.puzzle)?;
    let key = OutputFile::check_option(args.key.as_deref())?;
    // A short one is easy to copy.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let solver = runtime::solver(runtime.search(&args.limits, None), &args.cache);

    let Args { count, depth, notation, .. } = *args;
    let options = GenerateOptions { count, depth, seed, goal: args.goal.clone(), notation };
    let worksheet = generate(&solver, &puzzle, &options)?;
    if args.seed.is_none() {
        warn("note", format_args!("--seed {seed} deals these boards again"));
    }
    for record in worksheet.records() {
        if args.json { print_json(&record)? } else { print(record.start)? }
    }
    worksheet.check_complete()?;
    if let Some(file) = key {
        let rows: Vec<_> = worksheet.key(&solver).collect::<Result<_, _>>()?;
        file.write(&table::csv(&key_table(rows))?)?;
    }
    Ok(runtime.check().map_or(Exit::Interrupted, |()| Exit::Done))
}
