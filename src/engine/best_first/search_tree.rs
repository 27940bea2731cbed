//! The search tree of a best-first search such as A*: the parent and the cost g of the best known path to
//! each state that it has reached. A bidirectional search has one tree for each direction.
//!
//! A reached state is *open* while it waits to be expanded, and *closed* afterward. A closed state is
//! opened again if a cheaper path to it is found.

use std::collections::HashSet;

use super::open_list::OpenList;
use super::state_id::StateId;
use super::state_space::{Edge, StateSpace};
use super::tree_arrays::{Node, TreeArrays, TreePool, UNREACHED};
use crate::base::cost::{Cost, plus};
use crate::base::report::{Side, Stop};
use crate::engine::limits::counters::Counters;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::trace::{Expansion, OpenNode};
use std::sync::Arc;

pub(crate) struct SearchTree<'a> {
    side: Side,
    memory: Reservation<'a>,
    arrays: TreeArrays,
    has_costs: bool,
    is_traced: bool,
    /// Where the arrays came from, if the states are numbered in advance.
    pool: Option<Arc<TreePool>>,
    reached_count: usize,
    open_count: usize,
}

impl<'a> SearchTree<'a> {
    pub fn new(monitor: &'a Monitor<'a>, side: Side, space: &dyn StateSpace) -> Result<Self, Stop> {
        let mut tree = Self::with_pool(monitor, side, space.tree_pool())?;
        tree.is_traced = space.is_traced();
        Ok(tree)
    }

    fn with_pool(
        monitor: &'a Monitor<'a>,
        side: Side,
        pool: Option<Arc<TreePool>>,
    ) -> Result<Self, Stop> {
        let (memory, has_costs) = (Reservation::new(monitor, 0), !monitor.costs.is_unit);
        let arrays = pool
            .as_ref()
            .map(|pool| pool.take(&memory, has_costs))
            .transpose()?
            .unwrap_or_default();
        Ok(Self {
            side,
            memory,
            arrays,
            has_costs,
            is_traced: false,
            pool,
            reached_count: 0,
            open_count: 0,
        })
    }

    #[inline]
    pub fn has_reached(&self, state: StateId) -> bool {
        self.arrays.nodes.get(state).is_some_and(|node| node.depth() != UNREACHED.depth())
    }

    /// The moves on the best known path to a reached state.
    #[inline]
    pub fn depth(&self, state: StateId) -> usize {
        self.arrays.nodes[state].depth()
    }

    /// The cost of that path: g.
    #[inline]
    pub fn cost(&self, state: StateId) -> Cost {
        if self.has_costs { self.arrays.costs[state] } else { self.depth(state) as Cost }
    }

    pub fn reached_count(&self) -> usize {
        self.reached_count
    }

    pub fn open_count(&self) -> usize {
        self.open_count
    }

    /// Opens `state` with the empty path, and says whether it is new.
    pub fn add_root(&mut self, state: StateId) -> Result<bool, Stop> {
        self.offer(state, state, 0, 0)
    }

