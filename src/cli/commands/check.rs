//! `search check`: replay answers and grade them.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cli::exit::Exit;
use crate::cli::input::{self, GOAL_HELP, PUZZLE_HELP, START_HELP};
use crate::cli::options::{self, Cache, LimitArgs, Threads};
use crate::cli::output::file::OutputFile;
use crate::cli::output::{print, print_json, table, warn};
use crate::cli::runtime::{self, Runtime};
use crate::puzzle::Notation;
use crate::records::mark::Mark;
use crate::records::table::Table;
use crate::tasks::grade::{GradeOptions, Grader};
use crate::text::sheet::{self, Answer};

#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("what").required(true),
    after_help = r#"Examples:
  search check sliding "1 2 3/4 0 6/7 5 8" --moves "5 8"
  search check sliding "1 2 3/4 0 6/7 5 8" --moves DR --notation blank-direction
  search check sliding:3x3 --answers class.csv --csv marks.csv

Exit: 0 if every answer solves its board, 1 if some answer does not."#
)]
pub struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: String,
    #[arg(help = START_HELP)]
    start: Option<String>,
    #[arg(long, value_name = "G", help = GOAL_HELP)]
    goal: Option<String>,
    /// One answer, such as "5 8 6"
    #[arg(long, group = "what", allow_hyphen_values = true)]
    moves: Option<String>,
    /// A CSV file with the columns name and moves, and perhaps start and goal; - is standard input
    #[arg(long, value_name = "FILE", group = "what")]
    answers: Option<PathBuf>,
    /// How the moves are written
    #[arg(long, value_name = "N", default_value = "tile", value_parser = options::notation())]
    notation: Notation,
    /// Print one JSON object for each answer
    #[arg(long)]
    json: bool,
    /// Write the verdicts as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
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
    let options = GradeOptions {
        puzzle,
        start: args.start.clone(),
        goal: args.goal.clone(),
        notation: args.notation,
    };
    let answers = match &args.answers {
        Some(path) => sheet::read(&input::file(path)?).with_context(|| input::name(path))?,
        None => vec![Answer {
            name: "answer".into(),
            moves: args.moves.clone().unwrap_or_default(),
            ..Answer::default()
        }],
    };
    // A fault in the board that the answers share is the command's, not each row's.
    if args.start.is_some() || answers.iter().all(|answer| answer.start.is_none()) {
        options.instance(&Answer::default())?;
    }
    if args.answers.is_some()
        && args.start.is_none()
        && answers.iter().any(|answer| answer.start.is_none())
        && let Ok(start) = options.puzzle.start()
    {
        warn(
            "note",
            format_args!(
                "answers without a `start` are played from {start}; give START for another board"
            ),
        );
    }
    let csv = OutputFile::check_option(args.csv.as_deref())?;
    let solver = runtime::solver(runtime.search(&args.limits, None), &args.cache);

    let mut grader = Grader::new(&solver, &options);
    let mut marks = Vec::new();
    for answer in answers.iter().take_while(|_| runtime.check().is_ok()) {
        let mark = grader.grade(answer)?;
        if args.json {
            print_json(&mark)?;
        }
        marks.push(mark);
    }
    let table = Table::new(Mark::COLUMNS, marks.iter().map(Mark::row));
    if let Some(file) = csv.filter(|_| runtime.check().is_ok()) {
        file.write(&table::csv(&table)?)?;
    }
    if !args.json {
        print(table::aligned(&table))?;
    }
    Ok(runtime.check().map_or(Exit::Interrupted, |()| {
        marks.iter().map(Exit::of_mark).max().unwrap_or(Exit::Done)
    }))
}
