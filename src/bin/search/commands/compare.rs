//! `search compare`: the algorithms side by side.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use hopsearch::{Algorithm, BoardHeuristic, Notation, Solver};

use crate::exit::Exit;
use crate::input::{Boards, Task};
use crate::measure::{self, Measurement, Method, Repeats};
use crate::options::{self, Cache, Choice, Limits};
use crate::output::file::OutputFile;
use crate::output::record::Invalid;
use crate::output::{escape, print, print_json, warn};
use crate::progress::ProgressLine;
use crate::runtime::{self, Runtime};

/// Keeps one slow strategy from blocking the table.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_REPEATS: usize = 10_000;

#[derive(clap::Args)]
#[command(
    after_help = r#"Each run stops after 5s unless --timeout says otherwise. A stopped run is never ranked.

Examples:
  search compare grasshopper
  search compare sliding "8 6 7/2 5 4/3 0 1" --algo astar,idastar --heuristic distance,conflict,pdb
  search compare grasshopper:10 --algo bfs,parallel --threads 1,2 --csv threads.csv"#
)]
pub struct Args {
    #[command(flatten)]
    boards: Boards,
    /// The algorithms, with commas between [default: all that can serve the puzzle]
    #[arg(long, value_name = "A,…", value_delimiter = ',', value_parser = options::algorithm())]
    algo: Vec<Choice>,
    /// The heuristics for astar, idastar and baestar [default: the best that needs no long wait]
    #[arg(long, value_name = "H,…", value_delimiter = ',', value_parser = options::heuristic())]
    heuristic: Vec<BoardHeuristic>,
    /// The thread counts for the algorithms that use threads [default: all cores]
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = options::thread_count)]
    threads: Vec<usize>,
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
    limits: Limits,
    /// Look for solutions of at most this many moves
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_depth: Option<usize>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let runtime = Runtime::start(None)?;
    let (tasks, methods) = (args.boards.read()?, args.methods()?);
    let (csv, markdown) = (
        OutputFile::check_option(args.csv.as_deref())?,
        OutputFile::check_option(args.markdown.as_deref())?,
    );
    let limits = Limits { timeout: args.limits.timeout.or(Some(DEFAULT_TIMEOUT)), ..args.limits };
    let (search, _progress) = ProgressLine::watch(runtime.search(&limits, args.max_depth), None);
    let solver = runtime::solver(search, &args.cache);

    let (mut exit, mut boards) = (Exit::Done, Vec::new());
    for task in tasks.items.take_while(|_| runtime.check().is_ok()) {
        let rows = task
            .map_err(anyhow::Error::new)
            .and_then(|task| args.compare(&runtime, &solver, &task, &methods));
        match rows.map_err(anyhow::Error::downcast::<hopsearch::Error>) {
            Ok(rows) => {
                // The table has done its job if any of its methods finished.
                exit = exit.max(rows.iter().map(|row| row.exit).min().unwrap_or(Exit::Done));
                if args.json {
                    rows.iter().try_for_each(print_json)?
                } else {
                    print(text(&rows))?
                }
                boards.extend((csv.is_some() || markdown.is_some()).then_some(rows));
            }
            Err(Ok(error)) if tasks.is_batch => {
                exit = Exit::BadInput;
                if args.json {
                    print_json(&Invalid::new(&tasks.puzzle, &error))?
                } else {
                    print(format_args!("invalid: {error}\n"))?
                }
            }
            Err(error) => return Err(error.map_or_else(|other| other, anyhow::Error::new)),
        }
    }
    if runtime.check().is_err() {
        if csv.is_some() || markdown.is_some() {
            warn("note", "interrupted, so no file was written");
        }
        return Ok(Exit::Interrupted);
    }
    if let Some(file) = csv {
        file.write(&measure::data(boards.iter().flatten()).csv()?)?;
    }
    if let Some(file) = markdown {
        let section = |rows: &Vec<Measurement>| {
            format!("{}\n\n{}", escape::markdown(&heading(rows)), measure::summary(rows).markdown())
        };
        file.write(&boards.iter().map(section).collect::<Vec<_>>().join("\n"))?;
    }
    Ok(exit)
}

impl Args {
    /// Each algorithm with each heuristic and thread count that it can use.
    fn methods(&self) -> Result<Vec<Method>> {
        let algorithms: Vec<Option<Algorithm>> = match self.algo.as_slice() {
            [] => Algorithm::ALL.iter().copied().map(Some).collect(),
            chosen => chosen.iter().map(|choice| choice.0).collect(),
        };
        if !self.heuristic.is_empty()
            && !algorithms.iter().any(|algorithm| algorithm.is_none_or(Algorithm::is_informed))
        {
            bail!("none of these algorithms takes a --heuristic; astar, idastar and baestar do");
        }
        let mut methods = Vec::new();
        for algorithm in algorithms {
            let heuristics = match self.heuristic.as_slice() {
                chosen @ [_, ..] if algorithm.is_none_or(Algorithm::is_informed) => {
                    chosen.iter().copied().map(Some).collect()
                }
                _ => vec![None],
            };
            let thread_counts = match self.threads.as_slice() {
                _ if algorithm.is_some_and(|algorithm| !algorithm.is_parallel()) => vec![1],
                [] => vec![rayon::current_num_threads()],
                chosen => chosen.to_vec(),
            };
            for heuristic in heuristics {
                methods.extend(thread_counts.iter().map(|&threads| Method {
                    algorithm,
                    heuristic,
                    threads,
                }));
            }
        }
        Ok(methods)
    }

    fn compare(
        &self,
        runtime: &Runtime,
        solver: &Solver,
        task: &Task,
        methods: &[Method],
    ) -> Result<Vec<Measurement>> {
        task.start.check_notation(self.notation)?;
        // What cannot serve is found before anything is timed. It is an error only if it was asked for.
        let mut able = Vec::new();
        for &method in methods {
            match method.configure(solver.clone()).supports(&task.start, &task.goal) {
                Ok(()) => able.push(method),
                Err(_) if self.algo.is_empty() && method.heuristic.is_none() => {}
                Err(error) => return Err(error.into()),
            }
        }
        let (repeats, mut rows) = (Repeats { warmup: self.warmup, runs: self.runs }, Vec::new());
        for method in able {
            rows.push(measure::measure(solver, task, method, repeats, self.notation)?);
            if runtime.check().is_err() {
                break;
            }
        }
        measure::rank(&mut rows)?;
        Ok(rows)
    }
}

fn heading(rows: &[Measurement]) -> String {
    rows.first()
        .map(|row| format!("{}: {} -> {}", row.record.puzzle, row.record.start, row.record.goal))
        .unwrap_or_default()
}

/// The table, with each reason once beneath it.
fn text(rows: &[Measurement]) -> String {
    let mut reasons: Vec<(&str, &str, Vec<String>)> = Vec::new();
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
    format!("{}\n\n{}\n{notes}", heading(rows), measure::summary(rows).text())
}
