//! Lists every board of a small state space, and records the order in which each search algorithm expands
//! them. The lesson's web page plays that data back as a race between the algorithms.

use std::collections::HashMap;
use std::sync::Mutex;

use serde::Serialize;

use crate::base::report::{Side, Stop};
use crate::board::drawing::labels;
use crate::board::puzzle::{Board, BoardInstance};
use crate::board::solve::{BoardHeuristic, to_board};
use crate::lesson::subject::{Fit, Subject, require};
use crate::lesson::timekeeper::{ONCE, STRATEGIES, Timekeeper};
use crate::options::command;
use crate::platform::threads::lock;
use crate::records::search::Status;
use crate::solver::{Algorithm, solve};
use crate::tasks::failure::Failure;

const MOST_STATES: u64 = 720;
/// A level is drawn as a column of dots, and this many fit.
const MOST_WIDTH: u64 = 72;
/// A run is cut off after this many expansions, since IDA* can repeat itself for longer than anyone
/// would watch.
const MOST_STEPS: u64 = 4_000;

#[derive(Serialize)]
pub struct Race {
    /// Every state of the space, beginning with the start. Other fields hold indices into this list.
    states: Vec<State>,
    goal: usize,
    runners: Vec<Runner>,
    commands: Vec<String>,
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
    /// The path that was found, or `None` if the run was cut off.
    path: Option<Vec<usize>>,
    /// The expansions that a complete run takes, or `None` if a limit stopped that run too.
    needed: Option<u64>,
}

#[derive(Serialize)]
struct Expansion {
    state: usize,
    is_backward: bool,
}

pub fn fit(subject: &Subject) -> Fit {
    let survey = &subject.survey;
    subject.require_solution(2)?;
    require(subject.instance.start.rules.has_blank(), "the race draws only the moves of a blank")?;
    require(subject.instance.goal.board().is_some(), "its goal has open cells")?;
    let is_narrow = survey.counts.iter().all(|&width| width <= MOST_WIDTH);
    require(
        survey.stopped.is_none() && survey.total() <= MOST_STATES && is_narrow,
        "its puzzle has too many boards to draw",
    )
}

pub fn measure(keeper: &Timekeeper, subject: &Subject) -> Result<Race, Failure> {
    let BoardInstance { start, goal } = &subject.instance;
    let solver = keeper.untimed().heuristic(BoardHeuristic::Distance);
    let (mut boards, mut states) = (vec![(start.clone(), 0)], Vec::new());
    let mut numbers = HashMap::from([(start.clone(), 0)]);
    while let Some((board, g)) = boards.get(states.len()).cloned() {
        let number = |next| {
            *numbers.entry(next).or_insert_with_key(|next: &Board| {
                boards.push((next.clone(), g + 1));
                boards.len() - 1
            })
        };
        let neighbours = board.neighbours().into_iter().map(number).collect();
        // There is no time limit, so only memory can be lacking.
        let h = solver.estimate(&board, goal)?.ok_or(Stop::Memory)?;
        states.push(State { labels: labels(&board), g, h, neighbours });
    }
    let choices = STRATEGIES.map(|algorithm| subject.plainly(algorithm).choice);
    let runners = STRATEGIES.into_iter().map(|algorithm| run(keeper, subject, algorithm, &numbers));
    Ok(Race {
        states,
        goal: numbers[&subject.path()[subject.moves.len()]],
        runners: runners.collect::<Result<_, _>>()?,
        commands: vec![command::to_compare(&subject.instance, choices.into_iter())],
    })
}

/// Records the expansions of `algorithm` from the solver's trace. Tracing does not change their
/// order when levels are this narrow.
fn run(
    keeper: &Timekeeper,
    subject: &Subject,
    algorithm: Algorithm,
    numbers: &HashMap<Board, usize>,
) -> Result<Runner, Failure> {
    let method = subject.plainly(algorithm);
    let mut choice = method.choice;
    choice.tuning.is_traced = true;
    let solver =
        keeper.untimed().limits(keeper.search.clone().max_expanded(MOST_STEPS)).choosing(choice);
    let expanded = Mutex::new(Vec::new());
    let job = solver.job(&subject.instance.start, &subject.instance.goal)?;
    let result =
        solve(&job, Some(&|step| lock(&expanded).push((to_board(step.node.state), step.side))))?;
    let outcome = result.outcome.map(to_board);
    let step =
        |(board, side)| Expansion { state: numbers[&board], is_backward: side == Side::Backward };
    let whole = keeper.run(&keeper.patient(), &subject.instance, method, ONCE)?;
    Ok(Runner {
        algo: algorithm.name(),
        steps: std::mem::take(&mut *lock(&expanded)).into_iter().map(step).collect(),
        path: outcome.path().map(|path| path.iter().map(|board| numbers[board]).collect()),
        needed: (whole.status == Status::Solved).then_some(whole.expanded),
    })
}
