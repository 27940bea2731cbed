//! The f-contours of a best-first search: how many states it expands under each lower bound. They are
//! reported to the observer in the same way as the levels of a breadth-first search.

use crate::base::report::{Side, Stop};
use crate::engine::limits::counters::Counters;
use crate::engine::limits::monitor::Monitor;

pub(crate) struct Contours<'a> {
    monitor: &'a Monitor<'a>,
    bound: u64,
    forward: u64,
    backward: u64,
}

impl<'a> Contours<'a> {
    pub fn new(monitor: &'a Monitor<'a>) -> Self {
        Self { monitor, bound: 0, forward: 0, backward: 0 }
    }

    /// Counts an expansion under the present bound.
    pub fn count(&mut self, side: Side) {
        match side {
            Side::Forward => self.forward += 1,
            Side::Backward => self.backward += 1,
        }
    }

    /// Records the proof that no solution is shorter than `bound`. If that is higher than the present
    /// bound, the present contour is finished.
    pub fn raise(&mut self, bound: u64, counters: &mut Counters) -> Result<(), Stop> {
        if bound <= self.bound {
            return Ok(());
        }
        counters.flush();
        for (side, count) in
            [(Side::Forward, &mut self.forward), (Side::Backward, &mut self.backward)]
        {
            if *count > 0 {
                self.monitor.finish_level(side, self.bound as usize, std::mem::take(count));
            }
        }
        self.bound = bound;
        self.monitor.prove_at_least(bound as usize)
    }
}
