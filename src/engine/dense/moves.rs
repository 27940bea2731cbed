//! The traits through which an algorithm, which knows nothing of its type of state, gets arrays for
//! a problem that numbers its states.

use crate::base::report::{Answer, Side, Stop};
use crate::engine::best_first::state_id::StateId;
use crate::engine::best_first::state_space::StateSpace;
use crate::engine::breadth_first::growth::Growth;
use crate::engine::estimator::Estimates;
use crate::engine::limits::monitor::Monitor;
use crate::engine::target::Target;

/// By side: the states at which it begins, and the heuristic toward the other end.
pub(crate) struct Ends<'a, S> {
    pub roots: [Vec<S>; 2],
    pub estimates: [Option<&'a dyn Estimates<S>>; 2],
}

pub(crate) trait DenseMoves<S>: Send + Sync {
    /// Runs a best-first `algorithm`, and turns the numbers of its path into states.
    fn search(
        &self,
        monitor: &Monitor,
        ends: Ends<S>,
        algorithm: &mut dyn FnMut(&mut dyn StateSpace) -> Answer<StateId>,
    ) -> Answer<S>;

    /// The levels of a breadth-first search, of which the first is `roots`.
    fn levels<'a>(
        &self,
        monitor: &'a Monitor<'a>,
        side: Side,
        roots: &mut dyn Iterator<Item = S>,
    ) -> Result<Box<dyn AnyDenseLevels<S> + 'a>, Stop>;
}

/// The levels of a breadth-first search. As a target, they include every state that was reached.
pub(crate) trait AnyDenseLevels<S>: Target<S> + Sync {
    fn level(&self, depth: usize) -> &[S];

    /// The path from a root to `state`.
    fn path_to(&self, state: &S) -> Vec<S>;

    /// The number of nodes and the number of arcs in the whole graph.
    fn graph_size(&self) -> (usize, usize);

    /// The number of arcs that leave the frontier.
    fn frontier_arcs(&self) -> usize;

    /// Expands the frontier in order. `other_frontier` is the width of the other side's, if any.
    fn grow(&mut self, target: &dyn Target<S>, other_frontier: usize) -> Result<Growth<S>, Stop>;

    /// Expands the frontier, on all threads if it has enough arcs to repay that.
    fn grow_top_down(
        &mut self,
        target: &(dyn Target<S> + Sync),
        other_frontier: usize,
    ) -> Result<Growth<S>, Stop>;

    /// Lets each state that has not been reached look for a parent in the frontier, on all threads.
    fn grow_bottom_up(&mut self, target: &(dyn Target<S> + Sync)) -> Result<Growth<S>, Stop>;
}
