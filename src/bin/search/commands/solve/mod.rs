//! `search PUZZLE [START]`: a shortest solution for one board or many.

mod batch;
mod text;

use std::time::Instant;

use anyhow::{Result, bail};
use hopsearch::{Algorithm, BoardHeuristic, Error, Notation, Puzzle, Solution, Solver};

use crate::exit::Exit;
use crate::input::{Boards, Task};
use crate::measure::Method;
use crate::options::{self, Cache, Choice, Limits, Threads};
use crate::output::record::{Invalid, Record, verified_moves};
use crate::output::{print, print_json, print_json_with_list, warn};
use crate::progress::ProgressLine;
use crate::runtime::{self, Runtime};

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  search --algo bidir grasshopper
  search sliding "4 1 2/5 0 3" --show
  search sliding --input boards.txt --goal blank-first --json
  search grasshopper --all --limit 5
  search examples/frogs.toml

Exit: 0 solved, 1 unsolvable, 2 bad input, 3 stopped by a limit, 130 interrupted."#)]
pub struct Args {
    #[command(flatten)]
    boards: Boards,
    /// The algorithm; auto picks the fastest exact one that fits
    #[arg(long, value_name = "A", default_value = "auto", value_parser = options::algorithm())]
    algo: Choice,
    /// The heuristic of astar, idastar and baestar [default: the best that needs no long wait]
    #[arg(long, value_name = "H", value_parser = options::heuristic())]
    heuristic: Option<BoardHeuristic>,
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
    limits: Limits,
    /// Look for solutions of at most this many moves
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_depth: Option<usize>,
}

/// Enough memory for a worker to build the large pattern databases.
const LEAST_SHARE: u64 = 500_000_000;

/// A board that was searched, or could not be.
type Attempt = Result<(Task, Solution), Error>;

pub fn run(args: &Args) -> Result<Exit> {
    let runtime = Runtime::start(args.threads.count)?;
    let tasks = args.boards.read()?;
    let threads = rayon::current_num_threads();
    let method = Method { algorithm: args.algo.0, heuristic: args.heuristic, threads };
    if let (Some(algorithm), Some(_)) =
        (method.algorithm.filter(|algorithm| !algorithm.is_informed()), method.heuristic)
    {
        bail!("`{algorithm}` takes no --heuristic; astar, idastar and baestar do");
    }

    // IDA* needs almost no memory, so it takes several boards at once. `auto` mostly uses it on
    // sliding tiles, where each of its workers keeps to a share of the memory.
    let is_tiles = tasks.puzzle.to_string().starts_with("sliding");
    let mut search = runtime.search(&args.limits, args.max_depth);
    let workers = match method.algorithm {
        Some(Algorithm::Idastar) if tasks.is_batch && is_tiles && !args.all => threads,
        None if tasks.is_batch && is_tiles => {
            let memory = runtime.max_memory(&args.limits);
            let workers = (memory / LEAST_SHARE).clamp(1, threads as u64);
            search = search.max_memory(memory / workers);
            workers as usize
        }
        _ => 1,
    };
    let (search, _progress) = ProgressLine::watch(search, None);
    let solver = method.configure(runtime::solver(search, &args.cache)).simd(!args.no_simd);

    let (mut exit, mut number) = (Exit::Done, 0);
    let report = |attempt: Attempt| {
        number += 1;
        let printed =
            args.report(&runtime, &tasks.puzzle, attempt, tasks.is_batch.then_some(number));
        exit = exit.max(printed.inspect_err(|_| runtime.cancel())?);
        Ok(())
    };
    batch::in_order(tasks.items, workers, |task| args.solve(&solver, task?), report)?;
    Ok(runtime.check().map_or(Exit::Interrupted, |()| exit))
}

impl Args {
    fn solve(&self, solver: &Solver, task: Task) -> Attempt {
        task.start.check_notation(self.notation)?;
        let solve = if self.all { Solver::solve_all } else { Solver::solve };
        let solution = solve(solver, &task.start, &task.goal)?;
        Ok((task, solution))
    }

    /// `number` is the board's place in a batch.
    fn report(
        &self,
        runtime: &Runtime,
        puzzle: &Puzzle,
        attempt: Attempt,
        number: Option<usize>,
    ) -> Result<Exit> {
        let (task, solution) = match (attempt, number) {
            (Ok(solved), _) => solved,
            (Err(error), None) => return Err(error.into()),
            (Err(error), Some(_)) if self.json => {
                return print_json(&Invalid::new(puzzle, &error)).map(|()| Exit::BadInput);
            }
            (Err(error), Some(number)) => {
                return print(format_args!("{number}: invalid: {error}")).map(|()| Exit::BadInput);
            }
        };
        let record = Record::new(&task, &solution, self.notation)?;
        // There may be more than fit in memory or in the time left, so they are printed as they come.
        let (listing, mut is_cut_short) = (Instant::now(), false);
        let time_left = self
            .limits
            .timeout
            .map(|timeout| timeout.saturating_sub(solution.setup + solution.stats.elapsed));
        let paths =
            solution.solutions.iter().flat_map(|solutions| solutions.paths()).take(self.limit);
        let paths = paths.take_while(|_| {
            is_cut_short =
                runtime.check().is_err() || time_left.is_some_and(|left| listing.elapsed() > left);
            !is_cut_short
        });
        let mut listed = paths.map(|path| {
            Ok(text::with_cells(&path, verified_moves(&task, &path, self.notation)?, self.notation))
        });

        match (self.json, record.solutions) {
            (true, None) => print_json(&record)?,
            (true, Some(_)) => print_json_with_list(&record, "listed", listed)?,
            (false, count) => {
                let path = solution.outcome.path().unwrap_or_default();
                let moves = record
                    .route
                    .as_ref()
                    .map(|route| text::with_cells(path, route.moves.clone(), self.notation))
                    .unwrap_or_default();
                print(number.map_or_else(
                    || text::full(&record, &solution, &moves),
                    |number| text::line(number, &record, &moves),
                ))?;
                if let Some(count) = count {
                    print(text::solutions_heading(count, self.limit))?;
                    listed.try_for_each(|moves: Result<Vec<String>>| {
                        print(format_args!("  {}", moves?.join(" ")))
                    })?;
                }
                if self.show && !path.is_empty() {
                    print(text::drawings(path, &moves))?;
                }
            }
        }
        if is_cut_short {
            warn("note", "the list of solutions was stopped before its end");
            return Ok(Exit::Stopped);
        }
        Ok(Exit::from_outcome(&solution.outcome))
    }
}
