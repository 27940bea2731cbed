//! The methods of [`Search`] that search from the start and from the goals.

use super::builder::Search;
use crate::algo::{baestar, bidir, bidir_ucs, by_buckets, mm, nbs};
use crate::base::problem::{Consistent, Heuristic, Predecessors};
use crate::base::report::{Answer, Report, Side};
use crate::engine::Objective::{FewestMoves, LeastCost};
use crate::engine::{
    FarEnd, FromHeuristic, Informed, Monitor, Nowhere, StateId, StateRegistry, StateSpace, TwoWay,
    evaluator,
};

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
        self.informed(problem, start, goals, (&to_goal.0, &from_start.0), |monitor, space| {
            baestar::search(monitor, space, None)
        })
    }

    /// [`baestar`](Self::baestar), over threads in the way of [`parallel_astar`](Self::parallel_astar).
    pub fn parallel_baestar<P: Predecessors<State: Send + Sync> + Sync>(
        &self,
        problem: &P,
        start: P::State,
        goals: impl IntoIterator<Item = P::State>,
        to_goal: &Consistent<impl Heuristic<P::State> + Sync>,
        from_start: &Consistent<impl Heuristic<P::State> + Sync>,
    ) -> Report<P::State> {
        self.run(problem, start, LeastCost, |monitor, start| {
            let (goals, heuristics) = (Vec::from_iter(goals), (&to_goal.0, &from_start.0));
            let serial = || {
                on_registry(
                    monitor,
                    problem,
                    (start.clone(), goals.clone()),
                    heuristics,
                    |monitor, space| baestar::search(monitor, space, None),
                )
            };
            let (to_goal, to_start) = (
                FromHeuristic(heuristics.0, monitor.costs),
                FromHeuristic(heuristics.1, monitor.costs),
            );
            let far_end = FarEnd::Goals(goals.clone(), &to_start);
            by_buckets::search(
                monitor,
                Informed {
                    moves: &TwoWay(problem),
                    start: start.clone(),
                    to_goal: &to_goal,
                    far_end,
                },
                &serial,
            )
        })
    }

    /// MM, whose sides meet in the middle. The heuristics are as for [`baestar`](Self::baestar), but need
    /// only never overestimate.
    pub fn mm<P: Predecessors>(
        &self,
        problem: &P,
        start: P::State,
        goals: impl IntoIterator<Item = P::State>,
        to_goal: &impl Heuristic<P::State>,
        from_start: &impl Heuristic<P::State>,
    ) -> Report<P::State> {
        self.informed(problem, start, goals, (to_goal, from_start), |monitor, space| {
            mm::search(monitor, space, None)
        })
    }

    /// NBS, which expands at most twice as many states as it must. The heuristics are as for [`mm`](Self::mm).
    pub fn nbs<P: Predecessors>(
        &self,
        problem: &P,
        start: P::State,
        goals: impl IntoIterator<Item = P::State>,
        to_goal: &impl Heuristic<P::State>,
        from_start: &impl Heuristic<P::State>,
    ) -> Report<P::State> {
        self.informed(problem, start, goals, (to_goal, from_start), nbs::search)
    }

    fn informed<P: Predecessors>(
        &self,
        problem: &P,
        start: P::State,
        goals: impl IntoIterator<Item = P::State>,
        heuristics: (&impl Heuristic<P::State>, &impl Heuristic<P::State>),
        algorithm: fn(&Monitor, &mut dyn StateSpace) -> Answer<StateId>,
    ) -> Report<P::State> {
        self.run(problem, start, LeastCost, |monitor, start| {
            on_registry(monitor, problem, (start, goals), heuristics, algorithm)
        })
    }
}

/// Runs an informed `algorithm` that works on numbered states.
fn on_registry<P: Predecessors>(
    monitor: &Monitor,
    problem: &P,
    (start, goals): (P::State, impl IntoIterator<Item = P::State>),
    (to_goal, from_start): (&impl Heuristic<P::State>, &impl Heuristic<P::State>),
    algorithm: fn(&Monitor, &mut dyn StateSpace) -> Answer<StateId>,
) -> Answer<P::State> {
    let (to_goal, to_start) =
        (FromHeuristic(to_goal, monitor.costs), FromHeuristic(from_start, monitor.costs));
    let (moves, evaluators) =
        (TwoWay(problem), [Some(evaluator(&to_goal)), Some(evaluator(&to_start))]);
    let mut registry = StateRegistry::new(monitor, &moves, &Nowhere, evaluators);
    registry.add_roots(Side::Backward, &mut goals.into_iter())?;
    registry.search(start, &|space| algorithm(monitor, space))
}
