//! Runs BFS and bidirectional BFS on one board, and collects the number of states in each of their levels,
//! for a picture on the lesson's web page.

use serde::Serialize;

use crate::lesson::subject::{Fit, Subject, require};
use crate::lesson::timekeeper::{ONCE, Timekeeper};
use crate::options::command;
use crate::records::search::Record;
use crate::solver::Algorithm;
use crate::tasks::failure::Failure;

#[derive(Serialize)]
pub struct Frontiers {
    /// The number of boards at each depth from the start, up to the goal's depth.
    counts: Vec<u64>,
    one_ended: Record,
    two_ended: Record,
    commands: Vec<String>,
}

pub fn fit(subject: &Subject) -> Fit {
    subject.require_solution(2)?;
    require(subject.instance.goal.board().is_some(), "its goal has open cells")?;
    require(
        subject.survey.counts.len() > subject.moves.len(),
        "a search from one end would take too long",
    )
}

pub fn measure(keeper: &Timekeeper, subject: &Subject) -> Result<Frontiers, Failure> {
    let run = |algorithm| {
        keeper.run(&keeper.patient(), &subject.instance, subject.plainly(algorithm), ONCE)
    };
    let choices =
        [Algorithm::Bfs, Algorithm::Bidir].map(|algorithm| subject.plainly(algorithm).choice);
    Ok(Frontiers {
        counts: subject.survey.counts.iter().copied().take(subject.path().len()).collect(),
        one_ended: run(Algorithm::Bfs)?,
        two_ended: run(Algorithm::Bidir)?,
        commands: vec![
            command::to_count(&subject.instance, subject.moves.len(), None),
            command::to_compare(&subject.instance, choices.into_iter()),
        ],
    })
}
