//! [`Searchable`]: the trait for a problem that is ready to search, and its implementation. It runs a chosen
//! algorithm, finds every shortest path, and counts or lists the states at each depth.
//!
//! As a trait object it hides the type of the states, so the rest of the solver is compiled only once.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::custom_heuristic::{HeuristicFn, estimate_toward};
use super::numbered::{Numbered, NumberedStates};
use super::run::{Prepared, Run, TypedInstance, Watcher};
use super::shortest_paths::ShortestPaths;
use super::state::StateRef;
use super::strategy::Algorithm;
use super::tuning::{Setting, Tuning};
use crate::algo::direction_optimising::StepRule;
use crate::algo::{all_cheapest, all_shortest, census, must_expand};
use crate::base::amount::Amount;
use crate::base::cost::{Cost, CostModel};
use crate::base::problem::Structure;
use crate::base::report::{Census, Report, Side, Stop};
use crate::engine::{
    BfsLevels, Estimator, Expansion, Growth, Keep, Limits, Monitor, Nowhere, Objective, Promise,
    Reservation, StateRegistry, StateSpace, move_costs, run_search,
};

/// A callback that receives a BFS level: its depth, its number of states, and the states.
type VisitLevel<'a> = &'a mut dyn FnMut(
    usize,
    usize,
    &mut dyn Iterator<Item = StateRef>,
) -> Result<ControlFlow<()>, Stop>;

pub(crate) trait Searchable {
    /// About how much memory an erased state takes.
    fn erased_bytes(&self) -> usize;

    /// The heuristic's estimate at the start, if there is a heuristic.
    fn estimate(&self) -> Option<f64>;

    fn costs(&self) -> CostModel;

    fn starts_at_goal(&self) -> bool;

    /// Makes later searches use this custom `heuristic`.
    fn set_heuristic(&mut self, heuristic: &HeuristicFn, takes_target: bool);

    /// Runs `algorithm`. If there is a `watcher`, the search makes one expansion at a time, in the
    /// textbook's order. If the path shows that a custom heuristic breaks its promise, a sentence says how.
    fn search(
        &self,
        limits: &Limits,
        algorithm: Algorithm,
        tuning: Tuning,
        is_solvable: bool,
        watcher: Option<Watcher>,
    ) -> (Report<StateRef>, Option<String>);

    fn census(&self, limits: &Limits, algorithm: Algorithm) -> Census<StateRef>;

    /// See [`must_expand::count`]. There must be a heuristic toward each end.
    fn must_expand(&self, limits: &Limits) -> Result<Option<u64>, Stop>;

    /// A graph of numbered states that at first holds only the goals. They are the roots of its
    /// backward side.
    fn numbered_from_goals<'s>(
        &'s self,
        monitor: &'s Monitor,
    ) -> Result<Box<dyn NumberedStates + 's>, Stop>;

    /// Searches breadth first from the goals, until there are no more levels or `visit` breaks.
    fn levels_from_goals(&self, monitor: &Monitor, visit: VisitLevel) -> Result<(), Stop>;

    /// Finds every solution that costs `least_cost`, which must be the least. The heuristic, if there is one, must be consistent.
    fn cheapest_paths(&self, monitor: &Monitor, least_cost: Cost) -> Result<ShortestPaths, Stop>;

    /// Finds every solution of `length` moves, which must be the shortest length.
    fn shortest_paths(
        &self,
        monitor: &Monitor,
        length: usize,
        is_two_ended: bool,
    ) -> Result<ShortestPaths, Stop>;
}

