//! The levels of breadth-first search from one end and from both.

use anyhow::Result;
use hopsearch::{Algorithm, BoardHeuristic};
use serde::Serialize;

use super::{Fit, Lab, ONCE, Subject, require, serial};
use crate::output::record::Record;

#[derive(Serialize)]
pub struct Frontiers {
    /// The boards at each depth from the start, up to the goal's.
    counts: Vec<u64>,
    one_ended: Record,
    two_ended: Record,
}

pub fn fit(subject: &Subject) -> Fit {
    subject.require_solution(2)?;
    require(subject.task.goal.board().is_some(), "its goal has open cells")?;
    require(
        subject.survey.counts.len() > subject.moves.len(),
        "a search from one end would take too long",
    )
}

pub fn measure(lab: &Lab, subject: &Subject) -> Result<Frontiers> {
    let run = |algorithm| {
        lab.run(&lab.patient(), &subject.task, serial(algorithm, BoardHeuristic::Distance), ONCE)
    };
    Ok(Frontiers {
        counts: subject.survey.counts.iter().copied().take(subject.path().len()).collect(),
        one_ended: run(Algorithm::Bfs)?,
        two_ended: run(Algorithm::Bidir)?,
    })
}
