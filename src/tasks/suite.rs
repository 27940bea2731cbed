//! The fixed suite that `results/` records.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::failure::Failure;
use super::measure::{Method, Repeats, measure};
use super::rank::rank;
use crate::puzzle::{Instance, Notation};
use crate::records::census::CensusRecord;
use crate::records::measurement::{Measurement, Timing};
use crate::solver::{Algorithm, Choice, Deal, Solver};
use crate::text::Puzzle;

type Result<T> = std::result::Result<T, Failure>;

/// Deals the suite's sliding boards.
const SEED: u64 = 773;

pub(crate) struct Suite {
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
pub(crate) struct Case {
    pub size: usize,
    pub rows: Vec<Measurement>,
}

pub(crate) struct CensusRun {
    pub threads: usize,
    pub census: CensusRecord,
    pub timing: Timing,
}

pub(crate) struct Results {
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

    /// A time limit of `solver` replaces the suite's. `announce` is told what is about to be done.
    pub fn run(&self, solver: &Solver, announce: &dyn Fn(&str)) -> Result<Results> {
        let timeout = solver.current_limits().timeout.unwrap_or(self.timeout);
        let hasty = solver.limited(|limits| limits.timeout = Some(timeout));
        let runner = Runner { announce, patient: solver, hasty, runs: self.runs };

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
fn standard(name: &str) -> Result<Instance> {
    let puzzle: Puzzle = name.parse()?;
    let start = puzzle.origin()?;
    Ok(Instance { goal: puzzle.goal(&start, None)?, start })
}

struct Runner<'a> {
    announce: &'a dyn Fn(&str),
    /// With only the user's limits.
    patient: &'a Solver,
    /// With the suite's time limit.
    hasty: Solver,
    runs: usize,
}

impl Runner<'_> {
    /// For the work before the timed runs, to which no time limit applies.
    fn preparer(&self, max_depth: Option<usize>) -> Solver {
        self.patient.limited(|limits| (limits.timeout, limits.max_depth) = (None, max_depth))
    }

    fn deal(&self, name: &str, depth: usize) -> Result<Instance> {
        let Instance { start, goal } = standard(name)?;
        let mut deal =
            self.preparer(None).deal(&start, &goal, Deal::new(1).depth(depth).seed(SEED))?;
        deal.stopped.map_or(Ok(()), Err)?;
        Ok(Instance { start: deal.boards.swap_remove(0), goal })
    }

    fn every_algorithm(&self, size: usize, instance: &Instance) -> Result<Case> {
        self.case(&self.hasty, size, instance, Algorithm::ALL.iter().copied().map(Some))
    }

    fn by_default(&self, instance: &Instance) -> Result<Case> {
        self.case(self.patient, instance.start.labels().len(), instance, [None].into_iter())
    }

    fn case(
        &self,
        solver: &Solver,
        size: usize,
        instance: &Instance,
        algorithms: impl Iterator<Item = Option<Algorithm>>,
    ) -> Result<Case> {
        (self.announce)(&format!(
            "solving {} from {}",
            instance.start.puzzle_name(),
            instance.start
        ));
        // Tables are built outside the time limit. BAE* needs those toward both ends.
        self.preparer(Some(0))
            .algorithm(Algorithm::Baestar)
            .solve(&instance.start, &instance.goal)?;
        let mut rows = Vec::new();
        for algorithm in algorithms {
            let method = Method {
                choice: Choice { algorithm, ..Choice::default() },
                threads: rayon::current_num_threads(),
            };
            rows.push(measure(
                solver,
                instance,
                method,
                Repeats { warmup: 1, runs: self.runs },
                Notation::Tile,
            )?);
            self.patient.check_cancelled()?;
        }
        rank(&mut rows)?;
        Ok(Case { size, rows })
    }

    fn census(&self, puzzle: &'static str) -> Result<CensusRun> {
        (self.announce)(&format!("counting {puzzle}"));
        let start = standard(puzzle)?.start;
        let (census, timing) = Repeats { warmup: 0, runs: self.runs }.time(|| {
            let census = self.patient.census(&start)?;
            let (time, is_stopped) = (census.stats.elapsed.as_secs_f64(), census.stopped.is_some());
            Ok((census, time, is_stopped))
        })?;
        self.patient.check_cancelled()?;
        if census.stopped.is_none() && Some(census.total().into()) != start.reachable_count() {
            return Err(Failure::WrongAnswer(format!(
                "the census of {puzzle} counted {} boards",
                census.total()
            )));
        }
        Ok(CensusRun {
            threads: rayon::current_num_threads(),
            census: CensusRecord::new(&start, &census),
            timing,
        })
    }
}
