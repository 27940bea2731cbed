//! What each strategy costs as the solution grows longer.
//!
//! The boards come from one shortest path: the board `n` moves before its end needs exactly `n`.

use serde::Serialize;

use crate::puzzle::Instance;
use crate::records::search::{Record, Status};
use crate::solver::BoardHeuristic;
use crate::tasks::failure::Failure;
use crate::tasks::lesson::subject::{Fit, Subject};
use crate::tasks::lesson::timekeeper::{ONCE, STRATEGIES, Timekeeper, serial};
use crate::tasks::measure::{Method, Repeats};

const MOST_LENGTHS: usize = 12;
/// A run shorter than this is mostly noise, and cheap to repeat.
const BRIEF_SECONDS: f64 = 0.005;
const BRIEF_REPEATS: Repeats = Repeats { warmup: 0, runs: 5 };

#[derive(Serialize)]
pub struct Cost {
    /// Rising.
    lengths: Vec<usize>,
    /// For each strategy that can serve the puzzle, a run at each length until one is stopped.
    series: Vec<Vec<Record>>,
}

pub fn fit(subject: &Subject) -> Fit {
    subject.require_solution(4)
}

pub fn measure(keeper: &Timekeeper, subject: &Subject) -> Result<Cost, Failure> {
    let longest = subject.moves.len();
    let mut lengths: Vec<_> = (1..=longest).rev().step_by(longest.div_ceil(MOST_LENGTHS)).collect();
    lengths.reverse();
    let instance = |length: &usize| Instance {
        start: subject.path()[longest - length].clone(),
        goal: subject.instance.goal.clone(),
    };
    let instances: Vec<_> = lengths.iter().map(instance).collect();
    let series = STRATEGIES
        .into_iter()
        .map(|algorithm| serial(algorithm, BoardHeuristic::Distance))
        .filter(|&method| keeper.can_serve(&subject.instance, method))
        .map(|method| run_until_stopped(keeper, &instances, method))
        .collect::<Result<_, _>>()?;
    Ok(Cost { lengths, series })
}

fn run_until_stopped(
    keeper: &Timekeeper,
    instances: &[Instance],
    method: Method,
) -> Result<Vec<Record>, Failure> {
    let mut runs = Vec::new();
    for instance in instances {
        let mut run = keeper.run(&keeper.timed(), instance, method, ONCE)?;
        if run.seconds < BRIEF_SECONDS {
            run = keeper.run(&keeper.timed(), instance, method, BRIEF_REPEATS)?;
        }
        let is_stopped = run.status == Status::Stopped;
        runs.push(Record { levels: Vec::new(), ..run });
        if is_stopped {
            break;
        }
    }
    Ok(runs)
}
