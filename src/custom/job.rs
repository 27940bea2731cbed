//! Implements the solver's traits for a problem that a user of the library has defined. It names and replays
//! the moves, chooses the default algorithms, and gives the searches the successors and the goal test. Unlike
//! a built-in puzzle, such a problem has no precomputed heuristic tables, and no rule that proves a goal
//! unreachable without a search.

use std::sync::Arc;

use super::domain::Domain;
use super::instance::{CustomGoal, CustomInstance};
use crate::algo::search::EXHAUSTION_CHECK_STATES;
use crate::base::cost::{Cost, CostModel};
use crate::base::error::Error;
use crate::base::problem::{Predecessors, Problem, Structure};
use crate::base::report::Stop;
use crate::engine::{Target, ZeroEstimator};
use crate::solver::{
    Algorithm, AnyInstance, AnyState, Dealing, HeuristicOffer, InstanceRef, Job, JobContext, Move,
    Notation, Played, Prepared, Searchable, Solver, Stage, StateRef, Style, TypedInstance,
    play_named_moves,
};

impl<D: Domain> AnyInstance for CustomInstance<D> {
    fn puzzle_name(&self) -> &str {
        self.domain.name()
    }

    fn start(&self) -> StateRef {
        self.erased(self.start.clone())
    }

    fn goal_text(&self) -> String {
        match &self.goal {
            CustomGoal::State(goal) => self.domain.write_state(goal),
            CustomGoal::Test(_) => "a state that passes the goal test".into(),
        }
    }

    fn is_goal(&self, state: &dyn AnyState) -> bool {
        self.matches_goal(Self::typed(state))
    }

    fn starting_at(&self, start: StateRef) -> InstanceRef {
        Arc::new(Self { start: Self::typed(&*start).clone(), ..self.clone() })
    }

    fn step(&self, from: &dyn AnyState, to: &dyn AnyState, _: Notation) -> Result<Move, Error> {
        let (before, after) = (Self::typed(from), Self::typed(to));
        let costs = self
            .moves_from(before)
            .into_iter()
            .filter(|(next, _)| next == after)
            .map(|(_, cost)| cost);
        let cost = costs
            .reduce(f64::min)
            .ok_or_else(|| Error::input(format!("no single move leads from {from} to {to}")))?;
        Ok(Move { name: self.domain.name_move(before, after), unambiguous_name: None, cost })
    }

    fn has_costs(&self) -> bool {
        !self.costs.is_unit
    }

    fn play(&self, answer: &str, _: Option<Notation>) -> (Style, Played) {
        play_named_moves(self.start(), answer, &|state| {
            let from = Self::typed(state);
            let named = |(to, cost)| (self.domain.name_move(from, &to), cost, self.erased(to));
            self.moves_from(from).into_iter().map(named).collect()
        })
    }

    fn job<'a>(&'a self, solver: &'a Solver) -> Result<Box<dyn Job + 'a>, Error> {
        Ok(Box::new(CustomJob { context: JobContext::new(solver), instance: self }))
    }
}

struct CustomJob<'a, D: Domain> {
    context: JobContext<'a>,
    instance: &'a CustomInstance<D>,
}

impl<D: Domain> Dealing for CustomJob<'_, D> {}

