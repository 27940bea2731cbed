//! One search as the JSON object of the contract. Its fields are kept for good.

use anyhow::Result;
use hopsearch::{Board, Level, Notation, Outcome, Side, Solution};
use serde::Serialize;

use crate::exit::WrongAnswer;
use crate::input::Task;

#[derive(Serialize)]
pub struct Record {
    pub status: &'static str,
    pub puzzle: String,
    pub start: String,
    pub goal: String,
    pub algo: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heuristic: Option<&'static str>,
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
pub struct Route {
    pub path: Vec<String>,
    pub moves: Vec<String>,
}

#[derive(Serialize)]
pub struct LevelRecord {
    pub side: &'static str,
    pub depth: usize,
    pub states: u64,
}

/// A bad board among many.
#[derive(Serialize)]
pub struct Invalid {
    status: &'static str,
    puzzle: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    reason: String,
}

impl Invalid {
    pub fn new(puzzle: &hopsearch::Puzzle, error: &hopsearch::Error) -> Self {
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
    /// Fails if the solution's path does not replay.
    pub fn new(task: &Task, solution: &Solution, notation: Notation) -> Result<Self> {
        let route = |path: &[Board]| -> Result<Route> {
            Ok(Route {
                moves: verified_moves(task, path, notation)?,
                path: path.iter().map(Board::to_string).collect(),
            })
        };
        let (status, lower_bound) = match solution.outcome {
            Outcome::Found(_) => ("solved", None),
            Outcome::Stopped { lower_bound, .. } => ("stopped", Some(lower_bound)),
            Outcome::Unreachable => ("unsolvable", None),
            _ => return Err(WrongAnswer("the search ended in an unknown way".into()).into()),
        };
        let stats = &solution.stats;
        Ok(Self {
            status,
            puzzle: task.start.puzzle_name().into(),
            start: task.start.to_string(),
            goal: task.goal.to_string(),
            algo: solution.algorithm.name(),
            heuristic: solution.heuristic.map(|heuristic| heuristic.name()),
            threads: solution.threads,
            length: solution.outcome.length(),
            route: solution.outcome.path().map(route).transpose()?,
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
        })
    }

    /// The algorithm with its heuristic, such as `idastar+pdb`.
    pub fn method(&self) -> String {
        self.heuristic
            .map_or_else(|| self.algo.into(), |heuristic| format!("{}+{heuristic}", self.algo))
    }
}

/// Names the moves of `path` by replaying it on plain boards, which shares no code with the search.
pub fn verified_moves(task: &Task, path: &[Board], notation: Notation) -> Result<Vec<String>> {
    let wrong = |fault: String| WrongAnswer(format!("the path found from {} {fault}", task.start));
    if path.first() != Some(&task.start) || !path.last().is_some_and(|last| task.goal.matches(last))
    {
        return Err(wrong("does not join the start to the goal".into()).into());
    }
    let moves = path.windows(2).map(|step| step[0].name_move(&step[1], notation));
    Ok(moves
        .collect::<Result<_, _>>()
        .map_err(|error| wrong(format!("does not replay: {error}")))?)
}
