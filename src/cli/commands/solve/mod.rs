//! `search PUZZLE [START]`: a shortest solution for one board or many.

mod text;
mod trace;

use std::cell::{Cell, RefCell};
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::{Serialize, Serializer};

use self::trace::TraceFile;
use crate::board::solve::BoardHeuristic;
use crate::cli::exit::Exit;
use crate::cli::input::Boards;
use crate::cli::options::{AlgoArg, Cache, CsvStyle, LimitArgs, SearchLimits, Textbook, Threads};
use crate::cli::output::{print, print_json, warn};
use crate::cli::progress::ProgressLine;
use crate::cli::runtime::Runtime;
use crate::cli::{options, runtime};
use crate::engine::Expansion;
use crate::records::search::{Invalid, Record};
use crate::solver::{Choice, InstanceRef, Notation, Solver, StateRef, Tuning};
use crate::tasks::solve::{Searched, SolveOptions, solve, solve_batch};

const OUT_OF_REACH: &str =
    "a shortest solution may be out of reach; --algo anytime finds a good one in seconds";

#[derive(clap::Args)]
#[command(mut_arg("bom", |bom| bom.requires("trace")), after_help = r#"Examples:
  search --algo bidir grasshopper
  search sliding "4 1 2/5 0 3" --show
  search sliding --input boards.txt --goal blank-first --json
  search grasshopper --all --limit 5
  search sliding "1 2 5/3 4 0/6 7 8" --goal blank-first --algo bfs --order UDLR --trace steps.csv
  search examples/frogs.toml

Exit: 0 solved or feasible, 1 unsolvable, 2 bad input, 3 stopped by a limit, 130 interrupted."#)]
pub struct Args {
    #[command(flatten)]
    boards: Boards,
    /// The algorithm; auto picks the fastest exact one that fits
    #[arg(long, value_name = "A", default_value = "auto", value_parser = options::algorithm())]
    algo: AlgoArg,
    #[arg(help = options::heuristic_help("heuristic"), long, value_name = "H", value_parser = options::heuristic())]
    heuristic: Option<BoardHeuristic>,
    /// For astar: rank boards by g + W·h. The length is at most W times the shortest
    #[arg(long, value_name = "W", value_parser = options::weight)]
    weight: Option<f64>,
    /// For beam: the boards kept of each level [default: 1000]
    #[arg(long, value_name = "N", value_parser = options::width)]
    width: Option<usize>,
    #[command(flatten)]
    textbook: Textbook,
    /// Write a line for each expansion: CSV if the name ends in .csv, and else JSON
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    csv_style: CsvStyle,
    #[command(flatten)]
    threads: Threads,
    /// Count every shortest solution, and list them
    #[arg(long)]
    all: bool,
    /// How many solutions --all lists
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "all")]
    limit: usize,
    /// Draw each board of the solution
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// How moves are printed
    #[arg(long, value_name = "N", default_value = "tile", value_parser = options::notation())]
    notation: Notation,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Keep the sweep to portable instructions
    #[arg(long)]
    no_simd: bool,
    #[command(flatten)]
    cache: Cache,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    search_limits: SearchLimits,
}

