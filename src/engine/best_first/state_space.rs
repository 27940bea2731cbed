//! The trait through which best-first algorithms such as A* see a problem: a graph whose states are integer
//! IDs. It gives the start, the goal test, the moves from a state with their costs, and the heuristic.

use super::state_id::StateId;
use super::tree_arrays::TreePool;
use crate::base::cost::Cost;
use crate::base::problem::Structure;
use crate::base::report::{Side, Stop};
use crate::engine::trace::Expansion;
use std::sync::Arc;

/// A move to a neighbouring state.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub to: StateId,
    pub cost: Cost,
}

pub(crate) trait StateSpace {
    fn structure(&self) -> Structure;

    /// Where a side begins: the start or, going backward, the goals.
    fn roots(&self, side: Side) -> &[StateId];

    fn is_goal(&self, state: StateId) -> bool;

    /// Fills `found` with the moves to the successors of `state` or, going backward, to its predecessors.
    fn expand(&mut self, side: Side, state: StateId, found: &mut Vec<Edge>) -> Result<(), Stop>;

    /// Like [`expand`](Self::expand), but it may leave out a move that reaches its end at no less than
    /// that state's `known` cost. Returns the moves that are left, and the number of all the moves.
    fn expand_if_cheaper<'a>(
        &mut self,
        side: Side,
        state: StateId,
        _known: &[Cost],
        buffer: &'a mut Vec<Edge>,
    ) -> Result<(&'a mut [Edge], usize), Stop> {
        self.expand(side, state, buffer)?;
        let moves = buffer.len();
        Ok((buffer, moves))
    }

    /// The heuristic's estimate of the cost from `state` to where `side` is heading: to the goal for
    /// the forward side, and to the start for the backward one. It is 0 if there is no heuristic.
    fn estimate(&self, side: Side, state: StateId) -> Cost;

    /// The arrays that search trees may reuse, if all the states are numbered in advance.
    fn tree_pool(&self) -> Option<Arc<TreePool>> {
        None
    }

    /// A hint that `state` will soon be read.
    fn prefetch(&self, _state: StateId) {}

    /// Frees the states first seen since the last call, except for `kept`, whose numbers it updates.
    /// A space that stores no states has nothing to do.
    fn keep_only(&mut self, _kept: &mut [StateId]) -> Result<(), Stop> {
        Ok(())
    }

    fn is_traced(&self) -> bool {
        false
    }

    /// Reports an expansion, if the search is traced.
    fn trace(&self, _expansion: Expansion<StateId>) {}
}
