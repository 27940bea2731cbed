//! The methods of [`Search`] that search from the start alone.

use super::builder::Search;
use std::hash::Hash;

use crate::algo::best_first::{Priority, Variant};
use crate::algo::dfs::GoalTest;
use crate::algo::exhaustion_check::ExhaustionCheck;
use crate::algo::idastar::Idastar;
use crate::algo::{beam, best_first, bfs, by_buckets, census, dfs, iddfs};
use crate::base::problem::{Consistent, Heuristic, Problem};
use crate::base::report::{Answer, Census, Report};
use crate::engine::Objective::{FewestMoves, LeastCost};
use crate::engine::{
    Estimator, FarEnd, FromHeuristic, Informed, Monitor, Moves, OneWay, StateId, StateRegistry,
    StateSpace, Target, Walker, evaluator,
};

/// The most states that IDA* and iterative deepening store to prove a goal unreachable.
pub(crate) const EXHAUSTION_CHECK_STATES: u64 = 1 << 20;

impl Search {
    /// Breadth-first search from `start`.
    ///
    /// A large search keeps no parent pointers. To read its path back it lists the neighbours of
    /// the path's states again or, if the [structure](Problem::structure) is directed, of up to
    /// every state. The counters leave this out.
    pub fn bfs<P: Problem>(
        &self,
        problem: &P,
        start: P::State,
        is_goal: impl Fn(&P::State) -> bool,
    ) -> Report<P::State> {
        self.run(problem, start, FewestMoves, |monitor, start| {
            bfs::serial(monitor, &OneWay(problem), start, &is_goal, None)
        })
    }

    /// [`bfs`](Self::bfs), with each wide level split over threads.
    pub fn parallel_bfs<P: Problem<State: Send + Sync> + Sync>(
        &self,
        problem: &P,
        start: P::State,
        is_goal: impl Fn(&P::State) -> bool + Sync,
    ) -> Report<P::State> {
        self.run(problem, start, FewestMoves, |monitor, start| {
            bfs::parallel(monitor, &OneWay(problem), start, &is_goal)
        })
    }

    /// Uniform-cost search, which is Dijkstra's algorithm. It finds a cheapest path.
    pub fn ucs<P: Problem>(
        &self,
        problem: &P,
        start: P::State,
        is_goal: impl Fn(&P::State) -> bool,
    ) -> Report<P::State> {
        self.run(problem, start, LeastCost, |monitor, start| {
            StateRegistry::new(monitor, &OneWay(problem), &is_goal, [None, None]).search(
                start,
                &|space| {
                    best_first::search(monitor, space, Priority::UniformCost, Variant::default())
                },
            )
        })
    }

    /// A*. The heuristic must never overestimate; it need not be consistent.
    pub fn astar<P: Problem>(
        &self,
        problem: &P,
        start: P::State,
        is_goal: impl Fn(&P::State) -> bool,
        heuristic: &impl Heuristic<P::State>,
    ) -> Report<P::State> {
        self.best_first(problem, start, &is_goal, heuristic, Priority::AStar)
    }

    /// A* that expands all the states of equal g and h together, over threads. That needs a consistent
    /// heuristic and few distinct costs, none of them 0. Otherwise [`astar`](Self::astar) takes over.
    pub fn parallel_astar<P: Problem<State: Send + Sync> + Sync>(
        &self,
        problem: &P,
        start: P::State,
        is_goal: impl Fn(&P::State) -> bool + Sync,
        heuristic: &Consistent<impl Heuristic<P::State> + Sync>,
    ) -> Report<P::State> {
        self.run(problem, start, LeastCost, |monitor, start| {
            let (moves, to_goal) = (OneWay(problem), FromHeuristic(&heuristic.0, monitor.costs));
            let serial = || {
                StateRegistry::new(monitor, &moves, &is_goal, [Some(evaluator(&to_goal)), None])
                    .search(start.clone(), &|space| {
                        best_first::search(monitor, space, Priority::AStar, Variant::default())
                    })
            };
            let far_end = FarEnd::Test(&is_goal);
            by_buckets::search(
                monitor,
                Informed { moves: &moves, start: start.clone(), to_goal: &to_goal, far_end },
                &serial,
            )
        })
    }

    /// IDA*, which stores little more than one path. The heuristic must never overestimate.
    ///
    /// It proves a goal unreachable only in spaces of up to about a million states, which a long
    /// search visits on the side. In a larger one, only a limit ends a search with no solution.
    pub fn idastar<P: Problem>(
        &self,
        problem: &P,
        start: P::State,
        is_goal: impl Fn(&P::State) -> bool,
        heuristic: &impl Heuristic<P::State>,
    ) -> Report<P::State> {
        self.run(problem, start, LeastCost, |monitor, start| {
            let (moves, estimator) = (OneWay(problem), FromHeuristic(heuristic, monitor.costs));
            let idastar = textbook_idastar(monitor, &moves, start.clone(), &is_goal, &estimator);
            match monitor.costs.is_unit {
                true => idastar.serial(&Walker::new(problem, &estimator, &is_goal, start)),
                false => {
                    idastar.serial_with_costs(&moves, start, &is_goal, &|| evaluator(&estimator))
                }
            }
        })
    }

