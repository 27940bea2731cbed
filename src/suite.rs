//! Defines and runs the fixed benchmark suite, whose measurements are kept in `results/`. It times the
//! algorithms on sliding puzzles, the grasshopper ring, pancakes and a map, compares heuristics, and takes *censuses*, which count the states at each distance from a start.

use std::f64::consts::SQRT_2;
use std::io::Cursor;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::board::puzzle::BoardInstance;
use crate::board::solve::BoardHeuristic::{Conflict, Distance, Misplaced, Pdb, PdbLarge};
use crate::board::solve::weakened_gap;
use crate::board::solve::{BoardHeuristic, erase};
use crate::board::text::Puzzle;
use crate::graph::{Graph, Query};
use crate::records::census::CensusRecord;
use crate::records::measurement::{Measurement, Timing};
use crate::solver::Algorithm::{
    Astar, Baestar, Beam, Bfs, BidirUcs, Greedy, Idastar, Mm, Nbs, ParallelBaestar, Ucs,
};
use crate::solver::{Algorithm, Deal, Solver};
use crate::solver::{AnyInstance, HeuristicChoice};
use crate::tasks::compare::{CompareOptions, Comparison, ResultTable};
use crate::tasks::failure::Failure;
use crate::tasks::measure::Repeats;
use crate::text::read_options::Tag;
use twox_hash::XxHash3_64;

type Result<T> = std::result::Result<T, Failure>;

/// The seed from which the suite's sliding boards are dealt.
const SEED: u64 = 773;

