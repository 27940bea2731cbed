//! `search generate`: boards to set as exercises.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cli::exit::Exit;
use crate::cli::input::{GOAL_HELP, PUZZLE_HELP};
use crate::cli::options::{Cache, CsvStyle, LimitArgs, Threads};
use crate::cli::output::file::OutputFile;
use crate::cli::output::table::CsvFile;
use crate::cli::output::{print, print_json, warn, write_out};
use crate::cli::runtime::Runtime;
use crate::cli::{input, machine, options, runtime};
use crate::records::dealt::KeyRow;
use crate::solver::{MAX_BOARDS, Notation};
use crate::tasks::generate::{GenerateOptions, generate};
use crate::text::escape;
use crate::text::memory::ReadingMemory;
use crate::text::roles::{Column, NamedColumn};
use crate::text::sheet::read_roster;

/// Any process takes this much, so no lower limit refuses a roster.
const LEAST_ROSTER_MEMORY: u64 = 10_000_000;

#[derive(clap::Args)]
#[command(mut_arg("bom", |bom| bom.requires("key")), after_help = "Examples:
  search generate sliding:3x3 --depth 12 --count 30 --seed 1 --key answers.csv
  search generate sliding:3x3 --depth 12 --names roster.txt --key key.csv
  search generate sliding:4x4 | search sliding --input -")]
pub struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: String,
    /// The exact length of each board's shortest solution; with several, --count boards for each [default: any, uniformly at random]
    #[arg(long, value_name = "D,…", value_delimiter = ',')]
    depth: Vec<usize>,
    /// How many distinct boards to deal
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Deal a board for each name in this roster: one a line, or a column of a CSV file
    #[arg(long, value_name = "FILE", conflicts_with = "count")]
    names: Option<PathBuf>,
    /// Which column of --names holds them, as in name=Student
    #[arg(long, value_name = "ROLE=HEADER", requires = "names")]
    column: Vec<NamedColumn>,
    /// The same seed deals the same boards everywhere [default: a new one, noted on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[arg(long, value_name = "G", help = GOAL_HELP)]
    goal: Option<String>,
    /// Write an answer key, as a CSV file that `search check --key` reads
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    #[command(flatten)]
    csv_style: CsvStyle,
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
    let domain = input::domain(&args.puzzle)?;
    options::check_columns(&args.column, &[Column::Name])?;
    let names = match &args.names {
        Some(path) => {
            let mut lines = input::lines(path, &runtime)?;
            // Names are kept beside their boards, so --max-memory covers them too.
            let asked = args.limits.max_memory.map(|bytes| bytes.max(LEAST_ROSTER_MEMORY));
            lines.memory = ReadingMemory::new(machine::memory().limit(asked));
            read_roster(lines, &args.column, MAX_BOARDS).with_context(|| input::name(path))?
        }
        None => Vec::new(),
    };
    let key = OutputFile::create_option(args.key.as_deref())?;

    let seed = args.seed.unwrap_or_else(GenerateOptions::new_seed);
    let solver = runtime::solver(runtime.search(&args.limits, None), &args.cache);

    let (depths, notation) = (args.depth.clone(), args.notation);
    let count = if names.is_empty() { args.count } else { names.len() };
    let options = GenerateOptions { count, names, depths, seed, goal: args.goal.clone(), notation };
    let worksheet = generate(&solver, &*domain, &options)?;
    if args.seed.is_none() {
        warn("note", format_args!("--seed {seed} deals these boards again"));
    }
    for record in worksheet.records() {
        match record.name {
            _ if args.json => print_json(&record)?,
            // The tab keeps the name apart from the board for a reader of files.
            Some(name) => write_out(|out| {
                writeln!(
                    out,
                    "{}\t{}",
                    escape::unquoted_cell(name),
                    escape::unquoted_cell(&record.start.to_string())
                )
            })?,
            None => print(record.start)?,
        }
    }
    worksheet.check_complete()?;
    if let Some(file) = key {
        let mut file = CsvFile::new(file, &KeyRow::COLUMNS, args.csv_style)?;
        worksheet.key(&solver).try_for_each(|row| file.push(row?.row()))?;
        file.commit()?;
    }
    Ok(runtime.check().map_or(Exit::Interrupted, |()| Exit::Done))
}
