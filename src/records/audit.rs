//! Tallies the findings of an *audit*, which checks a heuristic against the true distances to the goal, and
//! holds them for output. They say whether it is admissible and consistent, give the nearest counterexample,
//! and show how close the estimates are on average.

use serde::Serialize;

use super::census::CensusStatus;
use super::ratios::ratio;
use super::schema::as_text;
use crate::base::amount::Amount;
use crate::base::report::Stop;
use crate::base::words::grouped;
use crate::solver::AnyInstance;

#[derive(Serialize)]
pub(crate) struct AuditRecord {
    #[serde(serialize_with = "as_text")]
    status: CensusStatus,
    puzzle: String,
    goal: String,
    heuristic: Option<&'static str>,
    complete: bool,
    pub boards: u64,
    depth: usize,
    /// Whether the heuristic never overestimates. It is `None` if no counterexample was found but
    /// not every state was checked.
    pub admissible: Option<bool>,
    pub consistent: Option<bool>,
    /// The overestimate that is nearest to the goal or, if there is none, the nearest
    /// inconsistency.
    pub counterexample: Option<Counterexample>,
    inconsistency: Option<Counterexample>,
    overestimates: u64,
    mean_estimate: Option<f64>,
    mean_distance: Option<f64>,
    mean_ratio: Option<f64>,
    reason: Option<String>,
}

/// A state whose estimate is too high. It exceeds either the true distance (an overestimate), or the cost of a move
/// plus the estimate of `neighbour`, which is one move later (an inconsistency).
#[derive(Clone, Serialize)]
pub(crate) struct Counterexample {
    pub board: String,
    pub estimate: f64,
    pub distance: Amount,
    pub neighbour: Option<String>,
    pub neighbour_estimate: Option<f64>,
}

/// What an audit has found so far.
#[derive(Default)]
pub(crate) struct Findings {
    states: u64,
    /// The most moves that any state is from the goal.
    depth: usize,
    overestimates: u64,
    /// The nearest state whose estimate is more than its distance.
    overestimate: Option<Counterexample>,
    /// The first goal whose estimate is not 0, or else the nearest move that lowers the estimate by
    /// more than it costs.
    pub inconsistency: Option<Counterexample>,
    /// The number of states that are not goals. The totals are over these.
    others: u64,
    total_estimate: f64,
    total_distance: f64,
    total_ratio: f64,
}

/// Whether `estimate` is more than `limit`, by more than an error of rounding.
pub(crate) fn exceeds(estimate: f64, limit: f64) -> bool {
    estimate > limit + 1e-9 * limit.max(1.0)
}

impl Findings {
    /// Counts one state. States must be added in order of distance.
    pub fn add(&mut self, estimate: f64, distance: f64, depth: usize, text: &dyn Fn() -> String) {
        (self.states, self.depth) = (self.states + 1, self.depth.max(depth));
        if distance > 0.0 {
            self.others += 1;
            self.total_estimate += estimate;
            self.total_distance += distance;
            self.total_ratio += estimate / distance;
        }
        if exceeds(estimate, distance) {
            self.overestimates += 1;
            let nearest = self.overestimate.get_or_insert_with(|| Counterexample {
                board: text(),
                estimate,
                distance: Amount::new(distance),
                neighbour: None,
                neighbour_estimate: None,
            });
            if depth == 0 {
                self.inconsistency = Some(nearest.clone());
            }
        }
    }
}

impl AuditRecord {
    pub fn new(
        instance: &dyn AnyInstance,
        heuristic: Option<&'static str>,
        audit: Findings,
        stopped: Option<Stop>,
    ) -> Self {
        let complete = stopped.is_none();
        let holds = |fault: &Option<Counterexample>| {
            if fault.is_some() { Some(false) } else { complete.then_some(true) }
        };
        let mean = |total| ratio(total, audit.others as f64);
        Self {
            status: if complete { CensusStatus::Complete } else { CensusStatus::Stopped },
            puzzle: instance.puzzle_name().into(),
            goal: instance.goal_text(),
            heuristic,
            complete,
            boards: audit.states,
            depth: audit.depth,
            admissible: holds(&audit.overestimate),
            // A consistent heuristic is admissible, so an overestimate also disproves consistency.
            consistent: holds(&audit.inconsistency.clone().or(audit.overestimate.clone())),
            counterexample: audit.overestimate.or(audit.inconsistency.clone()),
            inconsistency: audit.inconsistency,
            overestimates: audit.overestimates,
            mean_estimate: mean(audit.total_estimate),
            mean_distance: mean(audit.total_distance),
            mean_ratio: mean(audit.total_ratio),
            reason: stopped.map(|cause| {
                format!(
                    "{cause}, so only the {} boards nearest the goal were seen",
                    grouped(audit.states)
                )
            }),
        }
    }
}
