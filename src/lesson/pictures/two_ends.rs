//! Runs A* and the informed searches from both ends under weaker and weaker heuristics, and sets them
//! against the must-expand bound, for a picture on the lesson's web page.

use serde::Serialize;

use crate::board::solve::weakened_gap;
use crate::lesson::subject::{Fit, Subject, require};
use crate::lesson::timekeeper::{ONCE, Timekeeper};
use crate::options::command;
use crate::records::measurement::Measurement;
use crate::solver::Algorithm::{Astar, Baestar, Mm, Nbs};
use crate::solver::HeuristicChoice;
use crate::tasks::compare::{CompareOptions, Comparison};
use crate::tasks::failure::Failure;
use crate::text::read_options::Tag;

/// The weakest heuristic ignores this many pancakes.
const MOST_IGNORED: u8 = 3;

#[derive(Serialize)]
pub struct TwoEnds {
    /// By algorithm, and then from the strongest heuristic to the weakest.
    runs: Vec<Measurement>,
    commands: Vec<String>,
}

pub fn fit(subject: &Subject) -> Fit {
    subject.require_solution(4)?;
    let rules = &subject.instance.start.rules;
    require(!rules.has_blank(), "the gap heuristic needs named moves")?;
    require(subject.instance.goal.board().is_some(), "its goal has open cells")
}

pub fn measure(keeper: &Timekeeper, subject: &Subject) -> Result<TwoEnds, Failure> {
    let options = CompareOptions {
        heuristics: (0..=MOST_IGNORED).map(|k| HeuristicChoice::BuiltIn(weakened_gap(k))).collect(),
        has_bound: true,
        ..CompareOptions::of([Astar, Mm, Nbs, Baestar].map(Some), ONCE)
    };
    let mut runs =
        Comparison::new(&keeper.timed(), &options)?.run(&subject.instance, &Tag::default())?.rows;
    keeper.check()?;
    runs.iter_mut().for_each(|run| (run.record.route, run.record.levels) = (None, Vec::new()));
    let choices = options.methods("")?.into_iter().map(|method| method.choice);
    Ok(TwoEnds { runs, commands: vec![command::to_bound(&subject.instance, choices)] })
}
