//! [`Job`]: the trait through which the solver consults a puzzle while it solves one start and goal. The
//! puzzle says which heuristics it has, which algorithms to try by default, and whether the goal is known to
//! be unreachable. It also prepares what each search needs, such as a heuristic's tables.

use super::prepared::Searchable;
use super::sampler::Dealing;
use super::settings::Solver;
use super::solvability::Solvability;
use super::stage::Stage;
use super::state::StateRef;
use super::strategy::Algorithm;
use super::tables::TableEvent;
use crate::base::error::Error;
use crate::base::report::{Census, Stop};
use crate::engine::Limits;
use crate::platform::clock::Instant;
use std::sync::Arc;
use std::time::Duration;

/// The solver that a job runs under, and the time at which the job began.
#[derive(Clone, Copy)]
pub(crate) struct JobContext<'a> {
    pub solver: &'a Solver,
    pub started: Instant,
}

impl<'a> JobContext<'a> {
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver, started: Instant::now() }
    }

    /// The limits that remain for this job. The solver's loaded tables count against the memory.
    pub fn limits(self) -> Limits {
        let warn = self.solver.tables.observer.clone().map(|observer| {
            Arc::new(move |sentence| observer(&TableEvent::Warning { sentence })) as _
        });
        Limits { warn, ..self.solver.limits.remaining(self.started, self.solver.tables.bytes()) }
    }

    /// The limits under which a table is built.
    pub fn table_limits(self) -> Limits {
        let limits = self.limits();
        let timeout = limits.timeout.filter(|_| !self.solver.has_untimed_tables);
        Limits { timeout, max_expanded: None, ..limits.unobserved() }
    }

    /// The limits that remain for a search, once so much time has been spent `preparing` tables.
    pub fn search_limits(self, preparing: Duration) -> Limits {
        let untimed = if self.solver.has_untimed_tables { preparing } else { Duration::ZERO };
        let spent = self.started.elapsed().saturating_sub(untimed);
        Limits {
            timeout: self.solver.limits.timeout.map(|most| most.saturating_sub(spent)),
            ..self.limits()
        }
    }

    /// Whether the job has been cancelled, or has used up its time.
    pub fn must_stop(self) -> bool {
        self.solver.limits.check_running(self.started).is_err()
    }
}

/// One of a domain's built-in heuristics.
pub(crate) struct HeuristicOffer {
    pub name: &'static str,
    /// The reason why the heuristic does not apply to this instance, or `None` if it does.
    pub obstacle: Option<&'static str>,
}

/// One instance while it is being solved. A domain must implement only the methods that have no
/// default.
pub(crate) trait Job: Dealing {
    fn context(&self) -> JobContext<'_>;

    /// The reason why a search cannot start from the goals, or `None` if it can.
    fn backward_obstacle(&self) -> Option<String>;

    /// Makes the instance ready for the search of `stage`, with its heuristic if it names one.
    /// Returns `None` if the heuristic's tables are missing and the stage may not build them.
    fn prepare(&self, stage: Stage) -> Result<Option<Box<dyn Searchable + '_>>, Stop>;

    /// The domain's heuristics. There is at least one.
    fn heuristics(&self) -> Vec<HeuristicOffer>;

    /// The heuristic to use if the caller names none.
    fn default_heuristic(&self) -> &'static str;

    /// The stages to try if the caller names neither an algorithm nor a heuristic.
    fn portfolio(&self) -> Vec<Stage>;

    /// The algorithm to use if the caller names none, but names a heuristic or asks for a trace.
    fn default_algorithm(&self) -> Algorithm {
        Algorithm::Astar
    }

    /// Turns the `stage` that the caller chose into the stages to run. A domain may add move
    /// pruning here, for example.
    fn refine(&self, stage: Stage) -> Result<Vec<Stage>, Error> {
        match self.context().solver.choice.tuning.order {
            Some(_) => Err(Error::unsupported("an order of moves needs a grid")),
            None => Ok(vec![stage]),
        }
    }

    /// The reason why a specialised `algorithm` does not apply to this instance, or `None` if it
    /// does. A specialised algorithm, such as the bitset BFS or IDA* with move pruning, is one that the
    /// domain must implement itself.
    fn specialised_obstacle(&self, _algorithm: Algorithm) -> Option<&'static str> {
        Some("it needs a board")
    }

    /// Whether the states are numbered in advance, as the nodes of a graph are.
    fn is_graph(&self) -> bool {
        false
    }

    /// Whether the search is for a cheapest path, among moves that may cost other than 1.
    fn has_costs(&self) -> bool;

    /// What can be proved, without a search, about whether the goal can be reached.
    fn solvability(&self) -> &Solvability {
        &Solvability::Unknown
    }

    /// The heuristic with which a depth-first search should list every solution of `length` moves.
    /// `used` is the heuristic that found the first solution. If this returns `None`, a
    /// breadth-first search lists them instead.
    fn listing_heuristic(&self, _used: &'static str, _length: usize) -> Option<&'static str> {
        None
    }

    /// Counts the states at each depth from the start.
    fn census(&self) -> Census<StateRef> {
        let usual = if self.is_graph() { Algorithm::Hybrid } else { Algorithm::Parallel };
        self.blind().census(
            &self.context().limits(),
            self.context().solver.choice.algorithm.unwrap_or(usual),
        )
    }

    /// The number of states that the start can reach, if that can be computed quickly.
    fn quick_count(&self) -> Option<u128> {
        None
    }

    /// The instance made ready for a blind (uninformed) search, which needs no tables.
    fn blind(&self) -> Box<dyn Searchable + '_> {
        self.prepare(Stage::blind(Algorithm::Bfs))
            .ok()
            .flatten()
            .expect("a blind stage needs no tables")
    }

    /// Whether an exact search is likely to take minutes or more, and `anytime` could be used
    /// instead.
    fn looks_out_of_reach(&self) -> bool {
        false
    }
}
