//! The order in which each strategy expands the boards of a space small enough to draw whole.

mod space;

use serde::Serialize;

use crate::base::problem::Consistent;
use crate::base::report::{Report, Stop};
use crate::puzzle::{Goal, Instance};
use crate::solver::{Algorithm, BoardHeuristic};
use crate::tasks::failure::Failure;
use crate::tasks::lesson::subject::{Fit, Subject, labels, require};
use crate::tasks::lesson::timekeeper::Timekeeper;
use space::{Expansion, WholeSpace};

const MOST_STATES: u64 = 720;
/// A level is drawn as a column of dots, and this many fit.
const MOST_WIDTH: u64 = 72;
/// IDA* can repeat itself for longer than anyone would watch.
const MOST_STEPS: u64 = 4_000;

#[derive(Serialize)]
pub struct Race {
    /// The first is the start.
    states: Vec<State>,
    goal: usize,
    runners: Vec<Runner>,
}

#[derive(Serialize)]
struct State {
    labels: Vec<String>,
    g: usize,
    h: u32,
    neighbours: Vec<usize>,
}

#[derive(Serialize)]
struct Runner {
    algo: &'static str,
    steps: Vec<Expansion>,
    /// None if it was stopped.
    path: Option<Vec<usize>>,
}

pub fn fit(subject: &Subject) -> Fit {
    let survey = &subject.survey;
    subject.require_solution(2)?;
    subject.require_heuristic()?;
    require(subject.instance.goal.board().is_some(), "its goal has open cells")?;
    let is_narrow = survey.counts.iter().all(|&width| width <= MOST_WIDTH);
    require(
        survey.stopped.is_none() && survey.total() <= MOST_STATES && is_narrow,
        "its puzzle has too many boards to draw",
    )
}

pub fn measure(
    keeper: &Timekeeper,
    Subject { instance: Instance { start, goal }, .. }: &Subject,
) -> Result<Race, Failure> {
    let space = WholeSpace::around(start);
    let target = space.boards.iter().position(|board| goal.matches(board));
    let target = target
        .ok_or_else(|| Failure::WrongAnswer("the goal of the race cannot be reached".into()))?;
    let to_goal = estimates(keeper, &space, goal)?;
    let to_start = estimates(keeper, &space, &start.clone().into())?;

    let search = keeper.search.clone().max_expanded(MOST_STEPS);
    let is_goal = |&state: &usize| state == target;
    let ahead = Consistent(|&state: &usize| to_goal[state]);
    let behind = Consistent(|&state: &usize| to_start[state]);
    let runner = |algorithm: Algorithm, report: Report<usize>| Runner {
        algo: algorithm.name(),
        steps: space.take_log(),
        path: report.outcome.path().map(Vec::from),
    };
    let runners = vec![
        runner(Algorithm::Bfs, search.bfs(&space, 0, is_goal)),
        runner(Algorithm::Bidir, search.bidir(&space, 0, [target])),
        runner(Algorithm::Astar, search.astar(&space, 0, is_goal, &ahead.0)),
        runner(Algorithm::Idastar, search.idastar(&space, 0, is_goal, &ahead.0)),
        runner(Algorithm::Baestar, search.baestar(&space, 0, [target], &ahead, &behind)),
    ];
    let state = |number: usize| State {
        labels: labels(&space.boards[number]),
        g: space.depths[number],
        h: to_goal[number],
        neighbours: space.neighbours[number].clone(),
    };
    Ok(Race { states: (0..space.boards.len()).map(state).collect(), goal: target, runners })
}

/// The distance heuristic from each board to `target`.
fn estimates(keeper: &Timekeeper, space: &WholeSpace, target: &Goal) -> Result<Vec<u32>, Failure> {
    let solver = keeper.untimed().heuristic(BoardHeuristic::Distance);
    // The boards are solvable and there is no time limit, so only memory can be lacking.
    let estimate = |board| Ok(solver.estimate(board, target)?.ok_or(Stop::Memory)?);
    space.boards.iter().map(estimate).collect()
}
