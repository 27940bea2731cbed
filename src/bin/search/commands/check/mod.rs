//! `search check`: replay answers and grade them.

mod sheet;

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use hopsearch::{Board, Error, ErrorKind, Goal, Notation, Outcome, Puzzle, Solver};
use serde::Serialize;

use crate::exit::{Exit, WrongAnswer};
use crate::input::{self, GOAL_HELP, PUZZLE_HELP, START_HELP};
use crate::options::{self, Cache, Limits, Threads};
use crate::output::file::OutputFile;
use crate::output::table::Column::{Number, Text};
use crate::output::table::{Table, cell};
use crate::output::{counted, print, print_json, warn};
use crate::runtime::{self, Runtime};
use sheet::Answer;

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
    limits: Limits,
}

/// The JSON object. Its fields are kept for good.
#[derive(Serialize)]
struct Mark {
    name: String,
    verdict: &'static str,
    length: Option<usize>,
    optimal_length: Option<usize>,
    reason: String,
    start: Option<String>,
    goal: Option<String>,
    #[serde(skip)]
    exit: Exit,
}

pub fn run(args: &Args) -> Result<Exit> {
    let runtime = Runtime::start(args.threads.count)?;
    let puzzle = input::puzzle(&args.puzzle)?;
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
        args.task(&puzzle, &Answer::default())?;
    }
    if args.answers.is_some()
        && args.start.is_none()
        && answers.iter().any(|answer| answer.start.is_none())
        && let Ok(start) = puzzle.start()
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

    let mut marker = Marker { args, puzzle, solver, shortest: HashMap::new() };
    let mut marks = Vec::new();
    for answer in answers.iter().take_while(|_| runtime.check().is_ok()) {
        let mark = marker.mark(answer)?;
        if args.json {
            print_json(&mark)?;
        }
        marks.push(mark);
    }
    let row = |mark: &Mark| {
        [
            mark.name.clone(),
            mark.verdict.into(),
            cell(mark.length),
            cell(mark.optimal_length),
            mark.reason.clone(),
        ]
    };
    let table = Table::new(
        [Text("name"), Text("verdict"), Number("length"), Number("optimal_length"), Text("reason")],
        marks.iter().map(row),
    );
    if let Some(file) = csv.filter(|_| runtime.check().is_ok()) {
        file.write(&table.csv()?)?;
    }
    if !args.json {
        print(table.text())?;
    }
    Ok(runtime.check().map_or(Exit::Interrupted, |()| {
        marks.iter().map(|mark| mark.exit).max().unwrap_or(Exit::Done)
    }))
}

impl Args {
    fn task(&self, puzzle: &Puzzle, answer: &Answer) -> Result<(Board, Goal), Error> {
        let start = input::start(puzzle, answer.start.as_deref().or(self.start.as_deref()))?;
        start.check_notation(self.notation)?;
        let goal = puzzle.goal(&start, self.goal.as_deref().or(answer.goal.as_deref()))?;
        Ok((start, goal))
    }
}

struct Marker<'a> {
    args: &'a Args,
    puzzle: Puzzle,
    solver: Solver,
    /// Each start and goal is searched once.
    shortest: HashMap<(Board, Goal), Outcome<Board>>,
}

impl Marker<'_> {
    fn mark(&mut self, answer: &Answer) -> Result<Mark> {
        let invalid = |reason: String| Mark {
            name: answer.name.clone(),
            verdict: "invalid",
            length: None,
            optimal_length: None,
            reason,
            start: None,
            goal: None,
            exit: Exit::BadInput,
        };
        let (start, goal) = match (self.args.task(&self.puzzle, answer), &answer.fault) {
            (_, Some(fault)) => return Ok(invalid(fault.clone())),
            (Err(error), None) => {
                return Ok(invalid(format!("the start or goal cannot be used: {error}")));
            }
            (Ok(task), None) => task,
        };
        let key = (start.clone(), goal.clone());
        if !self.shortest.contains_key(&key) {
            self.shortest.insert(key.clone(), self.solver.solve(&start, &goal)?.outcome);
        }
        let shortest = &self.shortest[&key];
        let path = start.replay(&answer.moves, &goal, self.args.notation);
        let length = path.as_ref().ok().map(|path| path.len() - 1);
        let (verdict, reason, exit) = match path.as_deref() {
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                return Ok(invalid(error.to_string()));
            }
            Err(error) => ("illegal", error.to_string(), Exit::Unsolvable),
            Ok([.., end]) if !goal.matches(end) => {
                let excuse = if *shortest == Outcome::Unreachable {
                    ", which cannot be reached"
                } else {
                    ""
                };
                (
                    "incomplete",
                    format!("the moves end at {end}, not at the goal {goal}{excuse}"),
                    Exit::Unsolvable,
                )
            }
            Ok(path) => grade(path.len() - 1, shortest)
                .ok_or_else(|| WrongAnswer(format!("an answer beats the search from {start}")))?,
        };
        let (start, goal) = (Some(start.to_string()), Some(goal.to_string()));
        Ok(Mark {
            name: answer.name.clone(),
            verdict,
            length,
            optimal_length: shortest.length(),
            reason,
            start,
            goal,
            exit,
        })
    }
}

/// The verdict on a solution of `length` moves; `None` if the search said there is no such solution.
fn grade(length: usize, shortest: &Outcome<Board>) -> Option<(&'static str, String, Exit)> {
    let least = if let Outcome::Stopped { lower_bound, .. } = shortest {
        *lower_bound
    } else {
        shortest.length()?
    };
    Some(match (length.checked_sub(least)?, shortest) {
        (0, _) => ("optimal", "no solution is shorter".into(), Exit::Done),
        (_, Outcome::Stopped { cause, .. }) => (
            "valid",
            format!("it solves the board; {cause} before the shortest length was known"),
            Exit::from_stop(Some(*cause)),
        ),
        (extra, _) => (
            "valid",
            format!(
                "it solves the board, in {} more than the shortest",
                counted(extra as u64, "move")
            ),
            Exit::Done,
        ),
    })
}
