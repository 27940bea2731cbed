//! One thread's share of the counters, which keeps the shared ones out of the inner loop.

use super::monitor::Monitor;
use crate::base::report::Stop;

/// Work not yet passed on to the monitor. It is passed on in batches, and when dropped.
pub(crate) struct Counters<'a> {
    monitor: &'a Monitor<'a>,
    expanded: u64,
    /// The size of this batch.
    allowed: u64,
    pub generated: u64,
    peak_frontier: usize,
    deepest: usize,
}

impl Monitor<'_> {
    pub fn counters(&self) -> Counters<'_> {
        let allowed = self.next_batch();
        Counters { monitor: self, expanded: 0, allowed, generated: 0, peak_frontier: 0, deepest: 0 }
    }
}

impl Counters<'_> {
    /// Call before listing a state's neighbours.
    #[inline]
    pub fn expand(&mut self) -> Result<(), Stop> {
        if self.expanded == self.allowed {
            self.flush();
            self.monitor.check()?;
            self.monitor.check_expansions(1)?;
        }
        self.expanded += 1;
        Ok(())
    }

    /// Call when a state that is `moves` from its end joins the frontier, and `states` then wait.
    #[inline]
    pub fn see_frontier(&mut self, states: usize, moves: usize) {
        self.peak_frontier = self.peak_frontier.max(states);
        self.deepest = self.deepest.max(moves);
    }

    pub(in crate::engine) fn flush(&mut self) {
        self.monitor.count(std::mem::take(&mut self.expanded), std::mem::take(&mut self.generated));
        self.allowed = self.monitor.next_batch();
    }
}

impl Drop for Counters<'_> {
    fn drop(&mut self) {
        self.flush();
        self.monitor.see_frontier(self.peak_frontier as u64, self.deepest);
    }
}
