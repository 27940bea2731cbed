//! A shortest solution, board by board.

use anyhow::Result;
use serde::Serialize;

use super::{Fit, Lab, Subject, labels};
use crate::output::escape;

#[derive(Serialize)]
pub struct Solution {
    path: Vec<Vec<String>>,
    moves: Vec<String>,
}

pub fn fit(subject: &Subject) -> Fit {
    subject.require_solution(1)
}

pub fn measure(_: &Lab, subject: &Subject) -> Result<Solution> {
    Ok(Solution {
        path: subject.path().iter().map(labels).collect(),
        moves: subject.moves.iter().map(|name| escape::line(name)).collect(),
    })
}
