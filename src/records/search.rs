//! One search of one board.

use serde::Serialize;

use super::schema::{as_text, as_text_or_null};
use crate::base::error::Error;
use crate::base::named::named_enum;
use crate::base::report::{Level, Outcome, Side, Stop};
use crate::puzzle::Instance;
use crate::solver::{Algorithm, BoardHeuristic, Solution};
use crate::text::Puzzle;

named_enum! {
    /// How the search of a board ended.
    pub enum Status as "status" {
        /// A path that is proved shortest.
        Solved = "solved",
        /// Proved: there is no path.
        Unsolvable = "unsolvable",
        Stopped = "stopped",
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
    pub start: String,
    pub goal: String,
    #[serde(serialize_with = "as_text")]
    pub algo: Algorithm,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text_or_null")]
    pub heuristic: Option<BoardHeuristic>,
    pub threads: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    #[serde(flatten)]
    pub route: Option<Route>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    pub expanded: u64,
    pub generated: u64,
    pub stored: u64,
    pub peak_bytes: u64,
    pub seconds: f64,
    pub setup_seconds: f64,
    pub levels: Vec<LevelRecord>,
}

#[derive(Serialize)]
pub(crate) struct Route {
    pub path: Vec<String>,
    pub moves: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct LevelRecord {
    pub side: &'static str,
    pub depth: usize,
    pub states: u64,
}

/// A bad board among many.
#[derive(Serialize)]
pub(crate) struct Invalid {
    status: &'static str,
    puzzle: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    reason: String,
}

impl Invalid {
    pub fn new(puzzle: &Puzzle, error: &Error) -> Self {
        Self {
            status: "invalid",
            puzzle: puzzle.to_string(),
            line: error.line(),
            reason: error.to_string(),
        }
    }
}

impl From<&Level> for LevelRecord {
    fn from(level: &Level) -> Self {
        let side = if level.side == Side::Forward { "forward" } else { "backward" };
        Self { side, depth: level.depth, states: level.states }
    }
}

impl Record {
    /// `route` is the solution's path, once it has been replayed.
    pub fn new(instance: &Instance, solution: &Solution, route: Option<Route>) -> Self {
        let (status, stop, lower_bound) = match solution.outcome {
            Outcome::Found(_) => (Status::Solved, None, None),
            Outcome::Unreachable => (Status::Unsolvable, None, None),
            Outcome::Stopped { cause, lower_bound } => {
                (Status::Stopped, Some(cause), Some(lower_bound))
            }
        };
        let stats = &solution.stats;
        Self {
            status,
            stop,
            puzzle: instance.start.puzzle_name().into(),
            start: instance.start.to_string(),
            goal: instance.goal.to_string(),
            algo: solution.algorithm,
            heuristic: solution.heuristic,
            threads: solution.threads,
            length: solution.outcome.length(),
            route,
            solutions: solution.solutions.as_ref().map(|solutions| solutions.count()),
            reason: solution.reason.clone(),
            lower_bound,
            expanded: stats.expanded,
            generated: stats.generated,
            stored: stats.stored,
            peak_bytes: stats.peak_bytes,
            seconds: stats.elapsed.as_secs_f64(),
            setup_seconds: solution.setup.as_secs_f64(),
            levels: stats.levels.iter().map(LevelRecord::from).collect(),
        }
    }

    /// The algorithm with its heuristic, such as `idastar+pdb`.
    pub fn method(&self) -> String {
        self.heuristic
            .map_or_else(|| self.algo.to_string(), |heuristic| format!("{}+{heuristic}", self.algo))
    }
}
