//! How a heuristic stands against the true distances.

use serde::Serialize;

use super::census::CensusStatus;
use super::ratios::ratio;
use super::schema::as_text;
use crate::base::words::grouped;
use crate::board::puzzle::Goal;
use crate::board::solve::{Audit, Fault};

#[derive(Serialize)]
pub(crate) struct AuditRecord {
    #[serde(serialize_with = "as_text")]
    status: CensusStatus,
    puzzle: String,
    goal: String,
    heuristic: Option<&'static str>,
    complete: bool,
    boards: u64,
    depth: usize,
    /// `None` if no counterexample was found, and not every board was seen.
    admissible: Option<bool>,
    consistent: Option<bool>,
    /// To being admissible, or else to being consistent.
    counterexample: Option<Counterexample>,
    inconsistency: Option<Counterexample>,
    overestimates: u64,
    mean_estimate: Option<f64>,
    mean_distance: Option<f64>,
    mean_ratio: Option<f64>,
    reason: Option<String>,
}

#[derive(Serialize)]
struct Counterexample {
    board: String,
    estimate: f64,
    distance: usize,
    neighbour: Option<String>,
    neighbour_estimate: Option<f64>,
}

impl AuditRecord {
    pub fn new(goal: &Goal, heuristic: Option<&'static str>, audit: Audit) -> Self {
        let complete = audit.stopped.is_none();
        let holds = |fault: &Option<Fault>| {
            if fault.is_some() { Some(false) } else { complete.then_some(true) }
        };
        let mean = |total| ratio(total, audit.others as f64);
        Self {
            status: if complete { CensusStatus::Complete } else { CensusStatus::Stopped },
            puzzle: goal.rules.name.clone(),
            goal: goal.to_string(),
            heuristic,
            complete,
            boards: audit.boards,
            depth: audit.depth,
            admissible: holds(&audit.overestimate),
            // What is consistent is admissible too.
            consistent: holds(&audit.inconsistency.clone().or(audit.overestimate.clone())),
            counterexample: audit.overestimate.or(audit.inconsistency.clone()).map(Into::into),
            inconsistency: audit.inconsistency.map(Into::into),
            overestimates: audit.overestimates,
            mean_estimate: mean(audit.total_estimate),
            mean_distance: mean(audit.total_distance),
            mean_ratio: mean(audit.total_ratio),
            reason: audit.stopped.map(|cause| {
                format!(
                    "{cause}, so only the {} boards nearest the goal were seen",
                    grouped(audit.boards)
                )
            }),
        }
    }
}

impl From<Fault> for Counterexample {
    fn from(Fault { board, estimate, distance, next }: Fault) -> Self {
        let (neighbour, neighbour_estimate) =
            next.map(|(board, estimate)| (board.to_string(), estimate)).unzip();
        Self { board: board.to_string(), estimate, distance, neighbour, neighbour_estimate }
    }
}
