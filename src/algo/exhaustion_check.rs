//! The proof that a goal cannot be reached, for searches that keep no record of where they have been.

use crate::base::problem::Problem;
use crate::base::report::Stop;
use crate::engine::{BfsLevels, Growth, Keep, Monitor, OneWay};

/// A breadth-first search that is allowed a small share of the work, and retires once it meets a
/// goal or its limit.
pub(super) struct ExhaustionCheck<'a, P: Problem> {
    ball: Option<BfsLevels<'a, OneWay<'a, P>>>,
    visited: u64,
    most: u64,
}

impl<'a, P: Problem> ExhaustionCheck<'a, P> {
    /// Short searches finish without a scout.
    const HEAD_START: u64 = 1 << 16;
    const EXPANSIONS_PER_VISIT: u64 = 32;

    /// One that visits at `most` so many states.
    pub fn new(most: u64) -> Self {
        Self { ball: None, visited: 0, most }
    }

    pub fn proves_unreachable(
        &mut self,
        monitor: &'a Monitor<'a>,
        problem: &'a P,
        start: &P::State,
        is_goal: impl Fn(&P::State) -> bool,
    ) -> Result<bool, Stop> {
        let share =
            monitor.expanded().saturating_sub(Self::HEAD_START) / Self::EXPANSIONS_PER_VISIT;
        while self.visited < share.min(self.most) {
            let mut ball = self.ball.take().map_or_else(
                || BfsLevels::new(monitor, OneWay(problem), [start.clone()], Keep::Frontier),
                Ok,
            )?;
            match ball.grow(&is_goal) {
                Ok(Growth::Exhausted) => return Ok(true),
                Ok(Growth::Grew) => self.visited += ball.width() as u64,
                Ok(Growth::Reached(_)) | Err(Stop::Memory) => self.most = 0,
                Err(stop) => return Err(stop),
            }
            self.ball = (self.visited < self.most).then_some(ball);
        }
        Ok(false)
    }
}