pub(crate) struct Suite {
    /// The time limit for each run in a comparison.
    timeout: Duration,
    runs: usize,
    rings: RangeInclusive<usize>,
    /// Each entry is the name of a grid puzzle, and the depth of the board to deal on it.
    small_grids: &'static [(&'static str, usize)],
    fifteen_puzzle_depths: &'static [usize],
    /// Puzzles that are solved with the default options, and without the suite's time limit.
    large_puzzles: &'static [&'static str],
    censuses: &'static [&'static str],
    /// The depths of the 8-puzzles on which heuristics are compared.
    heuristic_depths: &'static [usize],
    /// The depth of the 15-puzzles that show how inexact searches trade path length for time.
    trade_depth: usize,
    /// How many boards are dealt at `trade_depth` and at each of `heuristic_depths`.
    sample: usize,
    /// How many of Korf's hundred 15-puzzles are solved, and the pattern databases for them.
    korf: (usize, BoardHeuristic),
    /// The width and height of the generated map.
    map_size: usize,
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
    pub heuristics: ResultTable,
    pub trade: ResultTable,
    pub pancakes: ResultTable,
    pub korf: ResultTable,
    pub map: ResultTable,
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
        heuristic_depths: &[8, 12, 16],
        trade_depth: 30,
        sample: 5,
        korf: (2, Pdb),
        map_size: 64,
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
        heuristic_depths: &[8, 12, 16, 20, 24, 28],
        trade_depth: 44,
        sample: 30,
        korf: (100, PdbLarge),
        map_size: 512,
    };

    /// Runs the suite. If `solver` has a time limit, that replaces the suite's. `announce` is
    /// called with a description of each step before it begins.
    pub fn run(&self, solver: &Solver, announce: &dyn Fn(&str)) -> Result<Results> {
        let timeout = solver.limits.timeout.unwrap_or(self.timeout);
        let hasty = solver.limited(|limits| limits.timeout = Some(timeout));
        let runner = Runner { announce, patient: solver, hasty, runs: self.runs };

        let rings = self.rings.clone().map(|plates| {
            runner.every_algorithm(plates, &standard(&format!("grasshopper:{plates}"))?)
        });
        let dealt = |name: &str, depth: usize| {
            runner.every_algorithm(depth, &runner.deal(name, Some(depth), 1)?[0])
        };
        let of = |algorithms: &[Algorithm], heuristics: &[BoardHeuristic]| CompareOptions {
            heuristics: heuristics.iter().map(|&heuristic| heuristic.into()).collect(),
            threads: vec![1],
            ..CompareOptions::of(
                algorithms.iter().copied().map(Some),
                Repeats { warmup: 0, runs: 1 },
            )
        };
        let heuristics = of(&[Bfs, Astar], &[Misplaced, Distance, Conflict]);
        let trade = CompareOptions {
            weights: vec![1.0, 1.25, 1.5, 2.0, 3.0, 5.0],
            widths: vec![30, 100, 300, 1000, 3000],
            ..of(&[Astar, Beam, Greedy], &[Conflict])
        };
        let pancakes = CompareOptions {
            heuristics: (0..=3)
                .map(|ignored| HeuristicChoice::BuiltIn(weakened_gap(ignored)))
                .collect(),
            has_bound: true,
            ..of(&[Astar, Mm, Nbs, Baestar], &[])
        };
        let (korf, on_map) = (
            [of(&[Idastar], &[Pdb, self.korf.1]), of(&[ParallelBaestar], &[Distance])],
            of(&[Ucs, BidirUcs, Astar, Mm, Nbs, Baestar], &[]),
        );
        let grids = self.small_grids.iter().map(|&(name, depth)| dealt(name, depth));
        Ok(Results {
            timeout,
            heuristics: runner.sample(
                "sliding:3x3",
                self.heuristic_depths,
                self.sample,
                heuristics,
            )?,
            trade: runner.sample("sliding:4x4", &[self.trade_depth], self.sample, trade)?,
            pancakes: runner.compare(
                "pancake:10",
                runner.deal("pancake:10", None, self.sample)?,
                &[pancakes],
            )?,
            korf: runner.compare("Korf's set", korf_boards(self.korf.0)?, &korf)?,
            map: runner.compare("a map", map_queries(self.map_size, self.sample)?, &[on_map])?,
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

/// The default start and goal of the puzzle called `name`.
fn standard(name: &str) -> Result<BoardInstance> {
    let puzzle: Puzzle = name.parse()?;
    let start = puzzle.origin()?;
    Ok(BoardInstance { goal: puzzle.goal(&start, None)?, start })
}

/// The first boards of Korf's (1985) hundred.
fn korf_boards(count: usize) -> Result<Vec<BoardInstance>> {
    let puzzle: Puzzle = "sliding:4x4".parse()?;
    let rows = include_str!("../benches/boards/korf100.tsv").lines().skip(1).take(count);
    rows.map(|row| Ok(puzzle.board_instance(row.split('\t').nth(1), Some("blank-first"))?))
        .collect()
}

/// Queries between random cells of a square map with diagonal steps. A third of its blocks of 4 by 4 cells
/// are walls.
fn map_queries(size: usize, count: usize) -> Result<Vec<Query>> {
    let random = |words: [usize; 3]| {
        (XxHash3_64::oneshot_with_seed(
            SEED,
            &words.map(|word| (word as u64).to_le_bytes()).concat(),
        ) >> 33) as usize
    };
    let is_wall = |x: usize, y: usize| random([0, x / 4, y / 4]) % 3 == 0;
    let row = |y| (0..size).map(move |x| if is_wall(x, y) { '#' } else { '.' }).chain(['\n']);
    let map = Graph::read_map(Cursor::new(String::from_iter((0..size).flat_map(row))))?
        .with_diagonals(Some(SQRT_2))?;
    let cells = (0..)
        .map(|number| [1, 2].map(|axis| random([axis, number, 0]) % size))
        .filter(|&[x, y]| !is_wall(x, y));
    let ends = Vec::from_iter(cells.take(2 * count).map(|[x, y]| format!("{x},{y}")));
    ends.chunks(2).map(|pair| Ok(Query::read(&map, Some(&pair[0]), Some(&pair[1]))?)).collect()
}

struct Runner<'a> {
    announce: &'a dyn Fn(&str),
    /// The solver with only the user's limits.
    patient: &'a Solver,
    /// The same solver with the suite's time limit.
    hasty: Solver,
    runs: usize,
}

impl Runner<'_> {
    /// A solver with no time limit, for the work that comes before the timed runs.
    fn preparer(&self) -> Solver {
        self.patient.limited(|limits| (limits.timeout, limits.max_depth) = (None, None))
    }

    fn deal(&self, name: &str, depth: Option<usize>, count: usize) -> Result<Vec<BoardInstance>> {
        let BoardInstance { start, goal } = standard(name)?;
        let deal = self.preparer().deal(
            &start,
            &goal,
            depth.into_iter().fold(Deal::new(count).seed(SEED), Deal::depth),
        )?;
        deal.stopped.map_or(Ok(()), Err)?;
        Ok(deal
            .boards
            .into_iter()
            .map(|start| BoardInstance { start, goal: goal.clone() })
            .collect())
    }

    /// Compares methods on `count` boards at each of `depths`.
    fn sample(
        &self,
        name: &str,
        depths: &[usize],
        count: usize,
        options: CompareOptions,
    ) -> Result<ResultTable> {
        let dealt = depths.iter().map(|&depth| self.deal(name, Some(depth), count));
        self.compare(name, dealt.collect::<Result<Vec<_>>>()?.concat(), &[options])
    }

    /// Runs the methods of all the `options` on each instance.
    fn compare(
        &self,
        name: &str,
        instances: Vec<impl AnyInstance>,
        options: &[CompareOptions],
    ) -> Result<ResultTable> {
        (self.announce)(&format!("comparing on {} instances of {name}", instances.len()));
        let (mut comparison, mut results) =
            (Comparison::new(&self.hasty, &options[0])?, ResultTable::default());
        options[1..].iter().try_for_each(|more| comparison.add_methods(more))?;
        for instance in instances {
            comparison.run(&instance, &Tag::default())?.add_to(&mut results);
            self.patient.check_cancelled()?;
        }
        Ok(results)
    }

    fn every_algorithm(&self, size: usize, instance: &BoardInstance) -> Result<Case> {
        self.case(&self.hasty, size, instance, Algorithm::ALL.iter().copied().map(Some))
    }

    fn by_default(&self, instance: &BoardInstance) -> Result<Case> {
        self.case(self.patient, instance.start.labels().len(), instance, [None].into_iter())
    }

    fn case(
        &self,
        solver: &Solver,
        size: usize,
        instance: &BoardInstance,
        algorithms: impl Iterator<Item = Option<Algorithm>>,
    ) -> Result<Case> {
        (self.announce)(&format!(
            "solving {} from {}",
            instance.start.puzzle_name(),
            instance.start
        ));
        let options = CompareOptions::of(algorithms, Repeats { warmup: 1, runs: self.runs });
        let rows = Comparison::new(solver, &options)?.run(instance, &Tag::default())?.rows;
        self.patient.check_cancelled()?;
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
            census: CensusRecord::new(&BoardInstance::at(start), &census.map(erase)),
            timing,
        })
    }
}
