//! What `search bench` runs.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Result;
use hopsearch::{Algorithm, Board, Census, Deal, Notation, Puzzle, Solver};

use crate::exit::WrongAnswer;
use crate::input::Task;
use crate::measure::{self, Measurement, Method, Repeats, Timing};
use crate::options::{Cache, Limits};
use crate::output::print;
use crate::runtime::{self, Runtime};

/// Deals the suite's sliding boards.
const SEED: u64 = 773;

pub struct Suite {
    /// The limit on each run of every algorithm.
    timeout: Duration,
    runs: usize,
    rings: RangeInclusive<usize>,
    /// A grid, and the depth of the board dealt on it.
    small_grids: &'static [(&'static str, usize)],
    fifteen_puzzle_depths: &'static [usize],
    /// Solved with default options and no time limit.
    large_puzzles: &'static [&'static str],
    censuses: &'static [&'static str],
}

/// One board's measurements, with its place on a chart's x axis.
pub struct Case {
    pub size: usize,
    pub rows: Vec<Measurement>,
}

pub struct CensusRun {
    pub puzzle: &'static str,
    pub threads: usize,
    pub census: Census<Board>,
    pub timing: Timing,
}

pub struct Results {
    pub timeout: Duration,
    pub rings: Vec<Case>,
    pub fifteen_puzzle: Vec<Case>,
    pub others: Vec<Case>,
    pub censuses: Vec<CensusRun>,
}

impl Suite {
    pub const QUICK: Self = Self {
        timeout: Duration::from_millis(400),
        runs: 3,
        rings: 7..=10,
        small_grids: &[("sliding:2x3", 21), ("sliding:3x3", 31)],
        fifteen_puzzle_depths: &[10, 20, 30, 40],
        large_puzzles: &["grasshopper:11"],
        censuses: &["sliding:3x3", "sliding:3x4", "grasshopper:9", "grasshopper:11"],
    };

    pub const FULL: Self = Self {
        timeout: Duration::from_secs(6),
        runs: 3,
        rings: 7..=12,
        small_grids: &[("sliding:2x3", 21), ("sliding:3x3", 31), ("sliding:3x4", 53)],
        fifteen_puzzle_depths: &[10, 20, 30, 40, 50, 60],
        large_puzzles: &["grasshopper:13"],
        censuses: &[
            "sliding:3x3",
            "sliding:3x4",
            "sliding:2x7",
            "grasshopper:9",
            "grasshopper:11",
            "grasshopper:12",
            "grasshopper:13",
        ],
    };

    pub fn run(&self, runtime: &Runtime, limits: &Limits, cache: &Cache) -> Result<Results> {
        let timeout = limits.timeout.unwrap_or(self.timeout);
        let patient = runtime::solver(runtime.search(limits, None), cache);
        let hasty = patient.clone().limits(runtime.search(limits, None).timeout(timeout));
        let runner = Runner { runtime, limits, patient, hasty, runs: self.runs };

        let rings = self.rings.clone().map(|plates| {
            runner.every_algorithm(plates, &standard(&format!("grasshopper:{plates}"))?)
        });
        let dealt =
            |name: &str, depth: usize| runner.every_algorithm(depth, &runner.deal(name, depth)?);
        let grids = self.small_grids.iter().map(|&(name, depth)| dealt(name, depth));
        Ok(Results {
            timeout,
            rings: rings.collect::<Result<_>>()?,
            fifteen_puzzle: self
                .fifteen_puzzle_depths
                .iter()
                .map(|&depth| dealt("sliding:4x4", depth))
                .collect::<Result<_>>()?,
            others: grids
                .chain(self.large_puzzles.iter().map(|name| runner.by_default(&standard(name)?)))
                .collect::<Result<_>>()?,
            censuses: self
                .censuses
                .iter()
                .map(|name| runner.census(name))
                .collect::<Result<_>>()?,
        })
    }
}

/// A puzzle's own start and goal.
fn standard(name: &str) -> Result<Task> {
    let puzzle: Puzzle = name.parse()?;
    let start = puzzle.origin()?;
    Ok(Task { goal: puzzle.goal(&start, None)?, start })
}

struct Runner<'a> {
    runtime: &'a Runtime,
    limits: &'a Limits,
    /// With only the user's limits.
    patient: Solver,
    /// With the suite's time limit.
    hasty: Solver,
    runs: usize,
}

impl Runner<'_> {
    /// For the work before the timed runs, to which no time limit applies.
    fn preparer(&self, max_depth: Option<usize>) -> Solver {
        let untimed = Limits { timeout: None, ..*self.limits };
        self.patient.clone().limits(self.runtime.search(&untimed, max_depth))
    }

    fn deal(&self, name: &str, depth: usize) -> Result<Task> {
        let Task { start, goal } = standard(name)?;
        let mut deal =
            self.preparer(None).deal(&start, &goal, Deal::new(1).depth(depth).seed(SEED))?;
        deal.stopped.map_or(Ok(()), Err)?;
        Ok(Task { start: deal.boards.swap_remove(0), goal })
    }

    fn every_algorithm(&self, size: usize, task: &Task) -> Result<Case> {
        self.case(&self.hasty, size, task, Algorithm::ALL.iter().copied().map(Some))
    }

    fn by_default(&self, task: &Task) -> Result<Case> {
        self.case(&self.patient, task.start.labels().len(), task, [None].into_iter())
    }

    fn case(
        &self,
        solver: &Solver,
        size: usize,
        task: &Task,
        algorithms: impl Iterator<Item = Option<Algorithm>>,
    ) -> Result<Case> {
        print(format_args!("solving {} from {}", task.start.puzzle_name(), task.start))?;
        // Tables are built outside the time limit. BAE* needs those toward both ends.
        self.preparer(Some(0)).algorithm(Algorithm::Baestar).solve(&task.start, &task.goal)?;
        let mut rows = Vec::new();
        for algorithm in algorithms {
            let method =
                Method { algorithm, heuristic: None, threads: rayon::current_num_threads() };
            rows.push(measure::measure(
                solver,
                task,
                method,
                Repeats { warmup: 1, runs: self.runs },
                Notation::Tile,
            )?);
            self.runtime.check()?;
        }
        measure::rank(&mut rows)?;
        Ok(Case { size, rows })
    }

    fn census(&self, puzzle: &'static str) -> Result<CensusRun> {
        print(format_args!("counting {puzzle}"))?;
        let start = standard(puzzle)?.start;
        let (census, timing) = Repeats { warmup: 0, runs: self.runs }.time(|| {
            let census = self.patient.census(&start)?;
            let (time, is_stopped) = (census.stats.elapsed.as_secs_f64(), census.stopped.is_some());
            Ok((census, time, is_stopped))
        })?;
        self.runtime.check()?;
        if census.stopped.is_none() && Some(census.total().into()) != start.reachable_count() {
            return Err(WrongAnswer(format!(
                "the census of {puzzle} counted {} boards",
                census.total()
            ))
            .into());
        }
        Ok(CensusRun { puzzle, threads: rayon::current_num_threads(), census, timing })
    }
}
