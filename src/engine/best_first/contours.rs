//! The contours of a best-first search: the states it expands before its lower bound rises.

use crate::base::report::{Side, Stop};
use crate::engine::limits::counters::Tally;
use crate::engine::limits::monitor::Meter;

pub(crate) struct Contours<'a> {
    meter: &'a Meter<'a>,
    bound: u64,
    forward: u64,
    backward: u64,
}

impl<'a> Contours<'a> {
    pub fn new(meter: &'a Meter<'a>) -> Self {
        Self { meter, bound: 0, forward: 0, backward: 0 }
    }

    /// Counts an expansion under the present bound.
    pub fn count(&mut self, side: Side) {
        match side {
            Side::Forward => self.forward += 1,
            Side::Backward => self.backward += 1,
        }
    }

    /// Takes the proof that no solution is shorter than `bound`, which finishes any lower one.
    pub fn raise(&mut self, bound: u64, tally: &mut Tally) -> Result<(), Stop> {
        if bound <= self.bound {
            return Ok(());
        }
        tally.flush();
        for (side, count) in
            [(Side::Forward, &mut self.forward), (Side::Backward, &mut self.backward)]
        {
            if *count > 0 {
                self.meter.finish_level(side, self.bound as usize, std::mem::take(count));
            }
        }
        self.bound = bound;
        self.meter.prove_at_least(bound as usize)
    }
}
