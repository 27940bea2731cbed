//! What a row of the table of strategies is given to search with.

use super::job::Job;
use super::tuning::Tuning;
use crate::algo::best_first::{self, Rank};
use crate::anytime::{self, Prover};
use crate::base::problem::Heuristic;
use crate::base::report::{AnyPath, Attempt, Side};
use crate::engine::{Monitor, MovePruning, PruningState, Trace, TwoWay};
use crate::puzzle::graph::{Cell, Graph};
use crate::puzzle::packed::Packed;
use crate::puzzle::packing::{PackedGoal, PackedPuzzle};

/// A job, with its boards packed as `B`.
pub(super) struct Run<'a, B> {
    pub job: &'a Job<'a>,
    pub monitor: &'a Monitor<'a>,
    /// A `Problem` that also has `Predecessors`.
    pub puzzle: PackedPuzzle<'a, B>,
    /// The same, for a search that tries the last successor first.
    pub puzzle_for_stack: PackedPuzzle<'a, B>,
    pub start: B,
    pub tuning: Tuning,
    pub trace: Trace<'a, B>,
    /// With the start's site.
    pub pruning: Option<(&'a MovePruning, PruningState)>,
    pub prover: Option<Prover<'a>>,
    goal: PackedGoal<B>,
}

impl<'a, B: Packed> Run<'a, B> {
    pub fn new(job: &'a Job<'a>, monitor: &'a Monitor<'a>) -> Self {
        let (puzzle, start) = (PackedPuzzle::new(job.start), B::pack(&job.start.cells));
        let (puzzle_for_stack, goal) = (PackedPuzzle::new(job.start), PackedGoal::new(job.goal));
        Self {
            job,
            monitor,
            puzzle,
            puzzle_for_stack,
            start,
            tuning: Tuning::default(),
            trace: None,
            pruning: None,
            prover: None,
            goal,
        }
    }

    /// With the blank's moves in the order of the first graph, which the second reverses.
    pub fn along(self, [graph, reversed]: &'a [Graph; 2]) -> Self {
        Self {
            puzzle: self.puzzle.along(graph),
            puzzle_for_stack: self.puzzle_for_stack.along(reversed),
            ..self
        }
    }

    /// What a search that keeps no record may visit on the side, to prove that there is no path.
    pub fn exhaustion_check_states(&self) -> u64 {
        if self.job.is_solvable() { 0 } else { u64::MAX }
    }

    pub fn best_first(&self, heuristic: &impl Heuristic<B>, rank: Rank) -> Attempt<B> {
        best_first::search(
            self.monitor,
            &self.puzzle,
            heuristic,
            self.start,
            self.is_goal(),
            rank,
            self.trace,
        )
    }

    pub fn anytime(&self, heuristic: &impl Heuristic<B>) -> Attempt<B> {
        let Job { start, goal, .. } = *self.job;
        let (grid, prover) =
            start.rules.grid().zip(self.prover).expect("the portfolio offers it only on grids");
        let estimate = heuristic.estimate(&self.start).moves as usize;
        let boards = |AnyPath(trail): AnyPath<Cell>| {
            let mut path = vec![self.start];
            for step in trail.windows(2) {
                path.push(path[path.len() - 1].slide(step[1].into(), step[0].into()));
            }
            AnyPath(path)
        };
        Ok(anytime::search(self.monitor, grid, (start, goal), estimate, prover)?.map(boards))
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
