//! `search compare`: the algorithms side by side.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::cli::exit::Exit;
use crate::cli::input::Boards;
use crate::cli::options::{self, AlgoArg, Cache, LimitArgs, SearchLimits, Textbook};
use crate::cli::output::file::OutputFile;
use crate::cli::output::{print, print_json, table, warn};
use crate::cli::progress::ProgressLine;
use crate::cli::runtime::{self, Runtime};
use crate::puzzle::Notation;
use crate::records::measurement::{self, Measurement};
use crate::records::search::{Invalid, Status};
use crate::solver::BoardHeuristic;
use crate::tasks::compare::{CompareOptions, compare};
use crate::tasks::failure::Failure;
use crate::tasks::measure::Repeats;
use crate::text::escape;

/// Keeps one slow strategy from blocking the table.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_REPEATS: usize = 10_000;

#[derive(clap::Args)]
#[command(
    after_help = r#"Each run stops after 5s unless --timeout says otherwise. A run that is stopped or only feasible is never ranked.

Examples:
  search compare grasshopper
  search compare sliding "8 6 7/2 5 4/3 0 1" --algo astar,idastar --heuristic distance,conflict,pdb
  search compare grasshopper:10 --algo bfs,parallel --threads 1,2 --csv threads.csv"#
)]
pub struct Args {
    #[command(flatten)]
    boards: Boards,
    /// The algorithms, with commas between [default: the usual exact ones that can serve the puzzle]
    #[arg(long, value_name = "A,…", value_delimiter = ',', value_parser = options::algorithm())]
    algo: Vec<AlgoArg>,
    #[arg(help = options::heuristic_help("heuristics"), long, value_name = "H,…", value_delimiter = ',', value_parser = options::heuristic())]
    heuristic: Vec<BoardHeuristic>,
    /// The thread counts for the algorithms that use threads [default: all cores]
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = options::thread_count)]
    threads: Vec<usize>,
    /// The weights for astar
    #[arg(long, value_name = "W,…", value_delimiter = ',', value_parser = options::weight)]
    weight: Vec<f64>,
    /// The widths for beam [default: 1000]
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = options::width)]
    width: Vec<usize>,
    #[command(flatten)]
    textbook: Textbook,
    /// Timed runs of each method; the median is shown
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = |text: &str| options::in_range(text, 1, MAX_REPEATS))]
    runs: usize,
    /// Untimed runs before those
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = |text: &str| options::in_range(text, 0, MAX_REPEATS))]
    warmup: usize,
    /// How moves are written in JSON
    #[arg(long, value_name = "N", default_value = "tile", value_parser = options::notation())]
    notation: Notation,
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
    /// Write the rows as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the tables as Markdown
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    #[command(flatten)]
    cache: Cache,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    search_limits: SearchLimits,
}

pub fn run(args: &Args) -> Result<Exit> {
    let runtime = Runtime::start(None)?;
    let (mut batch, options) = (args.boards.read(&runtime)?, args.options());
    options.methods("--")?;
    let (csv, markdown) = (
        OutputFile::create_option(args.csv.as_deref())?,
        OutputFile::create_option(args.markdown.as_deref())?,
    );
    let limits =
        LimitArgs { timeout: args.limits.timeout.or(Some(DEFAULT_TIMEOUT)), ..args.limits };
    let (search, _progress) =
        ProgressLine::watch(args.search_limits.apply(runtime.search(&limits, None)), None);
    let solver = runtime::solver(search, &args.cache);

    let (mut exit, mut boards) = (Exit::Done, Vec::new());
    let (puzzle, is_many) = (batch.puzzle.clone(), batch.is_many());
    for instance in batch.by_ref().take_while(|_| runtime.check().is_ok()) {
        let rows = instance
            .map_err(Failure::from)
            .and_then(|instance| compare(&solver, &instance, &options));
        match Failure::of_one_board(rows)? {
            Ok(rows) => {
                // The table has done its job if any of its methods finished.
                exit = exit
                    .max(rows.iter().map(|row| Exit::of(&row.record)).min().unwrap_or(Exit::Done));
                if args.json {
                    rows.iter().try_for_each(print_json)?
                } else {
                    print(text(&rows))?
                }
                boards.extend((csv.is_some() || markdown.is_some()).then_some(rows));
            }
            Err(error) if is_many => {
                exit = Exit::BadInput;
                if args.json {
                    print_json(&Invalid::new(&puzzle, &error))?
                } else {
                    print(format_args!("invalid: {error}\n"))?
                }
            }
            Err(error) => return Err(error.into()),
        }
    }
    batch.print_notes();
    if runtime.check().is_err() {
        if csv.is_some() || markdown.is_some() {
            warn("note", "interrupted, so no file was written");
        }
        return Ok(Exit::Interrupted);
    }
    if let Some(file) = csv {
        table::CsvFile::of(file, &measurement::data(boards.iter().flatten()))?.commit()?;
    }
    if let Some(file) = markdown {
        let section = |rows: &Vec<Measurement>| {
            format!(
                "{}\n\n{}",
                escape::markdown(&heading(rows)),
                measurement::summary(rows).markdown()
            )
        };
        file.save(&boards.iter().map(section).collect::<Vec<_>>().join("\n"))?;
    }
    Ok(exit)
}

impl Args {
    fn options(&self) -> CompareOptions {
        CompareOptions {
            algorithms: self.algo.iter().map(|algo| algo.0).collect(),
            heuristics: self.heuristic.clone(),
            threads: self.threads.clone(),
            weights: self.weight.clone(),
            widths: self.width.clone(),
            tuning: self.textbook.tuning(),
            repeats: Repeats { warmup: self.warmup, runs: self.runs },
            notation: self.notation,
        }
    }
}

fn heading(rows: &[Measurement]) -> String {
    rows.first()
        .map(|row| format!("{}: {} -> {}", row.record.puzzle, row.record.start, row.record.goal))
        .unwrap_or_default()
}

/// The table, with each reason once beneath it.
fn text(rows: &[Measurement]) -> String {
    let mut reasons: Vec<(Status, &str, Vec<String>)> = Vec::new();
    for Measurement { record, .. } in rows {
        let Some(reason) = record.reason.as_deref() else { continue };
        match reasons.iter_mut().find(|known| known.1 == reason) {
            Some(known) => known.2.push(record.method()),
            None => reasons.push((record.status, reason, vec![record.method()])),
        }
    }
    let notes: String = reasons
        .iter()
        .map(|(status, reason, methods)| format!("\n{status} ({}): {reason}", methods.join(", ")))
        .collect();
    format!("{}\n\n{}\n{notes}", heading(rows), table::aligned(&measurement::summary(rows)))
}
