//! The record of a search over the caller's own states, such as Python objects. Its fields mean the
//! same as those of [`Record`](super::search::Record).

use serde::Serialize;

use super::schema::as_text;
use super::search::{Status, as_levels};
use crate::base::report::{Level, Outcome, Report, Stop};
use crate::solver::Algorithm;

#[derive(Serialize)]
pub(crate) struct StatesRecord {
    #[serde(serialize_with = "as_text")]
    status: Status,
    #[serde(serialize_with = "as_text")]
    algo: Algorithm,
    length: Option<usize>,
    reason: Option<String>,
    lower_bound: Option<usize>,
    expanded: u64,
    generated: u64,
    stored: u64,
    peak_frontier: u64,
    deepest: usize,
    peak_bytes: u64,
    seconds: f64,
    #[serde(serialize_with = "as_levels")]
    levels: Vec<Level>,
}

impl StatesRecord {
    pub fn new<S>(algo: Algorithm, Report { outcome, stats, .. }: &Report<S>) -> Self {
        let (status, stop, lower_bound) = Status::of(outcome);
        let exhausted =
            matches!(outcome, Outcome::Unreachable).then(|| "the search ran out of states".into());
        let reason = |cause| match cause {
            Stop::DeadEnd if algo != Algorithm::Beam => {
                "every state that is left has an infinite estimate".into()
            }
            _ => cause.to_string(),
        };
        Self {
            status,
            algo,
            length: outcome.any_path().map(|path| path.len().saturating_sub(1)),
            reason: stop.map(reason).or(exhausted),
            lower_bound,
            expanded: stats.expanded,
            generated: stats.generated,
            stored: stats.stored,
            peak_frontier: stats.peak_frontier,
            deepest: stats.deepest,
            peak_bytes: stats.peak_bytes,
            seconds: stats.elapsed.as_secs_f64(),
            levels: stats.levels.clone(),
        }
    }
}
