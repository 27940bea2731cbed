//! `search PUZZLE [START]`, the default command: finds a shortest solution for one board or many.

mod text;
mod trace;

use std::cell::{Cell, RefCell};
use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::{Serialize, Serializer};

use self::trace::TraceFile;
use crate::cli::exit::Exit;
use crate::cli::input::InputFile;
use crate::cli::options::{Shared, TaskArgs};
use crate::cli::output::file::OutputFile;
use crate::cli::output::table::CsvStyle;
use crate::cli::output::{print, print_json, warn};
use crate::cli::progress::ProgressLine;
use crate::cli::runtime::Runtime;
use crate::engine::Expansion;
use crate::options::table::{ALL, LIMIT, THREADS};
use crate::records::search::{Invalid, Record};
use crate::solver::{Choice, InstanceRef, Solver, StateRef};
use crate::tasks::picture::add_panel;
use crate::tasks::solve::{Searched, solve, solve_batch};

const OUT_OF_REACH: &str =
    "a shortest solution may be out of reach; --algo anytime finds a good one in seconds";

#[derive(clap::Args)]
#[command(mut_arg("bom", |bom| bom.requires("trace")), after_help = r#"Examples:
  search --algo bidir grasshopper
  search sliding "4 1 2/5 0 3" --show
  search sliding --input boards.txt --goal blank-first --json
  search grasshopper --all --limit 5
  search sliding "1 2 5/3 4 0/6 7 8" --goal blank-first --algo bfs --order UDLR --trace steps.csv
  search pancake:7 "3 7 1 5 2 6 4" --cost flip --algo ucs
  search frogs
  search graph:roads.csv Arad --goal Bucharest --algo ucs
  search map:maze.txt --algo bidir --show --svg explored.svg

Exit: 0 solved or feasible, 1 unsolvable, 2 bad input, 3 stopped by a limit, 130 interrupted."#)]
pub struct Args {
    #[command(flatten)]
    shared: Shared<Self>,
    #[command(flatten)]
    input: InputFile,
    /// Write a line for each expansion: CSV if the name ends in .csv, and JSON otherwise; - is standard output
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    csv_style: CsvStyle,
    /// Draw what each side of the search expanded, on a map or on a graph with coordinates
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Draw each board of the solution, or the path through a map
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl TaskArgs for Args {
    const TASK: &str = "solve";
}

pub fn run(args: &Args) -> Result<Exit> {
    let request = &args.shared.0;
    let runtime = Runtime::start(request.get(&THREADS)?)?;
    let mut batch = args.input.read(request, &runtime, &[])?;
    let choice = args.choice()?;
    if args.trace.is_some() && batch.is_many() {
        bail!("--trace follows one board, and the input has several");
    } else if args.svg.is_some() && batch.is_many() {
        bail!("--svg draws one search, and the input has several");
    }
    let mut svg = OutputFile::create_option(args.svg.as_deref())?;
    let mut solver = runtime.solver(request)?.choosing(choice);
    let _progress = ProgressLine::watch(&mut solver, None);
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
    let options = request.solve_options(&*batch.domain)?;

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
            let sketch = svg
                .take()
                .map(|file| instance.sketch().map(|sketch| (file, sketch)))
                .transpose()?;
            let searched = solve(
                &solver,
                instance.clone(),
                options,
                watcher.as_ref().map(|watcher| watcher as _),
            )?;
            trace.iter().try_for_each(|trace| trace.commit(searched.record.stop.is_some()))?;
            exit = args.report(&solver, &searched, None)?;
            if let Some((file, mut sketch)) = sketch {
                add_panel(&mut *sketch, &solver, &*instance, &searched.record, choice.tuning)?;
                runtime.check().map_or(Ok(()), |()| file.save(&sketch.to_svg()))?;
            }
        }
    }
    Ok(runtime.check().map_or(Exit::Interrupted, |()| exit))
}

impl Args {
    fn choice(&self) -> Result<Choice> {
        let request = &self.shared.0;
        let mut choice = request.choice()?;
        choice.tuning.is_traced = self.trace.is_some();
        choice.check(request.prefix)?;
        if request.flag(&ALL)? {
            choice.check_exact("--all")?;
        }
        Ok(choice)
    }

    /// Prints the result for one board, and returns its exit code. `number` is the board's position
    /// in a batch, or `None` for a single board.
    fn report(&self, solver: &Solver, searched: &Searched, number: Option<usize>) -> Result<Exit> {
        let is_cut_short = Cell::new(false);
        let listed = searched
            .list(solver, &is_cut_short)
            .take(self.shared.0.get_or_default(&LIMIT)?)
            .map(|moves| Ok(moves?));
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
            print(text::solutions_heading(
                count,
                self.shared.0.get_or_default(&LIMIT)?,
                searched.record.has_costs,
            ))?;
            listed.try_for_each(|moves| {
                print(format_args!("  {}", moves?.join(searched.instance.move_separator())))
            })?;
        }
        searched
            .record
            .route
            .iter()
            .filter(|_| self.show)
            .try_for_each(|route| text::print_drawings(&*searched.instance, route))
    }
}

/// Prints `record` as JSON, with the solutions in a last field, `listed`. The solutions are
/// streamed, so the whole list is never in memory.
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

#[cfg(test)]
mod tests {
    use clap::{Args as _, FromArgMatches};

    use super::*;
    use crate::algo::dfs::GoalTest;
    use crate::algo::ties::Ties;
    use crate::options::command;
    use crate::options::table::{GOAL, START};
    use crate::solver::counting::Counting;
    use crate::solver::{Algorithm, HeuristicChoice, Tuning};

    #[test]
    fn the_printed_command_reads_back_as_the_same_search() -> Result<()> {
        let instance = Counting { start: -3, goal: 2 };
        // Every field is named, so that a new setting cannot be left out of the command.
        let tuning = Tuning {
            weight: Some(1.5),
            width: Some(7),
            order: Some("DURL".parse()?),
            goal_test: Some(GoalTest::Expansion),
            ties: Some(Ties::HighH),
            pruning: Some(crate::solver::Switch::On),
            is_tree: true,
            is_traced: false,
        };
        let choice = Choice {
            algorithm: Some(Algorithm::Beam),
            heuristic: Some(HeuristicChoice::BuiltIn("conflict")),
            tuning,
        };
        let words = shlex::split(&command::to_solve(&instance, choice)).unwrap();
        let matches =
            Args::augment_args(clap::Command::new("search")).try_get_matches_from(words)?;
        let request = Args::from_arg_matches(&matches)?.shared.0;

        assert_eq!(request.choice()?, choice);
        assert_eq!(
            [request.get(&START)?.unwrap(), request.get(&GOAL)?.unwrap()],
            ["-3", "the number 2"]
        );
        Ok(())
    }
}
