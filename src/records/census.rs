//! The result of a *census*, which counts the states at each distance from a start, in the form that is
//! output as JSON or as a table. It also has advice for a census that ran out of memory.

use serde::Serialize;

use super::schema::as_text;
use super::table::Column::Number;
use super::table::Table;
use crate::base::named::named_enum;
use crate::base::report::{Census, Stop};
use crate::solver::GraphSize;
use crate::solver::{AnyInstance, StateRef};

named_enum! {
    pub enum CensusStatus as "status" {
        Complete = "complete",
        Stopped = "stopped",
    }
}

#[derive(Serialize)]
pub(crate) struct CensusRecord {
    #[serde(serialize_with = "as_text")]
    pub status: CensusStatus,
    pub puzzle: String,
    #[serde(flatten)]
    pub graph: Option<GraphSize>,
    pub start: String,
    pub counts: Vec<u64>,
    pub total: u64,
    pub radius: Option<usize>,
    pub farthest: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resumed_from: Option<usize>,
    pub seconds: f64,
    pub peak_bytes: u64,
}

impl CensusRecord {
    pub fn new(instance: &dyn AnyInstance, census: &Census<StateRef>) -> Self {
        let reason = |cause: Stop| match (cause, sparse_advice(census)) {
            (_, Some(advice)) => format!("{cause}; {advice}"),
            (Stop::Memory, _) if instance.graph_size().is_some() => {
                format!("{cause}; try a higher --max-memory")
            }
            (Stop::WillNotFit { bytes: u64::MAX }, _) => format!(
                "{cause}; try --max-depth to count only the first levels, or a smaller puzzle"
            ),
            (Stop::WillNotFit { .. } | Stop::Memory, _) => format!(
                "{cause}; try --work-dir to use the disk, --max-depth to count only the first levels, a smaller puzzle, or a higher --max-memory"
            ),
            _ => cause.to_string(),
        };
        Self {
            status: census.stopped.map_or(CensusStatus::Complete, |_| CensusStatus::Stopped),
            puzzle: instance.puzzle_name().into(),
            graph: instance.graph_size(),
            start: instance.start().to_string(),
            counts: census.counts.clone(),
            total: census.total(),
            radius: census.radius(),
            farthest: census.farthest.iter().map(ToString::to_string).collect(),
            reason: census.stopped.map(reason),
            resumed_from: None,
            seconds: census.stats.elapsed.as_secs_f64(),
            peak_bytes: census.stats.peak_bytes,
        }
    }

    /// A table of the number of states at each depth, for spreadsheets.
    pub fn data(&self) -> Table {
        let row = |(depth, states): (usize, &u64)| [depth.to_string(), states.to_string()];
        Table::new([Number("depth"), Number("states")], self.counts.iter().enumerate().map(row))
    }
}

/// Advice for a census that ran out of memory in a space that is too sparse for the bitset BFS.
pub(crate) fn sparse_advice(census: &Census<StateRef>) -> Option<&'static str> {
    let advice = match census.stopped? {
        Stop::WillNotFit { .. } => {
            "it has a bit for every arrangement, and these moves reach few of those; try --algo parallel, with no --work-dir"
        }
        Stop::Memory => {
            "try --max-depth to count only the first levels, a smaller puzzle, or a higher --max-memory"
        }
        _ => return None,
    };
    census.is_sparse.then_some(advice)
}
