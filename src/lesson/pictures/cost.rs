//! Measures how the work of each search algorithm grows with the length of the solution, for a picture on the
//! lesson's web page.
//!
//! The boards come from one shortest path, since the board `n` moves before its end needs exactly
//! `n` moves.

use serde::Serialize;

use crate::board::puzzle::BoardInstance;
use crate::lesson::subject::{Fit, Subject};
use crate::lesson::timekeeper::{STRATEGIES, Timekeeper};
use crate::options::command;
use crate::records::search::{Record, Status};
use crate::tasks::failure::Failure;
use crate::tasks::measure::Method;

const MOST_LENGTHS: usize = 12;

#[derive(Serialize)]
pub struct CostByLength {
    /// The solution lengths that are measured, in rising order.
    lengths: Vec<usize>,
    /// For each strategy that supports the puzzle, a run at each length until a limit stops one.
    series: Vec<Vec<Record>>,
    commands: Vec<String>,
}

pub fn fit(subject: &Subject) -> Fit {
    subject.require_solution(4)
}

pub fn measure(keeper: &Timekeeper, subject: &Subject) -> Result<CostByLength, Failure> {
    let longest = subject.moves.len();
    let mut lengths: Vec<_> = (1..=longest).rev().step_by(longest.div_ceil(MOST_LENGTHS)).collect();
    lengths.reverse();
    let instance = |length: &usize| BoardInstance {
        start: subject.path()[longest - length].clone(),
        goal: subject.instance.goal.clone(),
    };
    let instances: Vec<_> = lengths.iter().map(instance).collect();
    let methods = STRATEGIES.map(|algorithm| subject.plainly(algorithm)).into_iter();
    let methods = methods.filter(|&method| keeper.can_serve(&subject.instance, method));
    let commands =
        vec![command::to_compare(&subject.instance, methods.clone().map(|method| method.choice))];
    let series = methods
        .map(|method| run_until_stopped(keeper, &instances, method))
        .collect::<Result<_, _>>()?;
    Ok(CostByLength { lengths, series, commands })
}

fn run_until_stopped(
    keeper: &Timekeeper,
    instances: &[BoardInstance],
    method: Method,
) -> Result<Vec<Record>, Failure> {
    let mut runs = Vec::new();
    for instance in instances {
        let run = keeper.cost(instance, method)?;
        let is_stopped = run.status == Status::Stopped;
        runs.push(run);
        if is_stopped {
            break;
        }
    }
    Ok(runs)
}
