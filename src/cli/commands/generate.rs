//! `search generate`: makes random solvable boards to set as exercises, and can write an answer key.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cli::exit::Exit;
use crate::cli::options::{Shared, TaskArgs};
use crate::cli::output::file::OutputFile;
use crate::cli::output::table::{CsvFile, CsvStyle};
use crate::cli::output::{print, print_json, warn, write_out};
use crate::cli::runtime::Runtime;
use crate::cli::{input, machine};
use crate::options::table::{MAX_MEMORY, SEED, THREADS};
use crate::records::dealt::KeyRow;
use crate::solver::MAX_BOARDS;
use crate::tasks::generate::{GenerateOptions, generate};
use crate::text::escape;
use crate::text::memory::ReadingMemory;
use crate::text::sheet::read_roster;
use crate::text::vocabulary::{Column, NamedColumn};

/// A roster may use this many bytes even if `--max-memory` is lower, since any process takes as much.
const LEAST_ROSTER_MEMORY: u64 = 10_000_000;

#[derive(clap::Args)]
#[command(mut_arg("bom", |bom| bom.requires("key")), mut_arg("notation", |notation| notation.requires("key")), after_help = "Examples:
  search generate sliding:3x3 --depth 12 --count 30 --seed 1 --key answers.csv
  search generate sliding:3x3 --depth 12 --names roster.txt --key key.csv
  search generate sliding:4x4 | search sliding --input -")]
pub struct Args {
    #[command(flatten)]
    shared: Shared<Self>,
    /// Deal a board for each name in this roster: one a line, or a column of a CSV file
    #[arg(long, value_name = "FILE", conflicts_with = "count")]
    names: Option<PathBuf>,
    /// Say which column of --names holds the names, as in name=Student
    #[arg(long, value_name = "ROLE=HEADER", requires = "names")]
    column: Vec<NamedColumn>,
    /// Write an answer key, as a CSV file that `search check --key` reads
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    #[command(flatten)]
    csv_style: CsvStyle,
    /// Print one JSON object for each board
    #[arg(long)]
    json: bool,
}

impl TaskArgs for Args {
    const TASK: &str = "generate";
}

pub fn run(args: &Args) -> Result<Exit> {
    let request = &args.shared.0;
    let runtime = Runtime::start(request.get(&THREADS)?)?;
    let domain = input::domain(request)?;
    input::check_columns(&args.column, &[Column::Name])?;
    let names = match &args.names {
        Some(path) => {
            let mut lines = input::lines(path, request, &runtime)?;
            // Names are kept beside their boards, so --max-memory covers them too.
            let asked = request.get(&MAX_MEMORY)?.map(|bytes| bytes.max(LEAST_ROSTER_MEMORY));
            lines.memory = ReadingMemory::new(machine::memory().limit(asked));
            read_roster(lines, &args.column, MAX_BOARDS).with_context(|| input::name(path))?
        }
        None => Vec::new(),
    };
    let key = OutputFile::create_option(args.key.as_deref())?;

    let solver = runtime.solver(request)?;

    let asked = request.generate_options()?;
    let count = if names.is_empty() { asked.count } else { names.len() };
    let options = GenerateOptions { count, names, ..asked };
    let worksheet = generate(&solver, &*domain, &options)?;
    if request.get(&SEED)?.is_none() {
        warn("note", format_args!("--seed {} deals these boards again", options.seed));
    }
    for record in worksheet.records() {
        if args.json {
            print_json(&record)?;
        } else if record.name.is_none() && !record.is_goal_own {
            print(record.start)?;
        } else {
            // The tabs let a program that reads this output tell the name, the start and the goal apart.
            let start = record.start.to_string();
            let cells = record
                .name
                .into_iter()
                .chain([start.as_str()])
                .chain(record.is_goal_own.then_some(record.goal));
            write_out(|out| {
                writeln!(out, "{}", Vec::from_iter(cells.map(escape::unquoted_cell)).join("\t"))
            })?;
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
