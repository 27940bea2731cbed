//! Measures path length and search time for weighted A*, beam search and greedy search, which give up the
//! guarantee of a shortest path in return for speed. The data is for a picture on the lesson's web page.

use serde::Serialize;

use crate::lesson::subject::{Fit, Subject};
use crate::lesson::timekeeper::Timekeeper;
use crate::options::command;
use crate::records::search::Record;
use crate::solver::Algorithm::{Astar, Beam, Greedy};
use crate::solver::{Choice, Tuning};
use crate::tasks::failure::Failure;
use crate::tasks::measure::Method;

const WEIGHTS: [f64; 5] = [1.0, 1.25, 1.5, 2.0, 4.0];
const WIDTHS: [usize; 3] = [10, 100, 1000];

#[derive(Serialize)]
pub struct Trade {
    runs: Vec<Record>,
    commands: Vec<String>,
}

pub fn fit(subject: &Subject) -> Fit {
    subject.require_solution(10)
}

pub fn measure(keeper: &Timekeeper, subject: &Subject) -> Result<Trade, Failure> {
    let tuned = |algorithm, tuning| {
        let method = subject.plainly(algorithm);
        Method { choice: Choice { tuning, ..method.choice }, ..method }
    };
    let weighted =
        WEIGHTS.map(|weight| tuned(Astar, Tuning { weight: Some(weight), ..Tuning::default() }));
    let beams = WIDTHS.map(|width| tuned(Beam, Tuning { width: Some(width), ..Tuning::default() }));
    let methods = weighted.into_iter().chain(beams).chain([subject.plainly(Greedy)]);
    Ok(Trade {
        commands: vec![command::to_compare(
            &subject.instance,
            methods.clone().map(|method| method.choice),
        )],
        runs: methods
            .map(|method| keeper.cost(&subject.instance, method))
            .collect::<Result<_, _>>()?,
    })
}
