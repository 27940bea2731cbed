//! What a summary needs to know of one run: the name of its *method*, which is an algorithm with its
//! heuristic, settings and thread count, and its figures. The run may be this program's or another's.

use serde::Serialize;

use super::ratios::RunCost;
use super::schema::as_text_or_null;
use super::search::{Status, method_name};
use crate::solver::{Algorithm, Switch};

/// Identifies a method as the user asked for it.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub(crate) struct MethodName {
    pub algo: &'static str,
    pub heuristic: Option<&'static str>,
    pub threads: usize,
    pub weight: Option<f64>,
    pub width: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text_or_null")]
    pub pruning: Option<Switch>,
    /// In a report, the options or the file that tell it from another method of the same name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<&'static str>,
}

impl MethodName {
    /// The name under which the solver chooses the algorithm.
    pub const AUTO: &str = "auto";

    /// The method's name without its thread count and pruning, such as `astar+distance w=2`.
    pub fn text(self) -> String {
        let variant = self.variant.map(|variant| format!(" ({variant})")).unwrap_or_default();
        method_name(self.algo, self.heuristic, self.weight, self.width) + &variant
    }

    /// Whether it is one of this program's methods that do not promise a shortest path.
    pub fn is_inexact(self) -> bool {
        self.weight.is_some_and(|weight| weight > 1.0)
            || self.algo.parse().is_ok_and(|algorithm: Algorithm| !algorithm.is_exact())
    }
}

/// The figures of one method on one instance. Another program's rows may lack any but the status.
#[derive(Clone, Copy)]
pub(crate) struct RunFigures {
    pub status: Status,
    /// The heuristic that was used, whether or not it was asked for.
    pub heuristic: Option<&'static str>,
    pub length: Option<usize>,
    pub path_cost: Option<f64>,
    pub expanded: Option<f64>,
    pub generated: Option<f64>,
    pub peak_frontier: Option<f64>,
    pub must_expand: Option<f64>,
    pub seconds: Option<f64>,
    /// The least and the greatest time of the repeats.
    pub seconds_range: Option<[f64; 2]>,
    pub setup_seconds: Option<f64>,
    pub cpu_seconds: Option<f64>,
    pub baseline: Option<RunCost>,
}

impl RunFigures {
    pub fn is_finished(&self) -> bool {
        self.status != Status::Stopped
    }

    /// Whether a rule, such as parity, proved that there is no solution.
    pub fn needed_no_search(&self) -> bool {
        self.status == Status::Unsolvable && self.expanded == Some(0.0)
    }

    pub fn cost(&self) -> Option<RunCost> {
        let (expanded, seconds) = (self.expanded?, self.seconds?);
        let [seconds_min, seconds_max] = self.seconds_range.unwrap_or([seconds; 2]);
        Some(RunCost { expanded, seconds, seconds_min, seconds_max })
    }
}
