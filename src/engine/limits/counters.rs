//! One thread's own counts of a search's work, such as the states that it has expanded. They are added in
//! batches to the [`Monitor`], which all threads share and which enforces the limits, so that the inner loop
//! seldom touches shared memory.

use super::monitor::Monitor;
use crate::base::report::Stop;

/// Work that the monitor has not been told of yet. It is told in batches, and when this is dropped.
pub(crate) struct Counters<'a> {
    monitor: &'a Monitor<'a>,
    expanded: u64,
    /// How many expansions may be made before the limits are checked again.
    batch: u64,
    pub generated: u64,
    peak_frontier: usize,
    deepest: usize,
    stored: u64,
    /// How many of those stored states the monitor knows of.
    reported_stored: u64,
}

/// The monitor's counters are shared, so many threads that wrote to them often would wait for each other.
const FLUSH_EVERY: u64 = 1 << 13;

impl Monitor<'_> {
    pub fn counters(&self) -> Counters<'_> {
        Counters {
            monitor: self,
            expanded: 0,
            batch: self.next_batch(),
            generated: 0,
            peak_frontier: 0,
            deepest: 0,
            stored: 0,
            reported_stored: 0,
        }
    }
}

impl Counters<'_> {
    /// Counts one expansion, or fails if a limit forbids it. Call it before listing the neighbours.
    #[inline]
    pub fn expand(&mut self) -> Result<(), Stop> {
        self.check()?;
        self.expanded += 1;
        Ok(())
    }

    /// Fails if a limit forbids one more expansion.
    #[inline]
    pub fn check(&mut self) -> Result<(), Stop> {
        if self.expanded == self.batch { self.start_batch() } else { Ok(()) }
    }

    /// Counts from one to `states` expansions, and returns how many the caller may now make.
    #[inline]
    pub fn expand_up_to(&mut self, states: usize) -> Result<usize, Stop> {
        self.expand()?;
        let more = (states as u64 - 1).min(self.batch - self.expanded);
        self.expanded += more;
        Ok(1 + more as usize)
    }

    /// Notes that a state `moves` from its end has joined the frontier, which now has `states`.
    #[inline]
    pub fn see_frontier(&mut self, states: usize, moves: usize) {
        self.peak_frontier = self.peak_frontier.max(states);
        self.deepest = self.deepest.max(moves);
    }

    /// Notes that the search now stores `states`, for a search that never drops any.
    #[inline]
    pub fn see_stored(&mut self, states: usize) {
        self.stored = states as u64;
    }

    /// Tells the monitor of the work so far.
    pub fn flush(&mut self) {
        self.monitor.count(std::mem::take(&mut self.expanded), std::mem::take(&mut self.generated));
        if self.stored > self.reported_stored {
            self.monitor.add_states(self.stored - self.reported_stored);
            self.reported_stored = self.stored;
        }
        self.batch = self.monitor.next_batch();
    }

    #[cold]
    fn start_batch(&mut self) -> Result<(), Stop> {
        if self.expanded < FLUSH_EVERY && !self.monitor.has_expansion_limit() {
            self.batch += self.monitor.next_batch();
            return self.monitor.check_running();
        }
        self.flush();
        self.monitor.check()?;
        self.monitor.check_expansions(1)
    }
}

impl Drop for Counters<'_> {
    fn drop(&mut self) {
        self.flush();
        self.monitor.see_frontier(self.peak_frontier as u64, self.deepest);
        if self.stored > 0 {
            self.monitor.drop_states(self.stored);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Limits;

    #[test]
    fn the_limit_on_expansions_is_exact_whatever_the_size_of_the_steps() {
        for (most, step) in [(0, 1), (1, 9), (256, 1), (1_000, 7), (1_000, 5_000)] {
            let limits = Limits { max_expanded: Some(most), ..Limits::default() };
            let monitor = Monitor::new(&limits);
            let mut counters = monitor.counters();
            let allowed: usize = std::iter::from_fn(|| counters.expand_up_to(step).ok()).sum();
            drop(counters);
            assert_eq!((allowed as u64, monitor.expanded()), (most, most));
        }
    }
}
