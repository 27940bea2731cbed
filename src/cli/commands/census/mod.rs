//! `search census`: counts the boards at each depth from a start, and lists the farthest.

mod long;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use self::long::LongArgs;
use crate::base::report::{Census, Stop};
use crate::base::words::{bytes, grouped, seconds};
use crate::board::census::LongCensus;
use crate::board::solve::as_board;
use crate::cli::exit::Exit;
use crate::cli::options::{Shared, TaskArgs};
use crate::cli::output::file::OutputFile;
use crate::cli::output::table::CsvStyle;
use crate::cli::output::{
    chart, check_printed, commit_results, print, print_json, sync_printed, table, warn,
};
use crate::cli::progress::ProgressLine;
use crate::cli::runtime::Runtime;
use crate::cli::{input, progress};
use crate::options::table::THREADS;
use crate::records::census::{CensusRecord, sparse_advice};
use crate::records::chart::Axis;
use crate::records::table::Column::{Number, Text};
use crate::records::table::Table;
use crate::solver::{AnyDomain, InstanceRef, StateRef};
use crate::text::read_options::ReadOptions;

const LEVELS_SHOWN: usize = 2_000;
const BAR_WIDTH: u128 = 50;
/// The text output shows this many of the farthest boards. JSON has all that the census kept.
const FARTHEST_SHOWN: usize = 20;

#[derive(clap::Args)]
#[command(mut_arg("bom", |bom| bom.requires("csv")), after_help = "Examples:
  search census sliding:3x4
  search census grasshopper:11 --csv depths.csv --svg depths.svg
  search census sliding:4x4 --max-depth 20 --json
  search census sliding:3x5 --work-dir work")]
pub struct Args {
    #[command(flatten)]
    shared: Shared<Self>,
    /// Read the start board from a file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "scramble"])]
    input: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write the counts as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    csv_style: CsvStyle,
    /// Write the counts as a chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Ignored, since a census caches no tables; accepted because the other commands take it
    #[arg(long, value_name = "DIR", hide = true)]
    cache_dir: Option<PathBuf>,
    #[command(flatten)]
    long: LongArgs,
}

impl TaskArgs for Args {
    const TASK: &str = "census";
}

pub fn run(args: &Args) -> Result<Exit> {
    let request = &args.shared.0;
    let runtime = Runtime::start(request.get(&THREADS)?)?;
    let instance = args.instance(&runtime, &*input::domain(request)?)?;
    let long = args.long.options(request, &runtime)?;
    let create = |path: &Option<PathBuf>| {
        OutputFile::create_option(path.as_deref().filter(|_| args.long.prints_the_result()))
    };
    let (csv, svg) = (create(&args.csv)?, create(&args.svg)?);

    let mut solver = runtime.solver(request)?.choosing(request.choice()?);
    let space = instance.job(&solver)?.quick_count();
    let line = ProgressLine::watch(&mut solver, space);
    if long.is_some() {
        progress::log(&mut solver, space, |news| warn("note", news));
    }
    let (census, long) = match &long {
        Some(options) => solver
            .long_census(&as_board(&*instance, "a work folder or a cluster")?.start, options)?,
        None => (crate::solver::census(&*instance.job(&solver)?)?, None),
    };
    drop(line);

    let mut record = CensusRecord::new(&*instance, &census);
    record.resumed_from = long.as_ref().and_then(|long| long.resumed_from);
    record.reason = long.as_ref().and_then(|long| why_stopped(&census, long)).or(record.reason);
    let printed = match (args.long.prints_the_result(), args.json) {
        (true, true) => print_json(&record),
        (true, false) => print(text(&record)),
        (false, _) => {
            record.reason.iter().for_each(|reason| warn("note", format_args!("stopped: {reason}")));
            Ok(())
        }
    };
    let has_counts = !census.counts.is_empty();
    if let Some(file) = csv {
        commit_results(
            table::CsvFile::of(file, &record.data(), args.csv_style)?.into_file()?,
            has_counts,
        )?;
    }
    if let Some(mut file) = svg {
        let title = format!(
            "{}: {} boards{}",
            record.puzzle,
            grouped(record.total),
            census.stopped.map_or("", |_| " so far")
        );
        let axes = [Axis::whole("moves from the start"), Axis::whole("boards")];
        file.write_all(chart::bars(&title, axes, &census.counts)?.as_bytes())?;
        commit_results(file, has_counts)?;
    }
    printed.and_then(|()| check_printed())?;
    if let Some(long) = long.filter(|_| census.stopped.is_none()) {
        sync_printed()?;
        if let Err(why) = long.clear() {
            warn(
                "warning",
                format_args!("the census is complete, but {why}; the checkpoints are kept"),
            );
            // Only process 0 knows that the result was saved.
            return Ok(if args.long.prints_the_result() { Exit::Done } else { Exit::Stopped });
        }
    }
    Ok(Exit::from_stop(census.stopped))
}

