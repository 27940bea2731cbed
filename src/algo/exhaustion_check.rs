//! Proves that a goal cannot be reached, on behalf of IDA* and iterative deepening, which repeat a
//! depth-first search under a rising bound.
//!
//! Those keep no record of where they have been, so in a space with cycles and no solution they would
//! never end. A breadth-first search therefore runs beside them, with a small share of the work. If
//! it runs out of states without meeting a goal, there is no solution.

use std::hash::Hash;

use crate::base::report::Stop;
use crate::engine::{BfsLevels, Growth, Keep, Monitor, Moves, Target};

/// Short searches finish before the check begins.
const HEAD_START: u64 = 1 << 16;
/// The check visits one state for every so many that the main search expands.
const EXPANSIONS_PER_VISIT: u64 = 32;

pub(crate) struct ExhaustionCheck<'a, S> {
    monitor: &'a Monitor<'a>,
    moves: &'a dyn Moves<S>,
    start: S,
    goal: &'a dyn Target<S>,
    levels: Option<BfsLevels<'a, S>>,
    visited: u64,
    most: u64,
}

impl<'a, S: Clone + Eq + Hash> ExhaustionCheck<'a, S> {
    /// A check that gives up after `most` states. That is 0 if a solution is known to exist.
    pub fn new(
        monitor: &'a Monitor<'a>,
        moves: &'a dyn Moves<S>,
        start: S,
        goal: &'a dyn Target<S>,
        most: u64,
    ) -> Self {
        Self { monitor, moves, start, goal, levels: None, visited: 0, most }
    }

    /// Catches up with its share of the work, and says whether that proved the goal unreachable.
    pub(super) fn proves_unreachable(&mut self) -> Result<bool, Stop> {
        let share = self.monitor.expanded().saturating_sub(HEAD_START) / EXPANSIONS_PER_VISIT;
        while self.visited < share.min(self.most) {
            let mut levels = match self.levels.take() {
                Some(levels) => levels,
                None => BfsLevels::from_start(
                    self.monitor,
                    self.moves,
                    self.start.clone(),
                    Keep::Frontier,
                )?,
            };
            match levels.grow(self.moves, self.goal, None) {
                Ok(Growth::Exhausted) => return Ok(true),
                Ok(Growth::Grew) => self.visited += levels.width() as u64,
                Ok(Growth::Reached(_)) | Err(Stop::Memory) => self.most = 0,
                Err(stop) => return Err(stop),
            }
            self.levels = (self.visited < self.most).then_some(levels);
        }
        Ok(false)
    }
}
