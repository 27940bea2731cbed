//! BAE*: bidirectional A* with error terms (Sadhukhan, 2013; Alcázar, Riddle and Barley, 2020).
//!
//! Each side knows the true distance g from its own end, and so how far the other side's heuristic
//! falls short there. It adds that error to A*'s priority:
//!
//! ```text
//! b = g + h_ahead + (g - h_behind)
//! ```
//!
//! With consistent heuristics, no path still to be found is shorter than the mean of the two
//! sides' least b. The sides take turns until that mean reaches the best path seen.

use super::bidir::join;
use crate::base::problem::{Estimate, Heuristic, Predecessors, Structure};
use crate::base::report::{Answer, Side, Stop};
use crate::engine::{
    Contours, Counters, Direction, Expansion, Monitor, NodeId, Nodes, OpenList, Trace, TwoWay,
};

pub(crate) fn search<P: Predecessors, F: Heuristic<P::State>, B: Heuristic<P::State>>(
    monitor: &Monitor,
    problem: &P,
    (to_goal, to_start): (&F, &B),
    start: P::State,
    goals: impl IntoIterator<Item = P::State>,
    trace: Trace<P::State>,
) -> Answer<P::State> {
    let mut forward =
        Half::new(monitor, TwoWay(problem, Side::Forward), (to_goal, to_start), [start.clone()])?;
    let mut backward =
        Half::new(monitor, TwoWay(problem, Side::Backward), (to_start, to_goal), goals)?;
    let mut best = backward.nodes.find(&start).map(|_| Meeting { length: 0, state: start });
    // In a bipartite space, the lengths of two paths between the same states differ by 2 or more.
    let step =
        if problem.structure() == Structure::Bipartite && backward.roots == 1 { 2 } else { 1 };
    let (mut contours, mut counters) = (Contours::new(monitor), monitor.counters());
    counters.see_frontier(forward.roots + backward.roots, 0);

    for side in [Side::Forward, Side::Backward].into_iter().cycle() {
        let (Some(ahead), Some(behind)) =
            (forward.open.lowest_priority(), backward.open.lowest_priority())
        else {
            break;
        };
        let lower_bound = (ahead + behind).div_ceil(2);
        if best.as_ref().is_some_and(|best| best.length < lower_bound + step) {
            break;
        }
        contours.raise(lower_bound, &mut counters)?;
        let expanded = match side {
            Side::Forward => forward.expand_best(&backward, &mut best, &mut counters, trace)?,
            Side::Backward => backward.expand_best(&forward, &mut best, &mut counters, trace)?,
        };
        if expanded {
            contours.count(side);
        }
    }
    let Some(Meeting { length, state }) = best else { return Ok(None) };
    contours.raise(length, &mut counters)?;
    Ok(Some(join(forward.path_to(&state), backward.path_to(&state))))
}

/// A state that both sides have reached, and the length of the path through it.
struct Meeting<S> {
    length: u64,
    state: S,
}

/// A state's estimates of the moves to the other end and to its own.
type Estimates<A, B, S> =
    (Estimate<<A as Heuristic<S>>::Memo>, Estimate<<B as Heuristic<S>>::Memo>);

/// The search from one end.
struct Half<'a, D: Direction, A: Heuristic<D::State>, B: Heuristic<D::State>> {
    direction: D,
    ahead: &'a A,
    behind: &'a B,
    nodes: Nodes<'a, D::State, Estimates<A, B, D::State>>,
    open: OpenList<'a>,
    roots: usize,
    neighbours: Vec<D::State>,
}

impl<'a, D: Direction, A: Heuristic<D::State>, B: Heuristic<D::State>> Half<'a, D, A, B> {
    fn new(
        monitor: &'a Monitor<'a>,
        direction: D,
        (ahead, behind): (&'a A, &'a B),
        roots: impl IntoIterator<Item = D::State>,
    ) -> Result<Self, Stop> {
        let (nodes, open) =
            (Nodes::new(monitor, direction.heap_bytes_per_state()), OpenList::new(monitor));
        let mut half =
            Self { direction, ahead, behind, nodes, open, roots: 0, neighbours: Vec::new() };
        for root in roots {
            monitor.check()?;
            if let Some(id) = half
                .nodes
                .offer(root, None, |root| (ahead.estimate(root), behind.estimate(root)))?
            {
                half.open.push(half.priority(id)?, id)?;
                half.roots += 1;
            }
        }
        Ok(half)
    }

    /// b, with ties going to the state that is further along.
    fn priority(&self, id: NodeId) -> Result<(u64, u32), Stop> {
        let (g, (ahead, behind)) = (self.nodes[id].moves, &self.nodes[id].estimate);
        let error = g.checked_sub(behind.moves).ok_or(Stop::Inconsistent)?;
        Ok((u64::from(g) + u64::from(ahead.moves) + u64::from(error), u32::MAX - g))
    }

    /// Takes the first entry of the queue, and says whether it was still worth expanding.
    fn expand_best(
        &mut self,
        other: &Half<D, B, A>,
        best: &mut Option<Meeting<D::State>>,
        counters: &mut Counters,
        trace: Trace<D::State>,
    ) -> Result<bool, Stop> {
        let Some((b, id)) = self.open.pop() else { return Ok(false) };
        let Some(node) = self.nodes.take(id) else { return Ok(false) };
        let (from, (ahead, behind)) = (&node.state, &node.estimate);
        counters.expand()?;
        let g = node.moves as usize;
        let shown = |id| Some((self.nodes[id].estimate.0.moves, self.priority(id).ok()?.0 as f64));
        let open = || self.nodes.open_list(id, self.open.in_order(), shown);
        let expansion = Expansion::forward(from, g, self.nodes.waiting() + 1).among(&open);
        Expansion { side: self.direction.side(), ..expansion.ranked(ahead.moves, b as f64) }
            .tell(trace);
        self.direction.outward(from, |next| self.neighbours.push(next));
        counters.generated += self.neighbours.len() as u64;
        while let Some(next) = self.neighbours.pop() {
            let estimates =
                (self.ahead.update(ahead, from, &next), self.behind.update(behind, from, &next));
            if ahead.moves.saturating_sub(estimates.0.moves) > 1
                || estimates.1.moves.saturating_sub(behind.moves) > 1
            {
                return Err(Stop::Inconsistent);
            }
            let Some(child) = self.nodes.offer(next, Some(id), |_| estimates)? else { continue };
            self.open.push(self.priority(child)?, child)?;
            counters.see_frontier(self.nodes.waiting() + other.nodes.waiting(), g + 1);
            let state = &self.nodes[child].state;
            if let Some(twin) = other.nodes.find(state) {
                let length = u64::from(node.moves) + 1 + u64::from(other.nodes[twin].moves);
                if best.as_ref().is_none_or(|best| length < best.length) {
                    *best = Some(Meeting { length, state: state.clone() });
                }
            }
        }
        Ok(true)
    }

    fn path_to(&self, state: &D::State) -> Vec<D::State> {
        self.nodes.find(state).map(|id| self.nodes.path_to(id)).unwrap_or_default()
    }
}