pub fn run(args: &Args) -> Result<Exit> {
    let runtime = Runtime::start(args.threads.count)?;
    let mut batch = args.boards.read(&runtime, &[])?;
    let choice = args.choice()?;
    if args.trace.is_some() && batch.is_many() {
        bail!("--trace follows one board, and the input has several");
    }
    let (search, _progress) =
        ProgressLine::watch(args.search_limits.apply(runtime.search(&args.limits, None)), None);
    let solver = runtime::solver(search, &args.cache).choosing(choice).simd(!args.no_simd);
    let trace = args
        .trace
        .as_deref()
        .map(|path| TraceFile::create(path, args.csv_style, runtime.canceller()))
        .transpose()?;
    let watcher = trace.as_ref().map(|trace| |expansion: Expansion<StateRef>| trace.add(expansion));
    let mut has_advised = false;
    let mut advise = |instance: &InstanceRef| {
        if !has_advised && instance.looks_out_of_reach(&solver) {
            has_advised = true;
            warn("note", OUT_OF_REACH);
        }
    };
    let options = SolveOptions { all: args.all, notation: args.notation };

    let (mut exit, mut number) = (Exit::Done, 0);
    if batch.is_many() {
        let domain = batch.domain.clone();
        let instances =
            batch.by_ref().map(|board| board.map(|(instance, _)| instance).inspect(&mut advise));
        solve_batch(&solver, &*domain, instances, options, |searched| {
            number += 1;
            let printed = match searched {
                Ok(searched) => args.report(&solver, &searched, Some(number)),
                Err(error) if args.json => {
                    print_json(&Invalid::new(&domain.to_string(), &error)).map(|()| Exit::BadInput)
                }
                Err(error) => {
                    print(format_args!("{number}: invalid: {error}")).map(|()| Exit::BadInput)
                }
            };
            exit = exit.max(printed.inspect_err(|_| runtime.cancel())?);
            anyhow::Ok(())
        })?;
        batch.print_notes();
        if runtime.check().is_err() {
            warn(
                "note",
                format_args!("interrupted; any boards after number {number} were not started"),
            );
        }
    } else {
        for board in batch {
            let (instance, _) = board?;
            advise(&instance);
            let searched =
                solve(&solver, instance, options, watcher.as_ref().map(|watcher| watcher as _))?;
            trace.iter().try_for_each(|trace| trace.commit(searched.record.stop.is_some()))?;
            exit = args.report(&solver, &searched, None)?;
        }
    }
    Ok(runtime.check().map_or(Exit::Interrupted, |()| exit))
}

impl Args {
    fn choice(&self) -> Result<Choice> {
        let tuning = Tuning {
            weight: self.weight,
            width: self.width,
            is_traced: self.trace.is_some(),
            ..self.textbook.tuning()
        };
        let choice =
            Choice { algorithm: self.algo.0, heuristic: self.heuristic.map(Into::into), tuning };
        choice.check("--")?;
        if self.all {
            choice.check_exact("--all")?;
        }
        Ok(choice)
    }

    /// `number` is the board's place in a batch.
    fn report(&self, solver: &Solver, searched: &Searched, number: Option<usize>) -> Result<Exit> {
        let is_cut_short = Cell::new(false);
        let listed = searched.list(solver, &is_cut_short).take(self.limit).map(|moves| Ok(moves?));
        match (self.json, searched.record.solutions) {
            (true, None) => print_json(&searched.record)?,
            (true, Some(_)) => print_with_list(&searched.record, listed)?,
            (false, _) => self.print_text(searched, number, listed)?,
        }
        if is_cut_short.get() {
            warn("note", "the list of solutions was stopped before its end");
            return Ok(Exit::Stopped);
        }
        Ok(Exit::of(&searched.record))
    }

    fn print_text(
        &self,
        searched: &Searched,
        number: Option<usize>,
        mut listed: impl Iterator<Item = Result<Vec<String>>>,
    ) -> Result<()> {
        text::print_result(searched, number)?;
        if let Some(count) = searched.record.solutions {
            print(text::solutions_heading(count, self.limit))?;
            listed.try_for_each(|moves| print(format_args!("  {}", moves?.join(" "))))?;
        }
        searched
            .record
            .route
            .iter()
            .filter(|_| self.show)
            .try_for_each(|route| text::print_drawings(&*searched.instance, route))
    }
}

/// Prints `record` with a last field `listed`, without ever holding all of that.
fn print_with_list(
    record: &Record,
    listed: impl Iterator<Item = Result<Vec<String>>>,
) -> Result<()> {
    #[derive(Serialize)]
    struct Listing<'a> {
        #[serde(flatten)]
        record: &'a Record,
        #[serde(serialize_with = "as_they_come")]
        listed: RefCell<&'a mut dyn Iterator<Item = Vec<String>>>,
    }
    fn as_they_come<S: Serializer>(
        listed: &RefCell<&mut dyn Iterator<Item = Vec<String>>>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        out.collect_seq(&mut **listed.borrow_mut())
    }
    let mut fault = Ok(());
    let mut listed = listed.map_while(|moves| moves.map_err(|error| fault = Err(error)).ok());
    print_json(&Listing { record, listed: RefCell::new(&mut listed) })?;
    drop(listed);
    fault
}