impl<'a, P: TypedInstance + 'a> Searchable for Prepared<'a, P> {
    fn estimate(&self) -> Option<f64> {
        Some(self.costs.amount(self.to_goal.as_ref()?.estimate(&self.instance.start())))
    }

    fn costs(&self) -> CostModel {
        self.costs
    }

    fn starts_at_goal(&self) -> bool {
        self.instance.includes(&self.instance.start())
    }

    fn census(&self, limits: &Limits, algorithm: Algorithm) -> Census<StateRef> {
        let (moves, start) = (self, self.instance.start());
        let census = Monitor::run_census(limits, |monitor| match algorithm {
            Algorithm::Bfs => census::serial(monitor, moves, start),
            Algorithm::BottomUp => StepRule::bottom_up().census(monitor, moves, start),
            Algorithm::Hybrid => StepRule::hybrid().census(monitor, moves, start),
            _ => census::parallel(monitor, moves, start),
        });
        census.map(|state| self.instance.erase(state))
    }

    fn numbered_from_goals<'s>(
        &'s self,
        monitor: &'s Monitor,
    ) -> Result<Box<dyn NumberedStates + 's>, Stop> {
        let mut registry = StateRegistry::new(monitor, self, &*self.instance, [None, None]);
        registry.add_roots(Side::Backward, &mut self.instance.goals())?;
        Ok(Box::new(Numbered { prepared: self, registry }))
    }

    fn must_expand(&self, limits: &Limits) -> Result<Option<u64>, Stop> {
        let (monitor, count) = (&Monitor::with_costs(limits, self.costs), Cell::new(None));
        let (goal, tuning) = (&*self.instance, Tuning::default());
        let run = Run {
            prepared: self,
            monitor,
            moves: self,
            goal,
            tuning,
            trace: None,
            is_solvable: false,
            is_two_ended: true,
        };
        run.numbered(&|space| {
            count.set(must_expand::count(monitor, space)?);
            Ok(None)
        })?;
        Ok(count.get())
    }

    fn erased_bytes(&self) -> usize {
        self.instance.erased_bytes()
    }

    fn cheapest_paths(&self, monitor: &Monitor, least_cost: Cost) -> Result<ShortestPaths, Stop> {
        let (instance, memory) = (&*self.instance, Reservation::new(monitor, 0));
        let mut registry = StateRegistry::new(
            monitor,
            self,
            instance,
            [self.to_goal.as_ref().map(|to_goal| to_goal.evaluator()), None],
        );
        registry.add_roots(Side::Forward, &mut [instance.start()].into_iter())?;
        let tight = all_cheapest::search(&memory, &mut registry, least_cost)?;
        let erase = &|id| instance.erase(registry.state(id).clone());
        ShortestPaths::link_cheapest(
            &memory,
            &tight,
            registry.roots(Side::Forward)[0],
            erase,
            instance.erased_bytes(),
        )
    }

    fn levels_from_goals(&self, monitor: &Monitor, visit: VisitLevel) -> Result<(), Stop> {
        let mut levels = BfsLevels::new(
            monitor,
            self,
            Side::Backward,
            &mut self.instance.goals(),
            Keep::Frontier,
        )?;
        loop {
            let mut states =
                levels.level(levels.depth()).map(|state| self.instance.erase(state.clone()));
            let is_done = visit(levels.depth(), levels.width(), &mut states)?.is_break();
            drop(states);
            if is_done || matches!(levels.grow_parallel(self, &Nowhere)?, Growth::Exhausted) {
                return Ok(());
            }
        }
    }

    fn set_heuristic(&mut self, function: &HeuristicFn, takes_target: bool) {
        let (instance, costs) = (&self.instance, self.costs);
        let toward = |side, targets: Vec<P::State>| {
            let targets = targets.into_iter().map(|target| instance.erase(target)).collect();
            let (instance, function) = (Arc::clone(instance), Arc::clone(function));
            Arc::new(ErasedHeuristic { instance, function, side, targets, costs }) as _
        };
        self.to_goal = Some(toward(
            Side::Forward,
            if takes_target { instance.goals().collect() } else { Vec::new() },
        ));
        self.to_start = takes_target.then(|| toward(Side::Backward, vec![instance.start()]));
    }

    fn search(
        &self,
        limits: &Limits,
        algorithm: Algorithm,
        tuning: Tuning,
        is_solvable: bool,
        watcher: Option<Watcher>,
    ) -> (Report<StateRef>, Option<String>) {
        let instance = &*self.instance;
        let watch = watcher.map(|watcher| {
            move |expansion: Expansion<P::State>| {
                expansion.tell_as(watcher, &|state| instance.erase(state))
            }
        });
        let objective = if algorithm.takes(Setting::Costs) {
            Objective::LeastCost
        } else {
            Objective::FewestMoves
        };
        let report = run_search(limits, (self, self.costs), objective, |monitor| {
            let tables = Reservation::new(monitor, 0);
            tables.add_bytes(self.table_bytes)?;
            let trace = watch.as_ref().map(|watch| watch as _);
            let run = Run {
                prepared: self,
                monitor,
                moves: self,
                goal: instance,
                tuning,
                trace,
                is_solvable,
                is_two_ended: algorithm.is_two_ended(),
            };
            let path = if self.specialised.is_some() {
                run.specialised()
            } else {
                algorithm.search(&run)
            }?;
            let state_bytes = size_of::<P::State>() + instance.erased_bytes();
            monitor.check_room(path.as_ref().map_or(0, Vec::len) * state_bytes).map(|()| path)
        });
        let path = report
            .outcome
            .any_path()
            .filter(|_| limits.custom_heuristic == Some(Promise::Admissible));
        let overestimate = self.overestimate.clone().or_else(|| self.overestimate_along(path?));
        (report.map(|state| instance.erase(state)), overestimate)
    }

    fn shortest_paths(
        &self,
        monitor: &Monitor,
        length: usize,
        is_two_ended: bool,
    ) -> Result<ShortestPaths, Stop> {
        let (instance, memory) = (&*self.instance, Reservation::new(monitor, 0));
        let layers = if self.to_goal.is_some() {
            all_shortest::by_depth_first(&memory, &*self.walker(), length)?
        } else {
            let goals = is_two_ended.then(|| instance.goals());
            all_shortest::by_levels(&memory, self, instance.start(), goals, instance, length)?
        };
        ShortestPaths::link(&memory, instance, &layers)
    }
}

