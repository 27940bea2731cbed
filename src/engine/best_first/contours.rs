//! Counts the states that a best-first search such as A* expands in each *f-contour*, which is a stretch of
//! the search during which the lowest f = g + h stays the same. The contours are reported as progress, in the
//! same way as the levels of a breadth-first search.
//!
//! With move costs nearly every state may have an f of its own. A contour then spans at least a whole
//! unit of cost, and at least a sixteenth of the bound at which it begins.

use std::ops::Range;

use crate::base::cost::Cost;
use crate::base::report::{Side, Stop};
use crate::engine::limits::counters::Counters;
use crate::engine::limits::monitor::Monitor;

pub(crate) struct Contours<'a> {
    monitor: &'a Monitor<'a>,
    /// The lower bound that has been proved. The monitor hears of it when a contour ends.
    bound: Cost,
    /// The bounds that belong to the present contour.
    contour: Range<Cost>,
    /// The expansions of each side in it.
    counts: [u64; 2],
}

impl<'a> Contours<'a> {
    pub fn new(monitor: &'a Monitor<'a>) -> Self {
        Self { monitor, bound: 0, contour: 0..monitor.costs.one(), counts: [0; 2] }
    }

    /// Counts an expansion under the present bound.
    #[inline]
    pub fn count(&mut self, side: Side) {
        self.counts[side as usize] += 1;
    }

    /// Counts many expansions under the present bound.
    pub fn count_all(&mut self, side: Side, expansions: u64) {
        self.counts[side as usize] += expansions;
    }

    /// Records the proof that no solution costs less than `bound`, which may end the present contour.
    #[inline]
    pub fn raise(&mut self, bound: Cost, counters: &mut Counters) -> Result<(), Stop> {
        self.bound = self.bound.max(bound);
        if bound < self.contour.end { Ok(()) } else { self.begin_contour(counters) }
    }

    fn begin_contour(&mut self, counters: &mut Counters) -> Result<(), Stop> {
        let (costs, bound) = (self.monitor.costs, self.bound);
        counters.flush();
        for (side, count) in Side::BOTH
            .into_iter()
            .zip(std::mem::take(&mut self.counts))
            .filter(|&(_, count)| count > 0)
        {
            self.monitor.finish_level(side, (self.contour.start / costs.one()) as usize, count);
        }
        let next_whole = (bound / costs.one() + 1) * costs.one();
        self.contour =
            bound..if costs.is_unit { next_whole } else { next_whole.max(bound + bound / 16) };
        self.monitor.prove_cost_at_least(bound)
    }
}

impl Drop for Contours<'_> {
    fn drop(&mut self) {
        self.monitor.raise_bound(self.bound);
    }
}
