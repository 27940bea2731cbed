//! Running searches for the lesson, each within its time limit.

use std::time::Duration;

use anyhow::Result;
use hopsearch::{Algorithm, BoardHeuristic, Notation, Progress, Search, Solver, Stop};

use crate::input::Task;
use crate::measure::{self, Method, Repeats};
use crate::options::{Cache, Limits};
use crate::output::record::Record;
use crate::runtime::{self, Runtime};

/// Dozens of runs make a page, and several are meant to hit this limit.
const DEFAULT_RUN_LIMIT: Duration = Duration::from_millis(300);
const LEAST_SETUP_LIMIT: Duration = Duration::from_secs(2);

/// The strategies that the lesson compares.
pub const STRATEGIES: [Algorithm; 5] =
    [Algorithm::Bfs, Algorithm::Bidir, Algorithm::Astar, Algorithm::Idastar, Algorithm::Baestar];

/// Solvers that share their tables, and differ in their patience.
pub struct Lab<'a> {
    runtime: &'a Runtime,
    /// The memory limit and Ctrl-C, with no time limit: for work that is known to be small.
    pub search: Search,
    solver: Solver,
    pub run_limit: Duration,
    /// `--threads`, if it was given.
    pub most_threads: Option<usize>,
}

impl<'a> Lab<'a> {
    pub fn new(
        runtime: &'a Runtime,
        limits: &Limits,
        cache: &Cache,
        most_threads: Option<usize>,
    ) -> Self {
        let search = runtime.search(&Limits { timeout: None, ..*limits }, None);
        let solver = runtime::solver(search.clone(), cache);
        let run_limit = limits.timeout.unwrap_or(DEFAULT_RUN_LIMIT);
        Self { runtime, search, solver, run_limit, most_threads }
    }

    /// Fails after Ctrl-C.
    pub fn check(&self) -> Result<(), Stop> {
        self.runtime.check()
    }

    pub fn setup_limit(&self) -> Duration {
        self.run_limit.max(LEAST_SETUP_LIMIT)
    }

    pub fn untimed(&self) -> Solver {
        self.solver.clone()
    }

    /// For the work that comes before the timed runs.
    pub fn patient(&self) -> Solver {
        self.untimed().limits(self.search.clone().timeout(self.setup_limit()))
    }

    pub fn timed(&self) -> Solver {
        self.untimed().limits(self.search.clone().timeout(self.run_limit))
    }

    pub fn can_serve(&self, task: &Task, method: Method) -> bool {
        method.configure(self.untimed()).supports(&task.start, &task.goal).is_ok()
    }

    /// The cost of `method`. Its path is checked, and then left out to keep the page small.
    pub fn run(
        &self,
        solver: &Solver,
        task: &Task,
        method: Method,
        repeats: Repeats,
    ) -> Result<Record> {
        let record = measure::measure(solver, task, method, repeats, Notation::Tile)?.record;
        self.check()?;
        Ok(Record { route: None, ..record })
    }

    /// Hands `work` a timed solver that goes no deeper than `max_depth`, and collects what that
    /// reports after each level.
    pub fn watch<T>(
        &self,
        max_depth: Option<usize>,
        work: impl FnOnce(Solver) -> Result<T>,
    ) -> Result<(T, Vec<Progress>)> {
        let (send, levels) = crossbeam::channel::unbounded();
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

/// `algorithm` on one thread, where its counts are the same every time, and with `heuristic` if it
/// takes one.
pub fn serial(algorithm: Algorithm, heuristic: BoardHeuristic) -> Method {
    let heuristic = algorithm.is_informed().then_some(heuristic);
    Method { algorithm: Some(algorithm), heuristic, threads: 1 }
}
