//! The memory that a search holds as time passes, under each heuristic.

use serde::Serialize;

use crate::base::report::Progress;
use crate::puzzle::Instance;
use crate::records::search::Record;
use crate::solver::{Algorithm, BoardHeuristic};
use crate::tasks::failure::Failure;
use crate::tasks::lesson::subject::{Fit, Subject, require};
use crate::tasks::lesson::timekeeper::{ONCE, Timekeeper, serial};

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

pub fn measure(keeper: &Timekeeper, Subject { instance, .. }: &Subject) -> Result<Memory, Failure> {
    let mut guided = Vec::new();
    for heuristic in HEURISTICS {
        if !keeper.can_serve(instance, serial(Algorithm::Astar, heuristic)) {
            continue;
        }
        // This also builds the tables, which the timed runs would have no time for.
        let estimate =
            keeper.patient().heuristic(heuristic).estimate(&instance.start, &instance.goal)?;
        let Some(estimate) = estimate else { continue };
        guided.push(Guided {
            heuristic: heuristic.name(),
            estimate,
            astar: trace(keeper, instance, Algorithm::Astar, heuristic)?,
            idastar: trace(keeper, instance, Algorithm::Idastar, heuristic)?,
        });
    }
    Ok(Memory { bfs: trace(keeper, instance, Algorithm::Bfs, BoardHeuristic::Distance)?, guided })
}

fn trace(
    keeper: &Timekeeper,
    instance: &Instance,
    algorithm: Algorithm,
    heuristic: BoardHeuristic,
) -> Result<Trace, Failure> {
    let (record, levels) = keeper
        .watch(None, |solver| keeper.run(&solver, instance, serial(algorithm, heuristic), ONCE))?;
    let sample =
        |level: &Progress| Sample { seconds: level.elapsed.as_secs_f64(), bytes: level.bytes };
    Ok(Trace { record, samples: levels.iter().map(sample).collect() })
}
