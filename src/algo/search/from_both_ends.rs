//! The methods of [`Search`] that search from the start and from the goals.

use super::Search;
use crate::algo::{baestar, bidir, bidir_ucs};
use crate::base::problem::{Consistent, Heuristic, Predecessors};
use crate::base::report::{Report, Side};
use crate::engine::Objective::{FewestMoves, LeastCost};
use crate::engine::{FromHeuristic, Nowhere, StateRegistry, TwoWay, evaluator};

impl Search {
    /// Breadth-first search from `start` and from all of `goals`, until the two sides meet.
    pub fn bidir<P: Predecessors>(
        &self,
        problem: &P,
        start: P::State,
        goals: impl IntoIterator<Item = P::State>,
    ) -> Report<P::State> {
        self.run(problem, start, FewestMoves, |monitor, start| {
            bidir::serial(monitor, &TwoWay(problem), start, &mut goals.into_iter(), None)
        })
    }

    /// [`bidir`](Self::bidir), with each wide level split over threads.
    pub fn parallel_bidir<P: Predecessors<State: Send + Sync> + Sync>(
        &self,
        problem: &P,
        start: P::State,
        goals: impl IntoIterator<Item = P::State>,
    ) -> Report<P::State> {
        self.run(problem, start, FewestMoves, |monitor, start| {
            bidir::parallel(monitor, &TwoWay(problem), start, &mut goals.into_iter())
        })
    }

    /// Uniform-cost search from `start` and from all of `goals`.
    pub fn bidir_ucs<P: Predecessors>(
        &self,
        problem: &P,
        start: P::State,
        goals: impl IntoIterator<Item = P::State>,
    ) -> Report<P::State> {
        self.run(problem, start, LeastCost, |monitor, start| {
            let moves = TwoWay(problem);
            let mut registry = StateRegistry::new(monitor, &moves, &Nowhere, [None, None]);
            registry.add_roots(Side::Backward, &mut goals.into_iter())?;
            registry.search(start, &|space| bidir_ucs::search(monitor, space, None))
        })
    }

    /// BAE*. `to_goal` estimates the moves from a state to the nearest goal, and `from_start` the
    /// moves from the start to a state.
    pub fn baestar<P: Predecessors>(
        &self,
        problem: &P,
        start: P::State,
        goals: impl IntoIterator<Item = P::State>,
        to_goal: &Consistent<impl Heuristic<P::State>>,
        from_start: &Consistent<impl Heuristic<P::State>>,
    ) -> Report<P::State> {
        self.run(problem, start, LeastCost, |monitor, start| {
            let (to_goal, to_start) = (
                FromHeuristic(&to_goal.0, monitor.costs),
                FromHeuristic(&from_start.0, monitor.costs),
            );
            let (moves, evaluators) =
                (TwoWay(problem), [Some(evaluator(&to_goal)), Some(evaluator(&to_start))]);
            let mut registry = StateRegistry::new(monitor, &moves, &Nowhere, evaluators);
            registry.add_roots(Side::Backward, &mut goals.into_iter())?;
            registry.search(start, &|space| baestar::search(monitor, space, None))
        })
    }
}
