//! Gathers the inputs of one search, and passes them to an algorithm. They are the problem with its start and
//! goal ([`TypedInstance`]), its heuristics and its rules for skipping redundant moves ([`Prepared`]), and
//! the settings and the monitor that enforces the limits ([`Run`]).

use crate::algo::by_buckets;
use crate::algo::idastar::Idastar;
use crate::engine::{
    AnyEstimator, DenseMoves, Ends, Expansion, Monitor, MovePruning, Moves, PruningState, StateId,
    StateRegistry, StateSpace, Target, Trace, TreeWalker, TwoWay,
};
use crate::engine::{Child, FarEnd, Informed, MoveSet};
use std::sync::Arc;

use super::state::StateRef;
use super::tuning::Tuning;
use crate::algo::exhaustion_check::ExhaustionCheck;
use crate::base::cost::{Cost, CostModel};
use crate::base::problem::{Predecessors, Structure};
use crate::base::report::{Answer, Side};

/// A callback that is called for each expansion of a traced search.
pub(crate) type Watcher<'a> = &'a (dyn Fn(Expansion<StateRef>) + Sync);

/// A problem with a start and a goal, whose states have a compact type of their own.
///
/// `goals` is called only if the job has no [backward obstacle](super::Job::backward_obstacle).
pub(crate) trait TypedInstance:
    Predecessors<State: Send + Sync> + Target<Self::State> + Send + Sync
{
    fn start(&self) -> Self::State;

    fn goals(&self) -> Box<dyn Iterator<Item = Self::State> + '_>;

    /// If this is false, [`Predecessors::predecessors`] is never called.
    fn has_predecessors(&self) -> bool {
        true
    }

    /// The most states that the exhaustion check may store. That check is a BFS which runs
    /// alongside iterative deepening, to prove that there is no solution.
    fn exhaustion_check_states(&self) -> u64 {
        u64::MAX
    }

    /// Converts `state` to the type-erased form that paths and traces hold.
    fn erase(&self, state: Self::State) -> StateRef;

    /// About how much memory an erased state takes.
    fn erased_bytes(&self) -> usize;
}

type SharedEstimator<'a, P> = Arc<dyn AnyEstimator<P> + 'a>;
type SpecialisedSearch<'a, S> = Box<dyn Fn(&Monitor) -> Answer<S> + Sync + 'a>;

/// An instance, with the heuristics and move pruning that one stage needs.
pub(crate) struct Prepared<'a, P: TypedInstance> {
    pub instance: Arc<P>,
    pub costs: CostModel,
    pub to_goal: Option<SharedEstimator<'a, P>>,
    /// The heuristic toward the start, which only a bidirectional informed search needs.
    pub to_start: Option<SharedEstimator<'a, P>>,
    /// The memory of the heuristic's tables, unless the solver keeps those and counts them itself.
    pub table_bytes: usize,
    /// A sentence that says where the heuristic overestimates, if it is known to.
    pub overestimate: Option<String>,
    /// The move pruning for IDA*, with its state at the start.
    pub pruning: Option<(Arc<MovePruning>, PruningState)>,
    /// The arrays to search in, if the states are numbered in advance. A traced search has none.
    pub dense: Option<&'a dyn DenseMoves<P::State>>,
    /// The search to run, if the domain implements the stage itself.
    pub specialised: Option<SpecialisedSearch<'a, P::State>>,
}

impl<P: TypedInstance> Prepared<'_, P> {
    pub fn new(instance: P) -> Self {
        Self {
            costs: instance.cost_model(&instance.start()),
            instance: Arc::new(instance),
            to_goal: None,
            to_start: None,
            table_bytes: 0,
            overestimate: None,
            pruning: None,
            dense: None,
            specialised: None,
        }
    }

    pub(super) fn walker(&self) -> Box<dyn TreeWalker<P::State> + Sync + '_> {
        let to_goal = self.to_goal.as_ref().expect("an informed stage has a heuristic");
        to_goal.walker(&self.instance, &*self.instance, self.instance.start())
    }
}

impl<P: TypedInstance> Moves<P::State> for Prepared<'_, P> {
    fn structure(&self) -> Structure {
        self.instance.structure()
    }

    fn heap_bytes_per_state(&self) -> usize {
        self.instance.heap_bytes_per_state()
    }

    fn has_predecessors(&self) -> bool {
        self.instance.has_predecessors()
    }

    fn dense(&self) -> Option<&dyn DenseMoves<P::State>> {
        self.dense
    }

    fn inverse_moves(&self) -> Vec<usize> {
        self.instance.inverse_moves()
    }

    fn make_move(
        &self,
        number: usize,
        states: &[P::State],
        used: &[MoveSet],
        room: &mut Vec<P::State>,
    ) -> (usize, usize) {
        TwoWay(&*self.instance).make_move(number, states, used, room)
    }

    fn add_children(
        &self,
        number: usize,
        states: &[P::State],
        used: &[MoveSet],
        children: &mut Vec<Child<P::State>>,
    ) -> usize {
        TwoWay(&*self.instance).add_children(number, states, used, children)
    }

    fn neighbours(&self, direction: Side, states: &[P::State], found: &mut Vec<P::State>) {
        TwoWay(&*self.instance).neighbours(direction, states, found);
    }

    fn neighbours_with_costs(
        &self,
        direction: Side,
        state: &P::State,
        costs: CostModel,
        found: &mut Vec<(P::State, Cost)>,
    ) {
        TwoWay(&*self.instance).neighbours_with_costs(direction, state, costs, found);
    }
}

