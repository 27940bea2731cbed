//! The search tree of one side: the best known path to each state that it has reached.
//!
//! A reached state is *open* while it waits to be expanded, and *closed* afterward. A closed state is
//! opened again if a shorter path to it is found.

use std::collections::HashSet;

use super::chunked_vec::ChunkedVec;
use super::state_space::{StateId, StateSpace};
use crate::base::report::{Side, Stop};
use crate::engine::estimator::Cost;
use crate::engine::limits::counters::Counters;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::trace::{Expansion, OpenNode};

#[derive(Clone, Copy)]
struct Node {
    /// A root is its own parent.
    parent: StateId,
    /// Twice the number of moves, plus 1 if the state is open.
    depth_and_flag: u32,
}

const UNREACHED: Node = Node { parent: StateId(0), depth_and_flag: u32::MAX - 1 };

impl Node {
    fn depth(self) -> usize {
        self.depth_and_flag as usize / 2
    }

    fn is_open(self) -> bool {
        self.depth_and_flag % 2 == 1
    }
}

pub(crate) struct SearchTree<'a> {
    side: Side,
    memory: Reservation<'a>,
    nodes: ChunkedVec<Node>,
    reached_count: usize,
    open_count: usize,
}

impl<'a> SearchTree<'a> {
    pub fn new(monitor: &'a Monitor<'a>, side: Side) -> Self {
        let memory = Reservation::new(monitor, 0);
        Self { side, memory, nodes: ChunkedVec::new(), reached_count: 0, open_count: 0 }
    }

    #[inline]
    pub fn has_reached(&self, state: StateId) -> bool {
        self.nodes.get(state).is_some_and(|node| node.depth() != UNREACHED.depth())
    }

    /// The moves on the best known path to a reached state.
    #[inline]
    pub fn depth(&self, state: StateId) -> usize {
        self.nodes[state].depth()
    }

    /// The cost of that path: g.
    #[inline]
    pub fn cost(&self, state: StateId) -> Cost {
        self.depth(state) as Cost
    }

    pub fn reached_count(&self) -> usize {
        self.reached_count
    }

    pub fn open_count(&self) -> usize {
        self.open_count
    }

    /// Offers the path to `state` through `parent`, or the empty path if it is a root. If no path as
    /// short is known, it records this one, opens the state, and returns true.
    #[inline]
    pub fn relax(&mut self, state: StateId, parent: Option<StateId>) -> Result<bool, Stop> {
        while self.nodes.len() <= state.index() {
            self.nodes.push(&self.memory, UNREACHED)?;
        }
        let (depth, old) = (parent.map_or(0, |parent| self.depth(parent) + 1), self.nodes[state]);
        if depth >= old.depth() {
            return Ok(false);
        }
        self.nodes[state] =
            Node { parent: parent.unwrap_or(state), depth_and_flag: 2 * depth as u32 + 1 };
        self.reached_count += usize::from(old.depth() == UNREACHED.depth());
        self.open_count += usize::from(!old.is_open());
        Ok(true)
    }

    /// Closes `state`, and says whether it was open. An open list keeps the old entry of a state
    /// that was queued again by a shorter path, and this is how that entry is recognised.
    #[inline]
    pub fn close(&mut self, state: StateId) -> bool {
        let was_open = self.nodes[state].is_open();
        self.nodes[state].depth_and_flag &= !1;
        self.open_count -= usize::from(was_open);
        was_open
    }

    /// Updates the counters of a search from one end, after `state` was opened.
    #[inline]
    pub fn count_opened(&self, state: StateId, counters: &mut Counters) {
        counters.see_stored(self.reached_count);
        counters.see_frontier(self.open_count, self.depth(state));
    }

    pub fn open_states(&self) -> impl Iterator<Item = StateId> {
        (0..self.nodes.len() as u32).map(StateId).filter(|&state| self.nodes[state].is_open())
    }

    /// The states from a root to `state`.
    pub fn path_to(&self, state: StateId) -> Vec<StateId> {
        let mut path: Vec<_> =
            std::iter::successors(Some(state), |&state| self.parent(state)).collect();
        path.reverse();
        path
    }

    fn parent(&self, state: StateId) -> Option<StateId> {
        Some(self.nodes[state].parent).filter(|&parent| parent != state)
    }

    /// Reports that `state`, which was just closed, is being expanded, if the search is traced.
    /// `queue` lists the open list in order, and `rank` gives the h and f of a state.
    pub fn trace(
        &self,
        space: &dyn StateSpace,
        state: StateId,
        queue: &dyn Fn() -> Vec<StateId>,
        rank: &dyn Fn(StateId) -> Option<(Cost, f64)>,
    ) {
        if !space.is_traced() {
            return;
        }
        let node = |state| OpenNode {
            state,
            parent: self.parent(state),
            moves: self.depth(state),
            estimate: rank(state),
        };
        let others = &|| {
            let mut listed = HashSet::new();
            let is_current = |&state: &StateId| self.nodes[state].is_open() && listed.insert(state);
            queue().into_iter().filter(is_current).map(node).collect()
        };
        space.trace(Expansion {
            side: self.side,
            node: node(state),
            frontier: self.open_count + 1,
            others,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::limits::search_limits::Limits;

    #[test]
    fn a_shorter_path_reopens_a_closed_state_and_a_longer_one_does_not() -> Result<(), Stop> {
        let limits = Limits::default();
        let monitor = Monitor::new(&limits);
        let (mut tree, [root, middle, end]) =
            (SearchTree::new(&monitor, Side::Forward), [0, 1, 2].map(StateId));
        assert!(
            tree.relax(root, None)?
                && tree.relax(middle, Some(root))?
                && tree.relax(end, Some(middle))?
        );
        assert!(tree.close(end) && !tree.close(end));
        assert!(!tree.relax(end, Some(middle))?);
        assert!(tree.relax(end, Some(root))?);
        assert_eq!(
            (tree.path_to(end), tree.reached_count(), tree.open_count()),
            (vec![root, end], 3, 3)
        );
        Ok(())
    }
}
