//! What each strategy costs as the solution grows longer.
//!
//! The boards come from one shortest path: the board `n` moves before its end needs exactly `n`.

use anyhow::Result;
use hopsearch::BoardHeuristic;
use serde::Serialize;

use super::{Fit, Lab, ONCE, STRATEGIES, Subject, serial};
use crate::input::Task;
use crate::measure::{Method, Repeats};
use crate::output::record::Record;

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

pub fn measure(lab: &Lab, subject: &Subject) -> Result<Cost> {
    let longest = subject.moves.len();
    let mut lengths: Vec<_> = (1..=longest).rev().step_by(longest.div_ceil(MOST_LENGTHS)).collect();
    lengths.reverse();
    let task = |length: &usize| Task {
        start: subject.path()[longest - length].clone(),
        goal: subject.task.goal.clone(),
    };
    let tasks: Vec<_> = lengths.iter().map(task).collect();
    let series = STRATEGIES
        .into_iter()
        .map(|algorithm| serial(algorithm, BoardHeuristic::Distance))
        .filter(|&method| lab.can_serve(&subject.task, method))
        .map(|method| run_until_stopped(lab, &tasks, method))
        .collect::<Result<_>>()?;
    Ok(Cost { lengths, series })
}

fn run_until_stopped(lab: &Lab, tasks: &[Task], method: Method) -> Result<Vec<Record>> {
    let mut runs = Vec::new();
    for task in tasks {
        let mut run = lab.run(&lab.timed(), task, method, ONCE)?;
        if run.seconds < BRIEF_SECONDS {
            run = lab.run(&lab.timed(), task, method, BRIEF_REPEATS)?;
        }
        let is_stopped = run.lower_bound.is_some();
        runs.push(Record { levels: Vec::new(), ..run });
        if is_stopped {
            break;
        }
    }
    Ok(runs)
}
