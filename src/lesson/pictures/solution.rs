//! Collects the boards and moves of a shortest solution that has already been found, so that the lesson's web
//! page can play it back.

use serde::Serialize;

use crate::board::drawing::labels;
use crate::lesson::subject::{Fit, Subject};
use crate::lesson::timekeeper::Timekeeper;
use crate::tasks::failure::Failure;
use crate::text::escape;

#[derive(Serialize)]
pub struct Playback {
    path: Vec<Vec<String>>,
    moves: Vec<String>,
    commands: Vec<String>,
}

pub fn fit(subject: &Subject) -> Fit {
    subject.require_solution(1)
}

pub fn measure(_: &Timekeeper, subject: &Subject) -> Result<Playback, Failure> {
    Ok(Playback {
        commands: vec![subject.command.clone()],
        path: subject.path().iter().map(labels).collect(),
        moves: subject.moves.iter().map(|name| escape::line(name)).collect(),
    })
}
