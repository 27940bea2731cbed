//! `search compare`: runs several algorithms on the same boards, and shows their time, memory and expansions
//! side by side.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::base::words::counted;
use crate::cli::exit::Exit;
use crate::cli::input;
use crate::cli::input::InputFile;
use crate::cli::options::{Shared, TaskArgs};
use crate::cli::output::comparison::{Outputs, Printer};
use crate::cli::output::warn;
use crate::cli::progress::ProgressLine;
use crate::cli::runtime::Runtime;
use crate::options::table::SCATTER;
use crate::tasks::compare::{Baseline, Checks, Comparison, DEFAULT_TIMEOUT, ResultTable};
use crate::tasks::failure::Failure;
use crate::text::vocabulary::Column;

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
    shared: Shared<Self>,
    #[command(flatten)]
    input: InputFile,
    /// Compare each run with the same run in a file that --csv wrote earlier
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

impl TaskArgs for Args {
    const TASK: &str = "compare";
}

pub fn run(args: &Args) -> Result<Exit> {
    let (request, runtime) = (&args.shared.0, Runtime::start(None)?);
    let options = request.compare_options()?;
    options.methods(request.prefix)?;
    let scatter = request.get(&SCATTER)?;
    let mut batch = args.input.read(request, &runtime, &[Column::Id, Column::Expected])?;
    input::note_scramble(request, &*batch.domain)?;
    let read = |path: &Path| {
        Baseline::read(input::own_lines(path, request, &runtime)?)
            .with_context(|| input::name(path))
    };
    let baseline = args.baseline.as_deref().map(read).transpose()?;
    let mut report = Printer::open(&args.outputs, request.grouping()?, batch.is_many())?;
    let mut solver = runtime.solver(request)?;
    solver.limits.timeout.get_or_insert(DEFAULT_TIMEOUT);
    let progress = ProgressLine::watch(&mut solver, None);
    let mut comparison = Comparison::new(&solver, &options)?;
    comparison.baseline = baseline;

    let (domain, is_many) = (batch.domain.to_string(), batch.is_many());
    let (mut exit, mut checks, mut results) =
        (Exit::Done, Checks::default(), ResultTable::default());
    for (board, number) in batch.by_ref().take_while(|_| runtime.check().is_ok()).zip(1..) {
        if is_many {
            progress.name_step(format!("board {number}: "));
        }
        let instance = board.as_ref().ok().map(|(instance, _)| instance.clone());
        let compared = board
            .map_err(Failure::from)
            .and_then(|(instance, tag)| comparison.run(&*instance, &tag));
        match Failure::of_one_board(compared)? {
            Ok(compared) => {
                // A board counts as done if any method finished it, so take the mildest exit code.
                let exits = compared.rows.iter().map(|row| Exit::of(&row.record));
                exit = exit.max(exits.min().unwrap_or(Exit::Done));
                checks.add(&compared.rows, compared.mismatch.as_deref());
                compared.add_to(&mut results);
                compared.mismatch.iter().for_each(|mismatch| warn("warning", mismatch));
                report.add(&compared)?;
                if let Some(instance) =
                    instance.filter(|_| !is_many && options.threads.len() < 2 && scatter.is_none())
                {
                    report.add_picture(&solver, &*instance, &compared.rows, options.tuning)?;
                }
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
    if let Some(runs @ 1..) = comparison.baseline.map(|baseline| baseline.unmatched.into_inner()) {
        warn(
            "note",
            format_args!("the baseline has no finished match for {}", counted(runs, "run")),
        );
    }
    if runtime.check().is_err() {
        warn("note", "interrupted; the finished runs are kept");
        exit = Exit::Interrupted;
    } else if checks.differing > 0 && args.input.names(Column::Expected) {
        exit = exit.max(Exit::Unsolvable);
    }
    report.finish(&results, scatter.as_deref(), checks.sentence())?;
    Ok(exit)
}
