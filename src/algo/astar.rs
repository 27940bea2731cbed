//! A* (Hart, Nilsson and Raphael, 1968).
//!
//! Always expand the state with the least f = g + h: the moves made so far plus the estimate of
//! the moves left. If h never overestimates, no solution is shorter than the least f in the queue,
//! so the first goal taken from it is a nearest one. Ties go to the smaller h, the state that
//! looks nearer, and then to the newest. A state reached again by a shorter way is queued again,
//! which keeps the answer right for heuristics that are not consistent.

use crate::base::problem::{Estimate, Heuristic, Problem};
use crate::base::report::{Answer, Side};
use crate::engine::{Contours, Expansion, Monitor, NodeId, Nodes, OpenList, Trace};

pub(crate) fn search<P: Problem, H: Heuristic<P::State>>(
    monitor: &Monitor,
    problem: &P,
    heuristic: &H,
    start: P::State,
    is_goal: impl Fn(&P::State) -> bool,
    trace: Trace<P::State>,
) -> Answer<P::State> {
    let mut nodes = Nodes::new(monitor, problem.heap_bytes_per_state());
    let mut open = OpenList::new(monitor);
    let root = nodes.add(start, None, |start| heuristic.estimate(start))?;
    open.push(f_and_h(&nodes, root), root)?;
    let (mut contours, mut counters) = (Contours::new(monitor), monitor.counters());
    let mut successors = Vec::new();
    counters.see_frontier(1, 0);
    while let Some((f, id)) = open.pop() {
        let Some(node) = nodes.take(id) else { continue };
        contours.raise(f, &mut counters)?;
        if is_goal(&node.state) {
            return Ok(Some(nodes.path_to(id)));
        }
        counters.expand()?;
        contours.count(Side::Forward);
        let g = node.moves as usize;
        Expansion::forward(&node.state, g, nodes.waiting() + 1)
            .ranked(node.estimate.moves, f as f64)
            .among(&|| nodes.open_list(id, open.in_order(), |id| shown(f_and_h(&nodes, id))))
            .tell(trace);
        problem.successors(&node.state, |next| successors.push(next));
        counters.generated += successors.len() as u64;
        for next in successors.drain(..) {
            let estimate = |next: &P::State| heuristic.update(&node.estimate, &node.state, next);
            if let Some(child) = nodes.offer(next, Some(id), estimate)? {
                open.push(f_and_h(&nodes, child), child)?;
                counters.see_frontier(nodes.waiting(), g + 1);
            }
        }
    }
    Ok(None)
}

fn f_and_h<S, M>(nodes: &Nodes<S, Estimate<M>>, id: NodeId) -> (u64, u32) {
    let (g, h) = (nodes[id].moves, nodes[id].estimate.moves);
    (u64::from(g) + u64::from(h), h)
}

fn shown((f, h): (u64, u32)) -> Option<(u32, f64)> {
    Some((h, f as f64))
}
