//! The memory that a search holds as time passes, under each heuristic.

use anyhow::Result;
use hopsearch::{Algorithm, BoardHeuristic, Progress};
use serde::Serialize;

use super::{Fit, Lab, ONCE, Subject, require, serial};
use crate::input::Task;
use crate::output::record::Record;

/// With fewer, the tables hardly outgrow their first allocation.
const LEAST_STATES: u64 = 5_000;
const HEURISTICS: [BoardHeuristic; 3] =
    [BoardHeuristic::Distance, BoardHeuristic::Conflict, BoardHeuristic::Pdb];

#[derive(Serialize)]
pub struct Memory {
    bfs: Trace,
    guided: Vec<Guided>,
}

/// The informed searches under one heuristic.
#[derive(Serialize)]
struct Guided {
    heuristic: &'static str,
    /// What it says of the start.
    estimate: u32,
    astar: Trace,
    idastar: Trace,
}

#[derive(Serialize)]
struct Trace {
    #[serde(flatten)]
    record: Record,
    /// One after each level or bound.
    samples: Vec<Sample>,
}

#[derive(Serialize)]
struct Sample {
    seconds: f64,
    bytes: u64,
}

pub fn fit(subject: &Subject) -> Fit {
    subject.require_solution(0)?;
    subject.require_heuristic()?;
    let nearer_than_goal: u64 = subject.survey.counts.iter().take(subject.moves.len()).sum();
    require(nearer_than_goal >= LEAST_STATES, "it is solved before memory starts to climb")
}

pub fn measure(lab: &Lab, Subject { task, .. }: &Subject) -> Result<Memory> {
    let mut guided = Vec::new();
    for heuristic in HEURISTICS {
        if !lab.can_serve(task, serial(Algorithm::Astar, heuristic)) {
            continue;
        }
        // This also builds the tables, which the timed runs would have no time for.
        let estimate = lab.patient().heuristic(heuristic).estimate(&task.start, &task.goal)?;
        let Some(estimate) = estimate else { continue };
        guided.push(Guided {
            heuristic: heuristic.name(),
            estimate,
            astar: trace(lab, task, Algorithm::Astar, heuristic)?,
            idastar: trace(lab, task, Algorithm::Idastar, heuristic)?,
        });
    }
    Ok(Memory { bfs: trace(lab, task, Algorithm::Bfs, BoardHeuristic::Distance)?, guided })
}

fn trace(lab: &Lab, task: &Task, algorithm: Algorithm, heuristic: BoardHeuristic) -> Result<Trace> {
    let (record, levels) =
        lab.watch(None, |solver| lab.run(&solver, task, serial(algorithm, heuristic), ONCE))?;
    let sample =
        |level: &Progress| Sample { seconds: level.elapsed.as_secs_f64(), bytes: level.bytes };
    Ok(Trace { record, samples: levels.iter().map(sample).collect() })
}
