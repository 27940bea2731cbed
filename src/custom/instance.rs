//! Holds one start and its goal (a state or a goal test) in a problem that a user of the library has defined
//! as a [`Domain`]. It lists the moves from a state, tests for the goal, and wraps states so that the solver
//! can print and compare them without knowing their type.

use std::fmt;
use std::sync::Arc;

use super::domain::Domain;
use crate::base::cost::{Cost, CostModel};
use crate::base::problem::{Predecessors, Problem, Structure};
use crate::solver::{AnyState, StateRef};

/// Lists the predecessors of a state, with the costs of the moves from them.
type ListPredecessors<D> =
    fn(&D, &<D as Problem>::State, CostModel, &mut dyn FnMut(<D as Problem>::State, Cost));

pub(crate) struct CustomInstance<D: Domain> {
    pub(super) domain: Arc<D>,
    pub(super) start: D::State,
    pub(super) goal: CustomGoal<D::State>,
    pub(super) costs: CostModel,
    /// `None` if a search cannot go backward.
    pub(super) predecessors: Option<ListPredecessors<D>>,
}

#[derive(Clone)]
pub(crate) enum CustomGoal<S> {
    State(S),
    Test(Arc<dyn Fn(&S) -> bool + Send + Sync>),
}

/// A state together with its domain, which knows how to print it.
struct PrintableState<D: Domain> {
    domain: Arc<D>,
    state: D::State,
}

impl<D: Domain> PartialEq for PrintableState<D> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<D: Domain> fmt::Display for PrintableState<D> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.domain.write_state(&self.state))
    }
}

impl<D: Domain> CustomInstance<D> {
    /// If every move can be undone, the successors of a state serve as its predecessors.
    pub fn new(domain: D, start: D::State, goal: CustomGoal<D::State>) -> Self {
        let successors: ListPredecessors<D> =
            |domain, state, costs, visit| domain.successors_with_costs(state, costs, visit);
        let predecessors = (domain.structure() != Structure::Directed).then_some(successors);
        Self {
            costs: domain.cost_model(&start),
            domain: Arc::new(domain),
            start,
            goal,
            predecessors,
        }
    }

    pub fn with_predecessors(self) -> Self
    where
        D: Predecessors,
    {
        Self {
            predecessors: Some(|domain, state, costs, visit| {
                domain.predecessors_with_costs(state, costs, visit)
            }),
            ..self
        }
    }

    pub fn erased(&self, state: D::State) -> StateRef {
        Arc::new(PrintableState { domain: Arc::clone(&self.domain), state })
    }

    pub fn typed(state: &dyn AnyState) -> &D::State {
        &state.typed::<PrintableState<D>>().state
    }

    pub(super) fn matches_goal(&self, state: &D::State) -> bool {
        match &self.goal {
            CustomGoal::State(goal) => goal == state,
            CustomGoal::Test(is_goal) => is_goal(state),
        }
    }

    /// The successors of `state`, each with the cost of the move to it.
    pub(super) fn moves_from(&self, state: &D::State) -> Vec<(D::State, f64)> {
        let mut found = Vec::new();
        self.domain.successors_with_costs(state, self.costs, |next, cost| {
            found.push((next, self.costs.amount(cost)))
        });
        found
    }
}

impl<D: Domain> Clone for CustomInstance<D> {
    fn clone(&self) -> Self {
        Self {
            domain: Arc::clone(&self.domain),
            start: self.start.clone(),
            goal: self.goal.clone(),
            ..*self
        }
    }
}
