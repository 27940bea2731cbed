//! Measures memory use over time, for BFS and for A* and IDA* (a depth-first form of A*) under each
//! heuristic. The data is for a picture on the lesson's web page.

use serde::Serialize;

use crate::base::report::Progress;
use crate::board::puzzle::BoardInstance;
use crate::board::solve::BoardHeuristic;
use crate::lesson::subject::{Fit, Subject, require};
use crate::lesson::timekeeper::{ONCE, Timekeeper, serial};
use crate::options::command;
use crate::records::search::Record;
use crate::solver::{Algorithm, Solvability};
use crate::tasks::failure::Failure;

/// If fewer boards than this are nearer than the goal, the hash tables hardly outgrow their first
/// allocation, and there is nothing to show.
const LEAST_STATES: u64 = 5_000;

#[derive(Serialize)]
pub struct Memory {
    bfs: Trace,
    guided: Vec<Guided>,
    /// The usual heuristics that could not be used, each with the reason.
    missing: Vec<(&'static str, &'static str)>,
    /// Whether IDA* runs a BFS on the side, to notice if the states run out. It does when nothing
    /// proves that there is a solution.
    has_exhaustion_check: bool,
    commands: Vec<String>,
}

/// The informed searches under one heuristic.
#[derive(Serialize)]
struct Guided {
    heuristic: &'static str,
    /// The heuristic's estimate for the start.
    estimate: u32,
    /// Whether IDA* uses move pruning and lookahead, and so expands less than the textbook version.
    is_pruned: bool,
    astar: Trace,
    idastar: Trace,
}

#[derive(Serialize)]
struct Trace {
    #[serde(flatten)]
    record: Record,
    /// A sample after each BFS level or f bound.
    samples: Vec<Sample>,
}

#[derive(Serialize)]
struct Sample {
    seconds: f64,
    bytes: u64,
}

pub fn fit(subject: &Subject) -> Fit {
    subject.require_solution(0)?;

    let nearer_than_goal: u64 = subject.survey.counts.iter().take(subject.moves.len()).sum();
    require(nearer_than_goal >= LEAST_STATES, "it is solved before memory starts to climb")
}

pub fn measure(keeper: &Timekeeper, Subject { instance, .. }: &Subject) -> Result<Memory, Failure> {
    use Algorithm::{Astar, Bfs, Idastar};
    use BoardHeuristic::{Conflict, Distance, Gap, Misplaced, Pdb};
    let (BoardInstance { start, goal }, solver) = (instance, keeper.patient());
    let has_blank = start.rules.has_blank();
    let (mut guided, mut missing, mut choices) = (Vec::new(), Vec::new(), Vec::new());
    for heuristic in if has_blank { [Distance, Conflict, Pdb] } else { [Gap, Misplaced, Pdb] } {
        if let Some(obstacle) = heuristic.obstacle(goal) {
            missing.push((heuristic.name(), obstacle));
            continue;
        }
        // This also builds the tables, which the timed runs would have no time for.
        let Some(estimate) = solver.clone().heuristic(heuristic).estimate(start, goal)? else {
            missing.push((heuristic.name(), "its tables could not be built within the limits"));
            continue;
        };
        choices.extend([Bfs, Astar, Idastar].map(|algorithm| serial(algorithm, heuristic).choice));
        guided.push(Guided {
            heuristic: heuristic.name(),
            estimate,
            is_pruned: heuristic.prunes_idastar(start),
            astar: trace(keeper, instance, Astar, heuristic)?,
            idastar: trace(keeper, instance, Idastar, heuristic)?,
        });
    }
    Ok(Memory {
        bfs: trace(keeper, instance, Bfs, Distance)?,
        guided,
        missing,
        has_exhaustion_check: solver.solvability(start, goal) == Solvability::Unknown,
        commands: vec![command::to_compare(instance, choices.into_iter())],
    })
}

fn trace(
    keeper: &Timekeeper,
    instance: &BoardInstance,
    algorithm: Algorithm,
    heuristic: BoardHeuristic,
) -> Result<Trace, Failure> {
    let (record, levels) = keeper
        .watch(None, |solver| keeper.run(&solver, instance, serial(algorithm, heuristic), ONCE))?;
    let sample =
        |level: &Progress| Sample { seconds: level.elapsed.as_secs_f64(), bytes: level.bytes };
    Ok(Trace { record, samples: levels.iter().map(sample).collect() })
}
