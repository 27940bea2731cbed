//! The two halves of a bidirectional best-first search: one from the start, and one from the goals.
//!
//! Each half is a search tree of its own. A state that is in both trees joins them into a solution,
//! and the best such *meeting* is kept. The first meeting need not be the best, so each algorithm
//! adds its own open lists, and its own rule for when no better meeting can remain.

use super::best_first;
use super::best_first::{Priority, Variant};
use super::bidir::join;
use crate::base::cost::Cost;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::{Contours, Counters, Edge, Monitor, SearchTree, StateId, StateSpace};

pub(super) struct HalfSearches<'a> {
    pub space: &'a mut dyn StateSpace,
    monitor: &'a Monitor<'a>,
    /// By side.
    trees: [SearchTree<'a>; 2],
    /// The cost of the best solution so far, and the state at which its halves meet.
    best: Option<(Cost, StateId)>,
    contours: Contours<'a>,
    counters: Counters<'a>,
}

impl<'a> HalfSearches<'a> {
    fn new(monitor: &'a Monitor<'a>, space: &'a mut dyn StateSpace) -> Result<Self, Stop> {
        let [forward, backward] = Side::BOTH.map(|side| SearchTree::new(monitor, side, space));
        Ok(Self {
            space,
            monitor,
            trees: [forward?, backward?],
            best: None,
            contours: Contours::new(monitor),
            counters: monitor.counters(),
        })
    }

    pub fn tree(&self, side: Side) -> &SearchTree<'a> {
        &self.trees[side as usize]
    }

    /// The g and the h of a state that `side` has reached.
    pub fn g_and_h(&self, side: Side, state: StateId) -> (Cost, Cost) {
        (self.tree(side).cost(state), self.space.estimate(side, state))
    }

    /// The cost of the best solution so far, or `Cost::MAX` if there is none.
    pub fn best_cost(&self) -> Cost {
        self.best.map_or(Cost::MAX, |(cost, _)| cost)
    }

    /// Opens the roots of `side`, and returns them without repeats.
    pub fn open_roots(&mut self, side: Side) -> Result<Vec<StateId>, Stop> {
        let mut opened = Vec::new();
        for root in self.space.roots(side).to_vec() {
            if self.trees[side as usize].add_root(root)? {
                self.see_opened(side, root);
                opened.push(root);
            }
        }
        Ok(opened)
    }

    /// Closes `state`, and says whether it was still open.
    pub fn close(&mut self, side: Side, state: StateId) -> bool {
        self.trees[side as usize].close(state)
    }

    /// As [`SearchTree::expand`]. `trace` is called once the limits have allowed that.
    pub fn expand<'b>(
        &mut self,
        side: Side,
        state: StateId,
        buffer: &'b mut Vec<Edge>,
        trace: impl FnOnce(&Self),
    ) -> Result<&'b mut [Edge], Stop> {
        if self.monitor.must_count_moves()
            && !self.monitor.allows_depth(self.tree(side).depth(state) + 1)
        {
            return Err(Stop::Depth);
        }
        self.counters.expand()?;
        self.contours.count(side);
        trace(self);
        self.trees[side as usize].expand(self.space, state, buffer, &mut self.counters)
    }

    /// As [`SearchTree::relax_all`], and notes a meeting where the other half has reached the same state.
    pub fn relax_all<'b>(
        &mut self,
        side: Side,
        parent: StateId,
        edges: &'b mut [Edge],
    ) -> Result<&'b [Edge], Stop> {
        let opened = self.trees[side as usize].relax_all(parent, edges)?;
        opened.iter().for_each(|edge| self.see_opened(side, edge.to));
        Ok(opened)
    }

    fn see_opened(&mut self, side: Side, state: StateId) {
        let (near, far) = (&self.trees[side as usize], &self.trees[side.opposite() as usize]);
        self.counters.see_stored(near.reached_count() + far.reached_count());
        self.counters.see_frontier(near.open_count() + far.open_count(), near.depth(state));
        if far.has_reached(state) && near.cost(state) + far.cost(state) < self.best_cost() {
            self.best = Some((near.cost(state) + far.cost(state), state));
        }
    }

    /// Records the proof that no solution costs less than `bound`, and checks the limits.
    pub fn prove_at_least(&mut self, bound: Cost) -> Result<(), Stop> {
        self.contours.raise(bound, &mut self.counters)
    }

    /// The path through the best meeting. Call it once no better one can remain.
    pub fn finish(mut self) -> Answer<StateId> {
        let Some((cost, meeting)) = self.best else { return Ok(None) };
        self.prove_at_least(cost)?;
        let [from_start, from_goal] = self.trees.each_ref().map(|tree| tree.path_to(meeting));
        if !self.monitor.allows_depth(from_start.len() + from_goal.len() - 2) {
            return Err(Stop::Depth);
        }
        self.monitor.see_meeting(from_start.len() - 1);
        Ok(Some(join(from_start, from_goal)))
    }
}

/// Runs an `algorithm` that searches from both ends.
///
/// With move costs, its cheapest path may have more moves than a depth limit allows, while a dearer one
/// does not. A* can look for that one, so it takes over.
pub(super) fn from_both_ends(
    monitor: &Monitor,
    space: &mut dyn StateSpace,
    algorithm: impl FnOnce(HalfSearches) -> Answer<StateId>,
) -> Answer<StateId> {
    let answer = algorithm(HalfSearches::new(monitor, space)?);
    match answer {
        Err(Stop::Depth) if monitor.must_count_moves() => {
            best_first::search(monitor, space, Priority::AStar, Variant::default())
        }
        answer => answer,
    }
}
