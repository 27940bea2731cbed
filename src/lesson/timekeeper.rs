//! Runs and times the searches whose results the lesson's web page shows, each within its time limit. They
//! share their heuristic tables, and a very brief one is repeated for a steadier time.

use std::time::Duration;

use crate::algo::search::Search;
use crate::base::report::{Progress, Stop};
use crate::board::puzzle::BoardInstance;
use crate::board::solve::BoardHeuristic;
use crate::records::search::Record;
use crate::solver::{Algorithm, Choice, Notation, Solver};
use crate::tasks::failure::Failure;
use crate::tasks::measure::{self, Method, Repeats};

/// This limit is short because a page takes dozens of runs, and several are meant to reach it.
const DEFAULT_RUN_LIMIT: Duration = Duration::from_millis(300);
const LEAST_SETUP_LIMIT: Duration = Duration::from_secs(2);

/// A run shorter than this is repeated, since its time is mostly noise and a repeat is cheap.
const BRIEF_SECONDS: f64 = 0.005;
const BRIEF_REPEATS: Repeats = Repeats { warmup: 0, runs: 5 };

/// The strategies that the lesson compares.
pub const STRATEGIES: [Algorithm; 5] =
    [Algorithm::Bfs, Algorithm::Bidir, Algorithm::Astar, Algorithm::Idastar, Algorithm::Baestar];

/// Hands out solvers that share their tables, and differ only in their time limits.
pub struct Timekeeper {
    /// A search that obeys the memory limit and Ctrl-C, but has no time limit. It is for work that
    /// is known to be small.
    pub search: Search,
    solver: Solver,
    pub run_limit: Duration,
    pub most_threads: Option<usize>,
}

impl Timekeeper {
    pub fn new(solver: &Solver, run_limit: Option<Duration>, most_threads: Option<usize>) -> Self {
        let solver = solver.limited(|limits| limits.timeout = None);
        let search = Search { limits: solver.limits.clone() };
        Self { search, solver, run_limit: run_limit.unwrap_or(DEFAULT_RUN_LIMIT), most_threads }
    }

    /// Fails after Ctrl-C.
    pub fn check(&self) -> Result<(), Stop> {
        self.solver.check_cancelled()
    }

    pub fn setup_limit(&self) -> Duration {
        self.run_limit.max(LEAST_SETUP_LIMIT)
    }

    pub fn untimed(&self) -> Solver {
        self.solver.clone()
    }

    /// A solver with the longer time limit, for the work that comes before the timed runs.
    pub fn patient(&self) -> Solver {
        self.untimed().limits(self.search.clone().timeout(self.setup_limit()))
    }

    pub fn timed(&self) -> Solver {
        self.untimed().limits(self.search.clone().timeout(self.run_limit))
    }

    pub fn can_serve(&self, instance: &BoardInstance, method: Method) -> bool {
        self.solver.choosing(method.choice).supports(&instance.start, &instance.goal).is_ok()
    }

    /// Measures `method`. Its path is checked, and then left out to keep the page small.
    pub fn run(
        &self,
        solver: &Solver,
        instance: &BoardInstance,
        method: Method,
        repeats: Repeats,
    ) -> Result<Record, Failure> {
        let record = measure::measure(solver, instance, method, repeats, Notation::Tile)?.record;
        self.check()?;
        Ok(Record { route: None, ..record })
    }

    /// Measures `method` within the run limit, repeating it if it is very brief. The record leaves
    /// out the figures for each level.
    pub fn cost(&self, instance: &BoardInstance, method: Method) -> Result<Record, Failure> {
        let mut run = self.run(&self.timed(), instance, method, ONCE)?;
        if run.seconds < BRIEF_SECONDS {
            run = self.run(&self.timed(), instance, method, BRIEF_REPEATS)?;
        }
        Ok(Record { levels: Vec::new(), ..run })
    }

    /// Calls `work` with a timed solver that goes no deeper than `max_depth`. Returns its result,
    /// and the progress that the solver reported after each level.
    pub fn watch<T>(
        &self,
        max_depth: Option<usize>,
        work: impl FnOnce(Solver) -> Result<T, Failure>,
    ) -> Result<(T, Vec<Progress>), Failure> {
        let (send, levels) = std::sync::mpsc::channel();
        let search = max_depth
            .into_iter()
            .fold(self.search.clone().timeout(self.run_limit), Search::max_depth)
            .on_level(move |progress| send.send(*progress).unwrap_or_default());
        let result = work(self.untimed().limits(search))?;
        self.check()?;
        Ok((result, levels.try_iter().collect()))
    }
}

pub const ONCE: Repeats = Repeats { warmup: 0, runs: 1 };

/// The method that runs `algorithm`, with `heuristic` if it takes one. It uses one thread, so that
/// its counts are the same every time.
pub fn serial(algorithm: Algorithm, heuristic: BoardHeuristic) -> Method {
    let heuristic = algorithm.is_informed().then_some(heuristic.into());
    Method {
        choice: Choice { algorithm: Some(algorithm), heuristic, ..Choice::default() },
        threads: 1,
    }
}
