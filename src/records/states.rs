//! The result of a search over the caller's own states, such as Python objects, in the form that is output as
//! JSON. It has the status and the counters, but not the path. Its fields mean the same as those of
//! [`Record`](super::search::Record), which is for the built-in puzzles.

use serde::Serialize;

use super::schema::as_text;
use super::search::{Status, as_levels};
use crate::base::amount::Amount;
use crate::base::report::Level;
use crate::solver::{Algorithm, SearchResult};

#[derive(Serialize)]
pub(crate) struct StatesRecord {
    #[serde(serialize_with = "as_text")]
    status: Status,
    #[serde(serialize_with = "as_text")]
    algo: Algorithm,
    length: Option<usize>,
    cost: Option<Amount>,
    meeting: Option<usize>,
    reason: Option<String>,
    lower_bound: Option<Amount>,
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
    pub fn new(result: &SearchResult) -> Self {
        let ((status, _, lower_bound), stats) = (Status::of(result), &result.stats);
        Self {
            status,
            algo: result.algorithm,
            length: result.outcome.any_path().map(|path| path.len() - 1),
            cost: result.cost.map(Amount::new),
            meeting: stats.meeting,
            reason: result.reason.clone(),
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