    /// [`idastar`](Self::idastar), with each long pass split over threads.
    pub fn parallel_idastar<P: Problem<State: Send + Sync> + Sync>(
        &self,
        problem: &P,
        start: P::State,
        is_goal: impl Fn(&P::State) -> bool + Sync,
        heuristic: &(impl Heuristic<P::State, Memo: Send> + Sync),
    ) -> Report<P::State> {
        self.run(problem, start, LeastCost, |monitor, start| {
            let (moves, estimator) = (OneWay(problem), FromHeuristic(heuristic, monitor.costs));
            let idastar = textbook_idastar(monitor, &moves, start.clone(), &is_goal, &estimator);
            match monitor.costs.is_unit {
                true => idastar.parallel(&Walker::new(problem, &estimator, &is_goal, start)),
                false => idastar.parallel_with_costs(
                    &moves,
                    start,
                    &is_goal,
                    &|| evaluator(&estimator),
                    false,
                ),
            }
        })
    }

    /// Depth-first search, which visits no state twice. Its path may be only feasible.
    pub fn dfs<P: Problem>(
        &self,
        problem: &P,
        start: P::State,
        is_goal: impl Fn(&P::State) -> bool,
    ) -> Report<P::State> {
        self.run(problem, start, FewestMoves, |monitor, start| {
            StateRegistry::new(monitor, &OneWay(problem), &is_goal, [None, None])
                .search(start, &|space| dfs::search(monitor, space, GoalTest::Expansion))
        })
    }

    /// Iterative deepening. It proves a goal unreachable only where [`idastar`](Self::idastar) does.
    pub fn iddfs<P: Problem>(
        &self,
        problem: &P,
        start: P::State,
        is_goal: impl Fn(&P::State) -> bool,
    ) -> Report<P::State> {
        let moves = &OneWay(problem);
        self.run(problem, start, FewestMoves, |monitor, start| {
            let check = ExhaustionCheck::new(
                monitor,
                moves,
                start.clone(),
                &is_goal,
                EXHAUSTION_CHECK_STATES,
            );
            iddfs::search(monitor, moves, start, &is_goal, check, None)
        })
    }

    /// Greedy best-first search. Its path may be only feasible. The heuristic must never
    /// overestimate, since the lower bound rests on it.
    pub fn greedy<P: Problem>(
        &self,
        problem: &P,
        start: P::State,
        is_goal: impl Fn(&P::State) -> bool,
        heuristic: &impl Heuristic<P::State>,
    ) -> Report<P::State> {
        self.best_first(problem, start, &is_goal, heuristic, Priority::Greedy)
    }

    /// [`astar`](Self::astar) with f = g + `weight` · h. Its path may be only feasible, and is at
    /// most `weight` times the shortest. A weight below 1, or NaN, counts as 1.
    pub fn weighted_astar<P: Problem>(
        &self,
        problem: &P,
        start: P::State,
        is_goal: impl Fn(&P::State) -> bool,
        heuristic: &impl Heuristic<P::State>,
        weight: f64,
    ) -> Report<P::State> {
        let weight = if weight > 1.0 { weight.min(f64::from(u32::MAX)) } else { 1.0 };
        self.best_first(problem, start, &is_goal, heuristic, Priority::Weighted(weight))
    }

    /// Beam search, which keeps the `width` best states of each level. Its path may be only
    /// feasible, and it may stop at a dead end. The heuristic must never overestimate.
    pub fn beam<P: Problem>(
        &self,
        problem: &P,
        start: P::State,
        is_goal: impl Fn(&P::State) -> bool,
        heuristic: &impl Heuristic<P::State>,
        width: usize,
    ) -> Report<P::State> {
        self.with_registry(problem, start, &is_goal, heuristic, &|monitor, space| {
            beam::search(monitor, space, width)
        })
    }

    /// Counts the states at each depth from `start`.
    pub fn census<P: Problem>(&self, problem: &P, start: P::State) -> Census<P::State> {
        Monitor::run_census(&self.limits, |monitor| {
            census::serial(monitor, &OneWay(problem), start)
        })
    }

    /// [`census`](Self::census), with each wide level split over threads.
    pub fn parallel_census<P: Problem<State: Send + Sync> + Sync>(
        &self,
        problem: &P,
        start: P::State,
    ) -> Census<P::State> {
        Monitor::run_census(&self.limits, |monitor| {
            census::parallel(monitor, &OneWay(problem), start)
        })
    }

    fn best_first<P: Problem>(
        &self,
        problem: &P,
        start: P::State,
        goal: &dyn Target<P::State>,
        heuristic: &impl Heuristic<P::State>,
        priority: Priority,
    ) -> Report<P::State> {
        self.with_registry(problem, start, goal, heuristic, &|monitor, space| {
            best_first::search(monitor, space, priority, Variant::default())
        })
    }

    /// Runs an informed `algorithm` that works on numbered states.
    fn with_registry<P: Problem>(
        &self,
        problem: &P,
        start: P::State,
        goal: &dyn Target<P::State>,
        heuristic: &impl Heuristic<P::State>,
        algorithm: &dyn Fn(&Monitor, &mut dyn StateSpace) -> Answer<StateId>,
    ) -> Report<P::State> {
        self.run(problem, start, LeastCost, |monitor, start| {
            let (moves, estimator) = (OneWay(problem), FromHeuristic(heuristic, monitor.costs));
            StateRegistry::new(monitor, &moves, goal, [Some(evaluator(&estimator)), None])
                .search(start, &|space| algorithm(monitor, space))
        })
    }
}

fn textbook_idastar<'a, S: Clone + Eq + Hash>(
    monitor: &'a Monitor<'a>,
    moves: &'a dyn Moves<S>,
    start: S,
    goal: &'a dyn Target<S>,
    estimator: &impl Estimator<S>,
) -> Idastar<'a, S> {
    let start_estimate = estimator.cost(&estimator.evaluate(&start));
    let exhaustion_check =
        ExhaustionCheck::new(monitor, moves, start, goal, EXHAUSTION_CHECK_STATES);
    Idastar { monitor, start_estimate, exhaustion_check, pruning: None, trace: None }
}
