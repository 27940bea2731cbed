//! What a row of the table of strategies is given to search with.

use super::estimator::Heuristics;
use super::job::Job;
use super::tuning::Tuning;
use crate::algo::exhaustion_check::ExhaustionCheck;
use crate::base::report::{Answer, Side};
use crate::board::anytime::{self, Prover};
use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::packing::{PackedGoal, PackedPuzzle};
use crate::engine::{
    Monitor, MovePruning, PruningState, StateId, StateRegistry, StateSpace, Trace, TreeWalker,
    TwoWay,
};

/// A job, with its boards packed as `B`.
pub(super) struct Run<'a, 'p, B: Packed> {
    pub job: &'a Job<'a>,
    pub monitor: &'a Monitor<'a>,
    pub moves: TwoWay<'a, PackedPuzzle<'p, B>>,
    pub heuristics: Heuristics<'a, 'p, B>,
    pub start: B,
    pub goal: PackedGoal<B>,
    pub tuning: Tuning,
    pub trace: Trace<'a, B>,
    /// With the start's site.
    pub pruning: Option<(&'a MovePruning, PruningState)>,
    pub prover: Option<Prover<'a>>,
}

impl<'a, 'p, B: Packed> Run<'a, 'p, B> {
    pub fn new(
        job: &'a Job<'a>,
        monitor: &'a Monitor<'a>,
        puzzle: &'a PackedPuzzle<'p, B>,
        heuristics: Heuristics<'a, 'p, B>,
    ) -> Self {
        let (start, goal) = (B::pack(&job.start.cells), PackedGoal::new(job.goal));
        Self {
            job,
            monitor,
            moves: TwoWay(puzzle),
            heuristics,
            start,
            goal,
            tuning: Tuning::default(),
            trace: None,
            pruning: None,
            prover: None,
        }
    }

    pub fn exhaustion_check(&self) -> ExhaustionCheck<'_, B> {
        let most = if self.job.is_solvable() { 0 } else { u64::MAX };
        ExhaustionCheck::new(self.monitor, &self.moves, self.start, &self.goal, most)
    }

    pub fn walker(&self) -> Box<dyn TreeWalker<B> + Sync + '_> {
        self.heuristics[0].expect("the portfolio gives it a heuristic").walker(
            self.moves.0,
            &self.goal,
            self.start,
        )
    }

    /// Runs an algorithm that works on numbered states.
    pub fn numbered(
        &self,
        algorithm: &dyn Fn(&mut dyn StateSpace) -> Answer<StateId>,
    ) -> Answer<B> {
        let evaluators = self.heuristics.map(|heuristic| Some(heuristic?.evaluator()));
        let mut registry = StateRegistry::new(self.monitor, &self.moves, &self.goal, evaluators);
        registry.trace = self.trace;
        if self.heuristics[1].is_some() {
            registry.add_roots(Side::Backward, &mut self.goals())?;
        }
        registry.search(self.start, algorithm)
    }

    pub fn anytime(&self) -> Answer<B> {
        let Job { start, goal, .. } = *self.job;
        let (grid, prover) =
            start.rules.grid().zip(self.prover).expect("the portfolio offers it only on grids");
        let estimate =
            self.heuristics[0].map_or(0, |heuristic| heuristic.estimate(&self.start) as usize);
        let boards = |blank_path: Vec<u8>| {
            let mut path = vec![self.start];
            for step in blank_path.windows(2) {
                path.push(path[path.len() - 1].slide(step[1].into(), step[0].into()));
            }
            path
        };
        Ok(anytime::search(self.monitor, grid, (start, goal), estimate, prover)?.map(boards))
    }

    /// Every goal, for a search from both ends.
    pub fn goals(&self) -> impl Iterator<Item = B> {
        self.job.goals.packed()
    }
}