    /// Lists and counts the moves from `state`. It may leave out those that [`relax_all`](Self::relax_all)
    /// would refuse.
    #[inline(always)]
    pub fn expand<'b>(
        &self,
        space: &mut dyn StateSpace,
        state: StateId,
        buffer: &'b mut Vec<Edge>,
        counters: &mut Counters,
    ) -> Result<&'b mut [Edge], Stop> {
        let known = if self.pool.is_some() { self.arrays.costs.head() } else { &[] };
        let (edges, generated) = space.expand_if_cheaper(self.side, state, known, buffer)?;
        counters.generated += generated as u64;
        Ok(edges)
    }

    /// Offers the path through `parent` and then along `edge`. If no path to its end is known that is
    /// as cheap, it records this one, opens that state, and returns true.
    #[inline(always)]
    pub fn relax(&mut self, parent: StateId, edge: Edge) -> Result<bool, Stop> {
        self.offer(edge.to, parent, self.depth(parent) + 1, plus(self.cost(parent), edge.cost))
    }

    /// Relaxes `edges` that [`expand`](Self::expand) has just listed. Returns the states that it opened,
    /// each as an edge from the root, whose cost is the state's g.
    #[inline(always)]
    pub fn relax_all<'b>(
        &mut self,
        parent: StateId,
        edges: &'b mut [Edge],
    ) -> Result<&'b [Edge], Stop> {
        let opened = match self.pool.is_some() && self.has_costs {
            true => self.relax_numbered(parent, edges),
            false => self.relax_any(parent, edges)?,
        };
        Ok(&edges[..opened])
    }

    #[inline(never)]
    fn relax_any(&mut self, parent: StateId, edges: &mut [Edge]) -> Result<usize, Stop> {
        let (depth, so_far, mut opened) = (self.depth(parent) + 1, self.cost(parent), 0);
        for index in 0..edges.len() {
            let Edge { to, cost } = edges[index];
            let cost = plus(so_far, cost);
            if self.offer(to, parent, depth, cost)? {
                edges[opened] = Edge { to, cost };
                opened += 1;
            }
        }
        Ok(opened)
    }

    /// The quick case, in which the arrays are flat and every one of the `edges` is an improvement.
    #[inline(always)]
    fn relax_numbered(&mut self, parent: StateId, edges: &mut [Edge]) -> usize {
        let TreeArrays { nodes, costs, reached } = &mut self.arrays;
        let (nodes, costs) = (nodes.head_mut(), costs.head_mut());
        let node = Node { parent, depth_and_flag: 2 * nodes[parent.index()].depth() as u32 + 3 };
        let so_far = costs[parent.index()];
        for Edge { to, cost } in edges.iter_mut() {
            *cost = plus(so_far, *cost);
            if std::mem::replace(&mut costs[to.index()], *cost) == Cost::MAX {
                reached.push(*to);
                self.open_count += 1;
            } else {
                self.open_count += usize::from(!nodes[to.index()].is_open());
            }
            nodes[to.index()] = node;
        }
        self.reached_count = reached.len();
        edges.len()
    }

    #[inline(always)]
    fn offer(
        &mut self,
        state: StateId,
        parent: StateId,
        depth: usize,
        cost: Cost,
    ) -> Result<bool, Stop> {
        let TreeArrays { nodes, costs, .. } = &mut self.arrays;
        while nodes.len() <= state.index() {
            nodes.push(&self.memory, UNREACHED)?;
            if self.has_costs {
                costs.push(&self.memory, Cost::MAX)?;
            }
        }
        match self.has_costs {
            true if cost < costs[state] => costs[state] = cost,
            false if depth < nodes[state].depth() => {}
            _ => return Ok(false),
        }
        let old = std::mem::replace(
            &mut self.arrays.nodes[state],
            Node { parent, depth_and_flag: 2 * depth as u32 + 1 },
        );
        let is_new = old.depth() == UNREACHED.depth();
        if is_new && self.pool.is_some() {
            self.arrays.reached.push(state);
        }
        self.reached_count += usize::from(is_new);
        self.open_count += usize::from(!old.is_open());
        Ok(true)
    }

    /// Closes `state`, and says whether it was open. An open list keeps the old entry of a state
    /// that was queued again by a cheaper path, and this is how that entry is recognised.
    #[inline]
    pub fn close(&mut self, state: StateId) -> bool {
        let was_open = self.arrays.nodes[state].is_open();
        self.arrays.nodes[state].depth_and_flag &= !1;
        self.open_count -= usize::from(was_open);
        was_open
    }

    /// The best open state in `open`, with its priority. It drops the closed ones before it.
    pub fn best_in(&self, open: &mut OpenList) -> Result<Option<(u64, StateId)>, Stop> {
        while open.peek()?.is_some_and(|(_, state)| !self.arrays.nodes[state].is_open()) {
            open.pop()?;
        }
        open.peek()
    }

    /// Takes the best open state from `open` and closes it. Returns it with its priority.
    #[inline(always)]
    pub fn close_best(
        &mut self,
        open: &mut OpenList,
        space: &dyn StateSpace,
    ) -> Result<Option<(u64, StateId)>, Stop> {
        loop {
            // Old entries are dropped in bulk where that needs no slow read from memory.
            let nodes = self.arrays.nodes.head();
            let best = open
                .pop_wanted(|state| nodes.get(state.index()).is_none_or(|node| node.is_open()))?;
            self.prefetch(open, space);
            if best.is_none_or(|(_, state)| self.close(state)) {
                return Ok(best);
            }
        }
    }

    /// Starts to load what the next few expansions will read, so that their cache misses overlap. An
    /// expansion reads its own state, and usually meets its parent again.
    #[inline]
    fn prefetch(&self, open: &OpenList, space: &dyn StateSpace) {
        if !self.has_costs || self.pool.is_some() {
            return;
        }
        let costs = &self.arrays.costs;
        if let Some(state) = open.upcoming(3) {
            self.arrays.nodes.prefetch(state);
            costs.prefetch(state);
            space.prefetch(state);
        }
        if let Some(state) = open.upcoming(1) {
            let parent = self.arrays.nodes[state].parent;
            costs.prefetch(parent);
            space.prefetch(parent);
        }
    }

    /// Updates the counters of a search from one end, after `state` was opened.
    #[inline]
    pub fn count_opened(&self, state: StateId, counters: &mut Counters) {
        counters.see_stored(self.reached_count);
        counters.see_frontier(self.open_count, self.depth(state));
    }

    pub fn open_states(&self) -> impl Iterator<Item = StateId> {
        let numbered =
            (0..if self.pool.is_some() { 0 } else { self.arrays.nodes.len() as u32 }).map(StateId);
        numbered
            .chain(self.arrays.reached.iter().copied())
            .filter(|&state| self.arrays.nodes[state].is_open())
    }

    /// The states from a root to `state`.
    pub fn path_to(&self, state: StateId) -> Vec<StateId> {
        let mut path: Vec<_> =
            std::iter::successors(Some(state), |&state| self.parent(state)).collect();
        path.reverse();
        path
    }

    fn parent(&self, state: StateId) -> Option<StateId> {
        Some(self.arrays.nodes[state].parent).filter(|&parent| parent != state)
    }

    /// Reports that `state`, which was just closed, is being expanded, if the search is traced.
    /// `queue` lists the open list in order, and `rank` gives the h and f of a state, in ticks.
    #[inline(always)]
    pub fn trace(
        &self,
        space: &dyn StateSpace,
        state: StateId,
        queue: &dyn Fn() -> Vec<StateId>,
        rank: &dyn Fn(StateId) -> Option<(Cost, f64)>,
    ) {
        if self.is_traced {
            self.report(space, state, queue, rank);
        }
    }

    #[cold]
    fn report(
        &self,
        space: &dyn StateSpace,
        state: StateId,
        queue: &dyn Fn() -> Vec<StateId>,
        rank: &dyn Fn(StateId) -> Option<(Cost, f64)>,
    ) {
        let costs = self.memory.monitor.costs;
        let node = |state| OpenNode {
            state,
            parent: self.parent(state),
            moves: self.depth(state),
            g: costs.amount(self.cost(state)),
            estimate: rank(state).map(|(h, f)| (costs.amount(h), f / costs.one() as f64)),
        };
        let others = &|| {
            let mut listed = HashSet::new();
            let is_current =
                |&state: &StateId| self.arrays.nodes[state].is_open() && listed.insert(state);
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

impl Drop for SearchTree<'_> {
    fn drop(&mut self) {
        if let Some(pool) = &self.pool {
            pool.give_back(std::mem::take(&mut self.arrays), self.has_costs);
        }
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
            (SearchTree::with_pool(&monitor, Side::Forward, None).unwrap(), [0, 1, 2].map(StateId));
        assert!(
            tree.add_root(root)?
                && tree.relax(root, Edge { to: middle, cost: 1 })?
                && tree.relax(middle, Edge { to: end, cost: 1 })?
        );
        assert!(tree.close(end) && !tree.close(end));
        assert!(!tree.relax(middle, Edge { to: end, cost: 1 })?);
        assert!(tree.relax(root, Edge { to: end, cost: 1 })?);
        assert_eq!(
            (tree.path_to(end), tree.reached_count(), tree.open_count()),
            (vec![root, end], 3, 3)
        );
        Ok(())
    }
}