/// Explains why a long census stopped, with advice on what to do next. Returns `None` if it did not
/// stop, or if the reason that an in-memory census would give says it all.
fn why_stopped(census: &Census<StateRef>, long: &LongCensus) -> Option<String> {
    let cause = census.stopped?;
    let reason = long.reason.clone().or_else(|| long.has_folder().then(|| cause.to_string()))?;
    let can_resume = long.has_folder() && !matches!(cause, Stop::WillNotFit { .. });
    let advice = if can_resume { Some("the same command resumes") } else { sparse_advice(census) };
    Some(advice.map_or_else(|| reason.clone(), |advice| format!("{reason}; {advice}")))
}

impl Args {
    fn instance(&self, runtime: &Runtime, domain: &dyn AnyDomain) -> Result<InstanceRef> {
        let Some(path) = &self.input else {
            return Ok(domain.with_start(self.shared.0.start(domain)?.as_deref())?);
        };
        let options = ReadOptions { starts_only: true, ..ReadOptions::default() };
        let mut instances =
            domain.read_instances(input::lines(path, &self.shared.0, runtime)?, options)?;
        let first = instances.next().transpose()?.filter(|_| !instances.has_more());
        instances.notes().iter().for_each(|note| warn("note", note));
        let more = || anyhow!("a census counts from one board, and {} has more", input::name(path));
        Ok(first.ok_or_else(more)?.0)
    }
}

fn text(record: &CensusRecord) -> String {
    let widest = u128::from(record.counts.iter().copied().max().unwrap_or(1));
    let row = |(depth, &states): (usize, &u64)| {
        let bar = "█".repeat(((u128::from(states) * BAR_WIDTH + widest / 2) / widest) as usize);
        [depth.to_string(), grouped(states), if bar.is_empty() { "▏".into() } else { bar }]
    };
    let table = Table::new(
        [Number("depth"), Number("states"), Text("")],
        record.counts.iter().enumerate().take(LEVELS_SHOWN).map(row),
    );
    let mut lines =
        vec![format!("{} from {}\n\n{}\n", record.puzzle, record.start, table::aligned(&table))];
    if let Some(more @ 1..) = record.counts.len().checked_sub(LEVELS_SHOWN) {
        lines.push(format!(
            "and {} more levels, which --json and --csv give\n",
            grouped(more as u64)
        ));
    }
    lines.extend(record.graph.map(|size| format!("graph     {size}")));
    lines.push(format!("total     {}", grouped(record.total)));
    lines.extend(record.radius.map(|radius| format!("radius    {radius}")));
    lines.extend(record.reason.as_ref().map(|reason| format!("stopped   {reason}")));
    let headings = std::iter::once("farthest").chain(std::iter::repeat(""));
    lines.extend(
        headings
            .zip(&record.farthest)
            .take(FARTHEST_SHOWN)
            .map(|(heading, board)| format!("{heading:<10}{board}")),
    );
    if let Some(&last) = record.counts.last().filter(|_| record.farthest.len() > FARTHEST_SHOWN) {
        lines.push(format!("          and {} more", grouped(last - FARTHEST_SHOWN as u64)));
    }
    lines.push(format!(
        "memory    {}\ntime      {}",
        bytes(record.peak_bytes),
        seconds(record.seconds)
    ));
    lines.join("\n")
}
