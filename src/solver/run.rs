//! What a row of the table of strategies is given to search with.

use super::job::Job;
use crate::base::report::Side;
use crate::engine::{Meter, TwoWay};
use crate::puzzle::packed::Packed;
use crate::puzzle::packing::{PackedGoal, PackedPuzzle};

/// A job, with its boards packed as `B`.
pub(super) struct Run<'a, B> {
    pub job: &'a Job<'a>,
    pub meter: &'a Meter<'a>,
    /// A `Problem` that also has `Predecessors`.
    pub puzzle: PackedPuzzle<'a, B>,
    pub start: B,
    goal: PackedGoal<B>,
}

impl<'a, B: Packed> Run<'a, B> {
    pub fn new(job: &'a Job<'a>, meter: &'a Meter<'a>) -> Self {
        let (puzzle, start) = (PackedPuzzle::new(job.start), B::pack(&job.start.cells));
        Self { job, meter, puzzle, start, goal: PackedGoal::new(job.goal) }
    }

    /// The test for a goal.
    pub fn is_goal(&self) -> impl Fn(&B) -> bool + Sync {
        |board| self.goal.matches(board)
    }

    /// Every goal, for a search from both ends.
    pub fn goals(&self) -> impl Iterator<Item = B> {
        self.job.goals.packed()
    }

    /// The puzzle, as a ball around the start sees it.
    pub fn forward(&self) -> TwoWay<'_, PackedPuzzle<'a, B>> {
        TwoWay(&self.puzzle, Side::Forward)
    }
}