impl<P: TypedInstance> Prepared<'_, P> {
    /// Describes the last state of `path` whose estimate is more than the rest of the path costs, if there is one.
    fn overestimate_along(&self, path: &[P::State]) -> Option<String> {
        let (to_goal, mut left) = (self.to_goal.as_ref()?, 0);
        path.iter().zip(move_costs(self, self.costs, path)).rev().find_map(|(state, cost)| {
            left += cost;
            let [estimate, left] =
                [to_goal.estimate(state), left].map(|ticks| Amount::new(self.costs.amount(ticks)));
            left.is_below(estimate).then(|| {
                format!(
                    "the heuristic is not admissible: it estimates {estimate} for {}, \
                     from which this path costs {left}",
                    self.instance.erase(state.clone())
                )
            })
        })
    }
}

/// Adapts a custom heuristic, which takes erased states, to the instance's own type of state.
struct ErasedHeuristic<P> {
    instance: Arc<P>,
    function: HeuristicFn,
    side: Side,
    /// The far end of that side, if the function takes a target.
    targets: Vec<StateRef>,
    costs: CostModel,
}

impl<P: TypedInstance> Estimator<P::State> for ErasedHeuristic<P> {
    type Value = Cost;
    type Lookups = ();

    /// Returns 0 at the far end, whatever the custom function says, because the searches rely on that.
    fn evaluate(&self, state: &P::State) -> Cost {
        let (erased, instance) = (self.instance.erase(state.clone()), &self.instance);
        let is_symmetric = self.costs.is_unit && instance.structure() != Structure::Directed;
        let estimate = match self.side {
            // The backward side needs the cost from the start, which may not be the cost to it.
            Side::Backward if !is_symmetric => (self.function)(&*self.targets[0], Some(&*erased)),
            _ => estimate_toward(&self.function, &*erased, &self.targets),
        };
        let is_far_end = || {
            if self.side == Side::Forward {
                instance.includes(state)
            } else {
                *state == instance.start()
            }
        };
        if estimate > 0.0 && is_far_end() { 0 } else { self.costs.estimate_ticks(estimate) }
    }

    fn cost(&self, &value: &Cost) -> Cost {
        value
    }
}
