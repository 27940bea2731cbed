//! Ratios between runs: the speed-up of several threads over one, and a run's time and states
//! expanded relative to a *baseline*, which is an earlier run of the same search.

use serde::Serialize;

use super::table::Column::{self, Number, Text};
use super::table::cell;
use crate::base::words::three_digits;

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Ratios {
    /// The same method's time on one thread, divided by this time.
    #[serde(skip_serializing_if = "Option::is_none")]
    speedup: Option<f64>,
    /// The speed-up divided by the number of threads.
    #[serde(skip_serializing_if = "Option::is_none")]
    efficiency: Option<f64>,
    /// The serial fraction of the work that would explain this speed-up under Amdahl's law (Karp
    /// and Flatt, 1990). It is above 1 if the threads made the search slower.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub serial_fraction: Option<f64>,
    /// This run's time divided by the baseline's.
    #[serde(skip_serializing_if = "Option::is_none")]
    time_ratio: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expanded_ratio: Option<f64>,
    /// Whether the ranges of the old and the new times overlap. Single runs have no range.
    #[serde(skip_serializing_if = "Option::is_none")]
    within_spread: Option<bool>,
}

/// The cost of one run, or the total cost of several.
#[derive(Clone, Copy, Default)]
pub(crate) struct RunCost {
    pub expanded: f64,
    pub seconds: f64,
    pub seconds_min: f64,
    pub seconds_max: f64,
}

impl std::iter::Sum for RunCost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), |a, b| Self {
            expanded: a.expanded + b.expanded,
            seconds: a.seconds + b.seconds,
            seconds_min: a.seconds_min + b.seconds_min,
            seconds_max: a.seconds_max + b.seconds_max,
        })
    }
}

/// Divides `over` by `under`. Returns `None` unless `under` is positive.
pub(crate) fn ratio(over: f64, under: f64) -> Option<f64> {
    (under > 0.0).then(|| over / under)
}

impl Ratios {
    pub const SHOWN: [Column; 5] = [
        Number("speed-up"),
        Number("efficiency"),
        Number("serial"),
        Text("time/baseline"),
        Number("expanded/baseline"),
    ];
    pub const DATA: [&str; 5] =
        ["speedup", "efficiency", "time_ratio", "expanded_ratio", "within_spread"];

    pub fn set_speedup(&mut self, one_thread_seconds: f64, seconds: f64, threads: usize) {
        let threads = threads as f64;
        self.speedup = ratio(one_thread_seconds, seconds);
        self.efficiency = self.speedup.map(|speedup| speedup / threads);
        self.serial_fraction =
            self.speedup.and_then(|speedup| ratio(threads / speedup - 1.0, threads - 1.0));
    }

    pub fn speedup(self) -> Option<f64> {
        self.speedup
    }

    pub fn set_baseline(&mut self, old: RunCost, new: RunCost) {
        self.time_ratio = ratio(new.seconds, old.seconds);
        self.expanded_ratio = ratio(new.expanded, old.expanded);
        let has_range = old.seconds_max > old.seconds_min || new.seconds_max > new.seconds_min;
        self.within_spread = has_range
            .then_some(new.seconds_min <= old.seconds_max && old.seconds_min <= new.seconds_max);
    }

    /// The cells for [`Self::SHOWN`], formatted for people. A run on one thread shows no speed-up,
    /// since that would always be 1.
    pub fn shown(self) -> [String; 5] {
        let share = |share: Option<f64>| cell(share.map(|share| format!("{:.0}%", 100.0 * share)));
        let if_threaded = |value: Option<f64>| self.serial_fraction.and(value);
        let noise = if self.within_spread == Some(true) { ", within the spread" } else { "" };
        [
            times(if_threaded(self.speedup)),
            share(if_threaded(self.efficiency)),
            share(self.serial_fraction),
            times(self.time_ratio) + noise,
            times(self.expanded_ratio),
        ]
    }

    pub fn data(self) -> [String; 5] {
        let Self { speedup, efficiency, time_ratio, expanded_ratio, within_spread, .. } = self;
        [
            cell(speedup),
            cell(efficiency),
            cell(time_ratio),
            cell(expanded_ratio),
            cell(within_spread),
        ]
    }
}

/// Formats a ratio as in `1.25x`.
pub(crate) fn times(ratio: Option<f64>) -> String {
    cell(ratio.map(|ratio| three_digits(ratio) + "x"))
}

/// Formats the ratio of a path's length to the shortest as an excess: 1.129 becomes `+12.9%`.
pub(crate) fn excess(over: Option<f64>) -> String {
    cell(over.map(|over| format!("{:+.1}%", 100.0 * (over - 1.0))))
}
