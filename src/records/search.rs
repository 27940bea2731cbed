//! The result of one search, in the form that is output as JSON: its status, its path, and counters such as
//! the states expanded. It also has the entry that is output in place of a problem that is invalid.

use serde::{Serialize, Serializer};

use super::route::Route;
use super::schema::{as_text, as_text_or_null};
use crate::base::amount::Amount;
use crate::base::error::Error;
use crate::base::named::named_enum;
use crate::base::report::{Level, Outcome, Stop};
use crate::solver::GraphSize;
use crate::solver::Switch;
use crate::solver::{Algorithm, AnyInstance, Notation, Proof, SearchResult};

named_enum! {
    /// How the search of an instance ended.
    pub enum Status as "status" {
        /// The search found a path, and proved it cheapest. With unit costs, that is a shortest one.
        Solved = "solved",
        /// It is proved that there is no path.
        Unsolvable = "unsolvable",
        Stopped = "stopped",
        /// The search found a path, but did not prove it cheapest.
        Feasible = "feasible",
    }
}

impl Status {
    /// Returns the status of `result`, the limit that stopped the search if one did, and the lower
    /// bound if the search was stopped or its path is only feasible.
    pub(super) fn of(result: &SearchResult) -> (Self, Option<Stop>, Option<Amount>) {
        let bound = Some(Amount::new(result.cost_bound));
        match result.outcome {
            Outcome::Found(_) => (Self::Solved, None, None),
            Outcome::Feasible { .. } => (Self::Feasible, None, bound),
            Outcome::Unreachable => (Self::Unsolvable, None, None),
            Outcome::Stopped { cause, .. } => (Self::Stopped, Some(cause), bound),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Record {
    #[serde(serialize_with = "as_text")]
    pub status: Status,
    /// The limit that ended the search, if one did.
    #[serde(skip)]
    pub stop: Option<Stop>,
    pub puzzle: String,
    #[serde(flatten)]
    pub graph: Option<GraphSize>,
    pub start: String,
    pub goal: String,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text_or_null")]
    pub scramble_notation: Option<Notation>,
    #[serde(serialize_with = "as_text")]
    pub algo: Algorithm,
    /// The name of a caller's own algorithm, which stands in place of `algo`.
    #[serde(skip)]
    pub own_name: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heuristic: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text_or_null")]
    pub pruning: Option<Switch>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text_or_null")]
    pub proof: Option<Proof>,
    pub threads: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Amount>,
    /// Whether the instance's moves may cost other than 1.
    #[serde(skip)]
    pub has_costs: bool,
    /// The index in the path of the state at which the two sides of the search met.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meeting: Option<usize>,
    #[serde(flatten)]
    pub route: Option<Route>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<Amount>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<Amount>,
    pub expanded: u64,
    pub generated: u64,
    pub stored: u64,
    pub peak_frontier: u64,
    pub deepest: usize,
    pub peak_bytes: u64,
    pub seconds: f64,
    pub setup_seconds: f64,
    #[serde(serialize_with = "as_levels")]
    pub levels: Vec<Level>,
}

/// The record that takes the place of a bad instance in a batch.
#[derive(Serialize)]
pub(crate) struct Invalid {
    status: &'static str,
    puzzle: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    reason: String,
}

impl Invalid {
    pub fn new(puzzle: &str, error: &Error) -> Self {
        Self {
            status: "invalid",
            puzzle: puzzle.into(),
            line: error.line(),
            reason: error.to_string(),
        }
    }
}

pub(super) fn as_levels<S: Serializer>(levels: &[Level], out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Fields {
        side: &'static str,
        depth: usize,
        states: u64,
    }
    out.collect_seq(levels.iter().map(|&Level { side, depth, states }| Fields {
        side: side.name(),
        depth,
        states,
    }))
}

impl Record {
    /// Fails if the solution's path does not replay.
    pub fn new(
        instance: &dyn AnyInstance,
        solution: SearchResult,
        notation: Notation,
    ) -> Result<Self, Error> {
        let (status, stop, lower_bound) = Status::of(&solution);
        let (stats, length) =
            (solution.stats, solution.outcome.any_path().map(|path| path.len() - 1));
        let route = match solution.outcome {
            Outcome::Found(path) | Outcome::Feasible { path, .. } => {
                Some(Route::replayed(instance, path, notation)?)
            }
            _ => None,
        };
        Ok(Self {
            status,
            stop,
            puzzle: instance.puzzle_name().into(),
            graph: instance.graph_size(),
            start: instance.start().to_string(),
            goal: instance.goal_text(),
            scramble_notation: None,
            algo: solution.algorithm,
            own_name: None,
            heuristic: solution.heuristic,
            weight: solution.weight,
            width: solution.width,
            pruning: solution.pruning,
            proof: solution.proof,
            threads: solution.threads,
            length,
            cost: route.as_ref().map(|route| route.cost),
            has_costs: instance.has_costs(),
            meeting: stats.meeting.filter(|_| route.is_some()),
            route,
            solutions: None,
            reason: solution.reason,
            lower_bound,
            estimate: solution.estimate.map(Amount::new),
            peak_frontier: stats.peak_frontier,
            deepest: stats.deepest,
            expanded: stats.expanded,
            generated: stats.generated,
            stored: stats.stored,
            peak_bytes: stats.peak_bytes,
            seconds: stats.elapsed.as_secs_f64(),
            setup_seconds: solution.setup.as_secs_f64(),
            levels: stats.levels,
        })
    }

    /// The algorithm with its heuristic and settings, such as `idastar+pdb` or
    /// `astar+distance w=2`.
    pub fn method(&self) -> String {
        method_name(
            self.own_name.unwrap_or(self.algo.name()),
            self.heuristic,
            self.weight,
            self.width,
        )
    }

    /// The rule, such as parity, that proved the instance unsolvable without a search.
    pub fn rule(&self) -> Option<Proof> {
        self.proof.filter(|&proof| proof != Proof::Exhausted)
    }
}

pub(crate) fn method_name(
    algo: &str,
    heuristic: Option<&str>,
    weight: Option<f64>,
    width: Option<usize>,
) -> String {
    let heuristic = heuristic.map(|heuristic| format!("+{heuristic}"));
    let weight = weight.map(|weight| format!(" w={weight}"));
    let width = width.map(|width| format!(" width={width}"));
    [Some(algo.into()), heuristic, weight, width].into_iter().flatten().collect()
}
