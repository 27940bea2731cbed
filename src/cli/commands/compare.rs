//! `search compare`: runs several algorithms on the same boards, and shows their time, memory and expansions
//! side by side.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::base::error::Error;
use crate::base::words::counted;
use crate::cli::comparison::{Outputs, Printer};
use crate::cli::exit::Exit;
use crate::cli::input::InputFile;
use crate::cli::options::{Shared, TaskArgs};
use crate::cli::output::journal::Journal;
use crate::cli::output::warn;
use crate::cli::progress::ProgressLine;
use crate::cli::runtime::Runtime;
use crate::cli::{input, machine};
use crate::domains::find_heuristic;
use crate::options::table::MAX_MEMORY;
use crate::options::table::SCATTER;
use crate::options::values::thread_count;
use crate::platform::threads;
use crate::records::measurement::{self, Measurement};
use crate::records::schema::BUILD;
use crate::solver::InstanceRef;
use crate::solver::Solver;
use crate::tasks::compare::Compared;
use crate::tasks::compare::{
    Baseline, Checks, CompareOptions, Comparison, DEFAULT_TIMEOUT, KeptRuns, ResultTable,
};
use crate::tasks::failure::Failure;
use crate::text::decode::Source;
use crate::text::lines::Lines;
use crate::text::memory::ReadingMemory;
use crate::text::read_options::Tag;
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
    /// Keep the rows that the --csv file has, skip their runs, and append each new row as it ends
    #[arg(long, requires = "csv")]
    resume: bool,
    /// Run this many boards at once. The counts stay the same, but the times are disturbed
    #[arg(long, value_name = "N", default_value = "1", value_parser = thread_count)]
    jobs: usize,
    #[command(flatten)]
    outputs: Outputs,
}

impl TaskArgs for Args {
    const TASK: &str = "compare";
}

pub fn run(args: &Args) -> Result<Exit> {
    let (request, runtime) = (&args.shared.0, Runtime::start(None)?);
    let options = CompareOptions { jobs: args.jobs, ..request.compare_options()? };
    options.methods(request.prefix)?;
    options.warning().inspect(|warning| warn("warning", warning));
    let scatter = request.get(&SCATTER)?;
    let mut batch = args.input.read(request, &runtime, &[Column::Id, Column::Expected])?;
    input::note_scramble(request, &*batch.domain)?;
    let read = |path: &Path| {
        Baseline::read(input::own_lines(path, request, &runtime)?)
            .with_context(|| input::name(path))
    };
    let baseline = args.baseline.as_deref().map(read).transpose()?;
    let mut solver = runtime.solver(request)?;
    solver.limits.timeout.get_or_insert(DEFAULT_TIMEOUT);
    if request.get(&MAX_MEMORY)?.is_none() {
        solver.limits.max_memory = solver.limits.max_memory.map(|all| all / args.jobs as u64);
    }
    let mut outputs = args.outputs.clone();
    let resume = |path: PathBuf| resume(&path, &args.outputs, &options, &solver);
    let (journal, kept) = outputs.csv.take_if(|_| args.resume).map(resume).transpose()?.unzip();
    let mut report = Printer::open(&outputs, request.grouping()?, batch.is_many())?;
    let save = journal.as_ref().map(|journal| {
        |row: &Measurement| {
            journal
                .append(&measurement::all_data([row].into_iter()))
                .map_err(|error| Failure::Unsaved(format!("{error:#}")))
        }
    });
    let progress = ProgressLine::watch(&mut solver, None);
    let mut comparison = Comparison::new(&solver, &options)?;
    (comparison.baseline, comparison.kept) = (baseline, kept.unwrap_or_default());
    comparison.save = save.as_ref().map(|save| save as _);

    let (domain, is_many) = (batch.domain.to_string(), batch.is_many());
    let (mut exit, mut checks, mut results) =
        (Exit::Done, Checks::default(), ResultTable::default());
    let mut unbounded = 0;
    let boards = batch.by_ref().take_while(|_| runtime.check().is_ok()).zip(1..);
    let run = |(board, number): (Result<(InstanceRef, Tag), Error>, usize)| {
        if is_many {
            progress.name_step(format!("board {number}: "));
        }
        let (instance, tag) = board?;
        comparison.run(&*instance, &tag).map(|compared| (instance, compared))
    };
    let mut show = |outcome| -> Result<()> {
        let (instance, compared): (InstanceRef, Compared) = match Failure::of_one_board(outcome)? {
            Ok(done) => done,
            Err(error) if is_many => {
                exit = Exit::BadInput;
                return report.add_invalid(&domain, &error);
            }
            Err(error) => return Err(error.into()),
        };
        // A board counts as done if any method finished it, so take the mildest exit code.
        let exits = compared.rows.iter().map(|row| Exit::of(&row.record));
        exit = exit.max(exits.min().unwrap_or(Exit::Done));
        checks.add(&compared.rows, compared.mismatch.as_deref());
        compared.add_to(&mut results);
        if let Some(pair) = scatter.as_ref().filter(|_| results.board_count() == 1) {
            results.find_pair(pair, find_heuristic)?;
        }
        unbounded += usize::from(
            options.has_bound && compared.rows.iter().all(|row| row.must_expand.is_none()),
        );
        compared.mismatch.iter().for_each(|mismatch| warn("warning", mismatch));
        if !is_many && options.threads.len() < 2 && scatter.is_none() {
            report.add_picture(&solver, &*instance, &compared.rows, options.tuning)?;
        }
        report.add(&compared)
    };
    let show = |outcome| show(outcome).inspect_err(|_| runtime.cancel());
    threads::in_order(boards, options.jobs, run, show).map_err(Failure::from)??;
    drop(progress);
    journal.iter().try_for_each(Journal::sync)?;
    batch.print_notes();
    if let Some(runs @ 1..) = comparison.baseline.map(|baseline| baseline.unmatched.into_inner()) {
        warn(
            "note",
            format_args!("the baseline has no finished match for {}", counted(runs, "run")),
        );
    }
    if unbounded > 0 {
        let why = "it needs a solution that is found within the limits";
        warn(
            "note",
            format_args!("the bound is missing for {}; {why}", counted(unbounded, "board")),
        );
    }
    if runtime.check().is_err() {
        warn("note", "interrupted; the finished runs are kept");
        exit = Exit::Interrupted;
    } else if checks.differing > 0 && args.input.names(Column::Expected) {
        exit = exit.max(Exit::Unsolvable);
    }
    report.finish(&results, request, checks.sentence())?;
    Ok(exit)
}

/// Opens the file of an experiment, and reads the runs that it has.
fn resume(
    path: &Path,
    outputs: &Outputs,
    options: &CompareOptions,
    solver: &Solver,
) -> Result<(Journal, KeptRuns)> {
    let (name, columns) = (input::name(path), measurement::all_data(std::iter::empty()).columns);
    let read = |bytes| {
        let source = Source { is_usually_utf8: true, ..Source::new(Cursor::new(bytes)) };
        let lines = Lines::new(source, ReadingMemory::new(machine::memory().limit(None)));
        lines.and_then(|lines| KeptRuns::read(lines, options, &solver.limits)).context(name.clone())
    };
    let (journal, kept) = Journal::open(path, (&columns, outputs.csv_style), read)?;
    if kept.count > 0 {
        warn("note", format_args!("{name} already has {}", counted(kept.count, "run")));
    }
    if let Some(build) = &kept.other_build {
        warn("warning", format_args!("some were made by the build {build}, and this is {BUILD}"));
    }
    Ok((journal, kept))
}
