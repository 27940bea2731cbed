//! A* (Hart, Nilsson and Raphael, 1968).
//!
//! Always expand the state with the least f = g + h: the moves made so far plus the estimate of
//! the moves left. If h never overestimates, no solution is shorter than the least f in the queue,
//! so the first goal taken from it is a nearest one. Ties go to the smaller h, the state that
//! looks nearer. A state reached again by a shorter way is queued again, which keeps the answer
//! right for heuristics that are not consistent.

use crate::base::problem::{Estimate, Heuristic, Problem};
use crate::base::report::{Answer, Side};
use crate::engine::{BucketQueue, Contours, Meter, NodeId, Nodes};

pub(crate) fn search<P: Problem, H: Heuristic<P::State>>(
    meter: &Meter,
    problem: &P,
    heuristic: &H,
    start: P::State,
    is_goal: impl Fn(&P::State) -> bool,
) -> Answer<P::State> {
    let mut nodes = Nodes::new(meter, problem.heap_bytes_per_state());
    let mut open = BucketQueue::new(meter);
    if let Some(root) = nodes.offer(start, None, |start| heuristic.estimate(start))? {
        open.push(f_and_h(&nodes, root), root)?;
    }
    let mut contours = Contours::new(meter);
    let mut tally = meter.tally();
    let mut successors = Vec::new();
    while let Some((f, id)) = open.pop() {
        if f > f_and_h(&nodes, id).0 {
            continue; // It was queued again by a shorter way.
        }
        contours.raise(f, &mut tally)?;
        let node = nodes[id].clone();
        if is_goal(&node.state) {
            return Ok(Some(nodes.path_to(id)));
        }
        contours.count(Side::Forward);
        tally.expand()?;
        problem.successors(&node.state, |next| successors.push(next));
        tally.generated += successors.len() as u64;
        for next in successors.drain(..) {
            let estimate = |next: &P::State| heuristic.update(&node.estimate, &node.state, next);
            if let Some(child) = nodes.offer(next, Some(id), estimate)? {
                open.push(f_and_h(&nodes, child), child)?;
            }
        }
    }
    Ok(None)
}

fn f_and_h<S, M>(nodes: &Nodes<S, Estimate<M>>, id: NodeId) -> (u64, u32) {
    let (g, h) = (nodes[id].moves, nodes[id].estimate.moves);
    (u64::from(g) + u64::from(h), h)
}
