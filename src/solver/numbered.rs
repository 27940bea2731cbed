//! Presents a problem as a graph whose states have integer IDs. Code that explores the graph itself, to
//! generate random starts or to check a heuristic, then need not know the type of its states.

use super::run::{Prepared, TypedInstance};
use super::state::StateRef;
use crate::base::cost::Cost;
use crate::engine::{StateId, StateRegistry, StateSpace};

pub(crate) trait NumberedStates {
    fn space(&mut self) -> &mut dyn StateSpace;

    fn state(&self, id: StateId) -> StateRef;

    /// The heuristic's estimate of the cost to the goal, computed from scratch. It is 0 if there is
    /// no heuristic.
    fn estimate(&self, id: StateId) -> Cost;
}

pub(super) struct Numbered<'a, 'p, P: TypedInstance> {
    pub prepared: &'a Prepared<'p, P>,
    pub registry: StateRegistry<'a, P::State>,
}

impl<P: TypedInstance> NumberedStates for Numbered<'_, '_, P> {
    fn space(&mut self) -> &mut dyn StateSpace {
        &mut self.registry
    }

    fn state(&self, id: StateId) -> StateRef {
        self.prepared.instance.erase(self.registry.state(id).clone())
    }

    fn estimate(&self, id: StateId) -> Cost {
        self.prepared
            .to_goal
            .as_ref()
            .map_or(0, |to_goal| to_goal.estimate(self.registry.state(id)))
    }
}