impl<D: Domain> Job for CustomJob<'_, D> {
    fn context(&self) -> JobContext<'_> {
        self.context
    }

    fn backward_obstacle(&self) -> Option<String> {
        match (&self.instance.goal, self.instance.predecessors) {
            (CustomGoal::Test(_), _) => {
                Some("it needs a goal that is a state, and not a test".into())
            }
            (_, None) => Some("it needs predecessors, or moves that can be undone".into()),
            _ => None,
        }
    }

    fn prepare(&self, stage: Stage) -> Result<Option<Box<dyn Searchable + '_>>, Stop> {
        let mut prepared = Prepared::new(SearchedInstance(self.instance));
        if !self.has_costs() {
            prepared.costs = CostModel::UNIT;
        }
        if stage.heuristic.is_some() {
            prepared.to_goal = Some(Arc::new(ZeroEstimator));
            prepared.to_start.clone_from(&prepared.to_goal);
        }
        Ok(Some(Box::new(prepared)))
    }

    fn has_costs(&self) -> bool {
        self.instance.has_costs() && !self.context.solver.counts_moves
    }

    fn heuristics(&self) -> Vec<HeuristicOffer> {
        vec![HeuristicOffer { name: self.default_heuristic(), obstacle: None }]
    }

    fn default_heuristic(&self) -> &'static str {
        "zero"
    }

    fn portfolio(&self) -> Vec<Stage> {
        vec![Stage::blind(match (self.has_costs(), self.backward_obstacle()) {
            (false, None) => Algorithm::Bidir,
            (false, Some(_)) => Algorithm::Bfs,
            (true, None) => Algorithm::BidirUcs,
            (true, Some(_)) => Algorithm::Ucs,
        })]
    }

    fn default_algorithm(&self) -> Algorithm {
        match self.context.solver.choice.heuristic {
            Some(_) => Algorithm::Astar,
            None if self.has_costs() => Algorithm::Ucs,
            None => Algorithm::Bfs,
        }
    }
}

/// The instance as the searches see it.
struct SearchedInstance<'a, D: Domain>(&'a CustomInstance<D>);

impl<D: Domain> Problem for SearchedInstance<'_, D> {
    type State = D::State;

    #[inline]
    fn successors(&self, state: &D::State, visit: impl FnMut(D::State)) {
        self.0.domain.successors(state, visit);
    }

    fn inverse_moves(&self) -> Vec<usize> {
        self.0.domain.inverse_moves()
    }

    #[inline(always)]
    fn numbered_move(&self, state: &D::State, number: usize) -> Option<D::State> {
        self.0.domain.numbered_move(state, number)
    }

    fn structure(&self) -> Structure {
        self.0.domain.structure()
    }

    fn cost_model(&self, _: &D::State) -> CostModel {
        self.0.costs
    }

    #[inline]
    fn successors_with_costs(
        &self,
        state: &D::State,
        costs: CostModel,
        visit: impl FnMut(D::State, Cost),
    ) {
        self.0.domain.successors_with_costs(state, costs, visit);
    }

    fn heap_bytes_per_state(&self) -> usize {
        self.0.domain.heap_bytes_per_state()
    }
}

impl<D: Domain> Predecessors for SearchedInstance<'_, D> {
    fn predecessors(&self, state: &D::State, mut visit: impl FnMut(D::State)) {
        self.predecessors_with_costs(state, CostModel::UNIT, |before, _| visit(before));
    }

    fn predecessors_with_costs(
        &self,
        state: &D::State,
        costs: CostModel,
        mut visit: impl FnMut(D::State, Cost),
    ) {
        if let Some(list) = self.0.predecessors {
            list(&self.0.domain, state, costs, &mut visit);
        }
    }
}

impl<D: Domain> Target<D::State> for SearchedInstance<'_, D> {
    fn find(&self, states: &[D::State]) -> Option<usize> {
        states.iter().position(|state| self.0.matches_goal(state))
    }
}

impl<D: Domain> TypedInstance for SearchedInstance<'_, D> {
    fn start(&self) -> D::State {
        self.0.start.clone()
    }

    fn goals(&self) -> Box<dyn Iterator<Item = D::State> + '_> {
        match &self.0.goal {
            CustomGoal::State(goal) => Box::new(std::iter::once(goal.clone())),
            CustomGoal::Test(_) => Box::new(std::iter::empty()),
        }
    }

    fn has_predecessors(&self) -> bool {
        self.0.predecessors.is_some()
    }

    /// A caller's space may be endless.
    fn exhaustion_check_states(&self) -> u64 {
        EXHAUSTION_CHECK_STATES
    }

    fn erase(&self, state: D::State) -> StateRef {
        self.0.erased(state)
    }

    fn erased_bytes(&self) -> usize {
        /// The reference counts, and the pointer to the domain.
        const OVERHEAD: usize = 24;
        size_of::<StateRef>() + size_of::<D::State>() + self.heap_bytes_per_state() + OVERHEAD
    }
}
