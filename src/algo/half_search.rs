//! The two halves of a bidirectional best-first search: one from the start, and one from the goals.
//!
//! Each half is a search tree of its own. A state that is in both trees joins them into a solution,
//! and the best such *meeting* is kept. The first meeting need not be the best, so each algorithm
//! adds its own open lists, and its own rule for when no better meeting can remain.

use super::bidir::join;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::{Contours, Cost, Counters, Monitor, SearchTree, StateId, StateSpace};

pub(super) struct HalfSearches<'a> {
    pub space: &'a mut dyn StateSpace,
    /// By side.
    trees: [SearchTree<'a>; 2],
    /// The cost of the best solution so far, and the state at which its halves meet.
    best: Option<(Cost, StateId)>,
    contours: Contours<'a>,
    counters: Counters<'a>,
}

impl<'a> HalfSearches<'a> {
    pub fn new(monitor: &'a Monitor<'a>, space: &'a mut dyn StateSpace) -> Self {
        Self {
            space,
            trees: Side::BOTH.map(|side| SearchTree::new(monitor, side)),
            best: None,
            contours: Contours::new(monitor),
            counters: monitor.counters(),
        }
    }

    pub fn tree(&self, side: Side) -> &SearchTree<'a> {
        &self.trees[side as usize]
    }

    /// The cost of the best solution so far, or `Cost::MAX` if there is none.
    pub fn best_cost(&self) -> Cost {
        self.best.map_or(Cost::MAX, |(cost, _)| cost)
    }

    /// Opens the roots of `side`, and returns them without repeats.
    pub fn open_roots(&mut self, side: Side) -> Result<Vec<StateId>, Stop> {
        let mut opened = Vec::new();
        for root in self.space.roots(side).to_vec() {
            opened.extend(self.relax(side, root, None)?.then_some(root));
        }
        Ok(opened)
    }

    /// Closes `state`, and says whether it was still open.
    pub fn close(&mut self, side: Side, state: StateId) -> bool {
        self.trees[side as usize].close(state)
    }

    /// Fills `neighbours` with those of `state`. `trace` is called once the limits have allowed that.
    pub fn expand(
        &mut self,
        side: Side,
        state: StateId,
        neighbours: &mut Vec<StateId>,
        trace: impl FnOnce(&Self),
    ) -> Result<(), Stop> {
        self.counters.expand()?;
        self.contours.count(side);
        trace(self);
        self.space.expand(side, state, neighbours)?;
        self.counters.generated += neighbours.len() as u64;
        Ok(())
    }

    /// As [`SearchTree::relax`], and notes the meeting if the other half has reached `state` too.
    pub fn relax(
        &mut self,
        side: Side,
        state: StateId,
        parent: Option<StateId>,
    ) -> Result<bool, Stop> {
        if !self.trees[side as usize].relax(state, parent)? {
            return Ok(false);
        }
        let (own, other) = (&self.trees[side as usize], &self.trees[side.opposite() as usize]);
        self.counters.see_stored(own.reached_count() + other.reached_count());
        self.counters.see_frontier(own.open_count() + other.open_count(), own.depth(state));
        if other.has_reached(state) && own.cost(state) + other.cost(state) < self.best_cost() {
            self.best = Some((own.cost(state) + other.cost(state), state));
        }
        Ok(true)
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
        Ok(Some(join(from_start, from_goal)))
    }
}
