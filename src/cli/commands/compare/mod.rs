//! `search compare`: the algorithms side by side.

mod report;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use self::report::{Outputs, Printer};
use crate::base::words::counted;
use crate::board::solve::BoardHeuristic;
use crate::cli::exit::Exit;
use crate::cli::input::{self, Boards};
use crate::cli::options::{self, AlgoArg, Cache, LimitArgs, SearchLimits, Textbook};
use crate::cli::output::warn;
use crate::cli::progress::ProgressLine;
use crate::cli::runtime::{self, Runtime};
use crate::solver::Notation;
use crate::tasks::compare::{
    Baseline, Checks, CompareOptions, Comparison, DEFAULT_TIMEOUT, MAX_REPEATS,
};
use crate::tasks::failure::Failure;
use crate::tasks::measure::Repeats;
use crate::text::roles::Column;

#[derive(clap::Args)]
#[command(
    after_help = r#"Each run stops after 5s unless --timeout says otherwise. A run that is stopped or only feasible is never ranked.

Examples:
  search compare grasshopper
  search compare sliding "8 6 7/2 5 4/3 0 1" --algo astar,idastar --heuristic distance,conflict,pdb
  search compare grasshopper:10 --algo bfs,parallel --threads 1,2 --csv threads.csv
  search compare sliding --input boards.txt --algo astar --weight 1,1.5,2,3 --svg trade.svg"#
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
    #[arg(long, value_name = "N", default_value_t = Repeats::USUAL.runs, value_parser = |text: &str| options::in_range(text, 1, MAX_REPEATS))]
    runs: usize,
    /// Untimed runs before those
    #[arg(long, value_name = "N", default_value_t = Repeats::USUAL.warmup, value_parser = |text: &str| options::in_range(text, 0, MAX_REPEATS))]
    warmup: usize,
    /// How moves are written in JSON
    #[arg(long, value_name = "N", default_value = "tile", value_parser = options::notation())]
    notation: Notation,
    /// Set each run against the same one in an earlier --csv
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    cache: Cache,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    search_limits: SearchLimits,
}

pub fn run(args: &Args) -> Result<Exit> {
    let runtime = Runtime::start(None)?;
    let options = args.options();
    options.methods("--")?;
    let mut batch = args.boards.read(&runtime, &[Column::Id, Column::Expected])?;
    let read = |path: &Path| {
        Baseline::read(input::lines(path, &runtime)?).with_context(|| input::name(path))
    };
    let baseline = args.baseline.as_deref().map(read).transpose()?;
    let mut report = Printer::open(&args.outputs, batch.is_many())?;
    let limits =
        LimitArgs { timeout: args.limits.timeout.or(Some(DEFAULT_TIMEOUT)), ..args.limits };
    let (search, progress) =
        ProgressLine::watch(args.search_limits.apply(runtime.search(&limits, None)), None);
    let solver = runtime::solver(search, &args.cache);
    let mut comparison = Comparison::new(&solver, &options)?;
    comparison.baseline = baseline;

    let (domain, is_many) = (batch.domain.to_string(), batch.is_many());
    let (mut exit, mut checks) = (Exit::Done, Checks::default());
    for (board, number) in batch.by_ref().take_while(|_| runtime.check().is_ok()).zip(1..) {
        if is_many {
            progress.name_step(format!("board {number}: "));
        }
        let compared = board
            .map_err(Failure::from)
            .and_then(|(instance, tag)| comparison.add(&*instance, tag));
        match Failure::of_one_board(compared)? {
            Ok(compared) => {
                // The table has done its job if any of its methods finished.
                let exits = compared.rows.iter().map(|row| Exit::of(&row.record));
                exit = exit.max(exits.min().unwrap_or(Exit::Done));
                checks.add(&compared);
                compared.mismatch.iter().for_each(|mismatch| warn("warning", mismatch));
                report.add(&compared)?;
            }
            Err(error) if is_many => {
                exit = Exit::BadInput;
                report.add_invalid(&domain, &error)?;
            }
            Err(error) => return Err(error.into()),
        }
    }
    drop(progress);
    batch.print_notes();
    if let Some(runs @ 1..) = comparison.baseline.as_ref().map(|baseline| baseline.unmatched) {
        warn(
            "note",
            format_args!("the baseline has no finished match for {}", counted(runs, "run")),
        );
    }
    if runtime.check().is_err() {
        warn("note", "interrupted; the finished runs are kept");
        exit = Exit::Interrupted;
    } else if checks.differing > 0 && args.boards.names(Column::Expected) {
        exit = exit.max(Exit::Unsolvable);
    }
    report.finish(&comparison.results, &checks)?;
    Ok(exit)
}

impl Args {
    fn options(&self) -> CompareOptions {
        CompareOptions {
            algorithms: self.algo.iter().map(|algo| algo.0).collect(),
            heuristics: self.heuristic.iter().map(|&heuristic| heuristic.into()).collect(),
            threads: self.threads.clone(),
            weights: self.weight.clone(),
            widths: self.width.clone(),
            tuning: self.textbook.tuning(),
            repeats: Repeats { warmup: self.warmup, runs: self.runs },
            notation: self.notation,
        }
    }
}