/// The arguments of one search. Each row of the table in `strategy.rs` passes on those that its
/// algorithm needs.
pub(super) struct Run<'a, 'p, P: TypedInstance> {
    pub prepared: &'a Prepared<'p, P>,
    pub monitor: &'a Monitor<'a>,
    pub moves: &'a (dyn Moves<P::State> + Sync),
    pub goal: &'a P,
    pub tuning: Tuning,
    pub trace: Trace<'a, P::State>,
    /// Whether it is already proved that there is a solution.
    pub is_solvable: bool,
    pub is_two_ended: bool,
}

impl<P: TypedInstance> Run<'_, '_, P> {
    pub fn start(&self) -> P::State {
        self.prepared.instance.start()
    }

    pub fn goals(&self) -> Box<dyn Iterator<Item = P::State> + '_> {
        self.prepared.instance.goals()
    }

    pub fn idastar(&self) -> Answer<P::State> {
        let (monitor, to_goal) = (
            self.monitor,
            self.prepared.to_goal.as_ref().expect("an informed stage has a heuristic"),
        );
        let idastar = Idastar {
            monitor,
            start_estimate: to_goal.estimate(&self.start()),
            exhaustion_check: self.exhaustion_check(),
            pruning: self.prepared.pruning.as_ref().map(|(pruning, state)| (&**pruning, *state)),
            trace: self.trace,
        };
        match monitor.costs.is_unit && !monitor.must_count_moves() {
            true => idastar.parallel(&*self.prepared.walker()),
            false => idastar.parallel_with_costs(
                self.moves,
                self.start(),
                self.goal,
                &|| to_goal.evaluator(),
                self.tuning.is_traced,
            ),
        }
    }

    pub fn exhaustion_check(&self) -> ExhaustionCheck<'_, P::State> {
        let most =
            if self.is_solvable { 0 } else { self.prepared.instance.exhaustion_check_states() };
        ExhaustionCheck::new(self.monitor, self.moves, self.start(), self.goal, most)
    }

    /// Runs an algorithm that works on numbered states.
    pub fn numbered(
        &self,
        algorithm: &dyn Fn(&mut dyn StateSpace) -> Answer<StateId>,
    ) -> Answer<P::State> {
        let Prepared { to_goal, to_start, .. } = self.prepared;
        if let Some(dense) = self.moves.dense() {
            let estimates = [to_goal, to_start]
                .map(|heuristic| heuristic.as_deref().map(|heuristic| heuristic as _));
            let ends = Ends { roots: [vec![self.start()], self.goals().collect()], estimates };
            return dense.search(self.monitor, ends, &mut |space| algorithm(space));
        }
        let to_start = to_start.as_ref().filter(|_| self.is_two_ended);
        let evaluators = [to_goal.as_ref(), to_start].map(|heuristic| Some(heuristic?.evaluator()));
        let mut registry = StateRegistry::new(self.monitor, self.moves, self.goal, evaluators);
        registry.trace = self.trace;
        if self.is_two_ended {
            registry.add_roots(Side::Backward, &mut self.goals())?;
        }
        registry.search(self.start(), algorithm)
    }

    /// Runs A* or BAE* a bucket at a time. A search that must go step by step is left to the `serial` form.
    pub fn by_buckets(&self, serial: &dyn Fn() -> Answer<P::State>) -> Answer<P::State> {
        let Some(to_goal) = self.prepared.to_goal.as_deref().filter(|_| self.trace.is_none())
        else {
            return serial();
        };
        let far_end = match self.prepared.to_start.as_deref().filter(|_| self.is_two_ended) {
            Some(to_start) => FarEnd::Goals(self.goals().collect(), to_start),
            None => FarEnd::Test(self.goal),
        };
        by_buckets::search(
            self.monitor,
            Informed { moves: self.moves, start: self.start(), to_goal, far_end },
            serial,
        )
    }

    pub fn specialised(&self) -> Answer<P::State> {
        self.prepared.specialised.as_ref().expect("the domain has offered this algorithm")(
            self.monitor,
        )
    }
}
