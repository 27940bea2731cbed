//! Best-first search that trades length for time: weighted A* (Pohl, 1970), and greedy search (Doran
//! and Michie, 1966).
//!
//! Weighted A* is [A*](super::astar) with f = g + W·h. It trusts the estimate more than it should,
//! and so dives toward the goal; the path is at most W times the shortest. Ties go to the smaller h.
//! Greedy search goes all the way, to f = h, and promises nothing. Its ties go to the smaller g, and
//! it never goes back to a state. In both, the last ties go to the newest.

use crate::base::problem::{Heuristic, Problem};
use crate::base::report::{AnyPath, Attempt, Stop};
use crate::engine::{Expansion, Monitor, Nodes, OpenList, Trace};

/// What f is made of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rank {
    Weighted(f64),
    Greedy,
}

impl Rank {
    /// f, and the tie-breaker. The bits of floats that are not negative sort as the floats do.
    fn key(self, g: u32, h: u32) -> (u64, u32) {
        match self {
            Self::Weighted(weight) => ((f64::from(g) + weight * f64::from(h)).to_bits(), h),
            Self::Greedy => (f64::from(h).to_bits(), g),
        }
    }

    fn h_and_f(self, g: u32, h: u32) -> (u32, f64) {
        (h, f64::from_bits(self.key(g, h).0))
    }
}

pub(crate) fn search<P: Problem, H: Heuristic<P::State>>(
    monitor: &Monitor,
    problem: &P,
    heuristic: &H,
    start: P::State,
    is_goal: impl Fn(&P::State) -> bool,
    rank: Rank,
    trace: Trace<P::State>,
) -> Attempt<P::State> {
    let (mut nodes, mut open) =
        (Nodes::new(monitor, problem.heap_bytes_per_state()), OpenList::new(monitor));
    let estimate = heuristic.estimate(&start);
    monitor.prove_at_least((estimate.moves as usize).max(usize::from(!is_goal(&start))))?;
    open.push(rank.key(0, estimate.moves), nodes.add(start, None, |_| estimate)?)?;
    let (mut counters, mut successors) = (monitor.counters(), Vec::new());
    let mut was_cut = false;
    counters.see_frontier(1, 0);
    while let Some((f, id)) = open.pop() {
        let Some(node) = nodes.take(id) else { continue };
        let (g, h) = (node.moves as usize, node.estimate.moves);
        if is_goal(&node.state) {
            if rank != Rank::Greedy {
                // As in A*, some state that still waits lies on a shortest path, with its true g.
                let waiting = nodes
                    .all_waiting()
                    .map(|node| node.moves as usize + node.estimate.moves as usize);
                monitor.raise_bound(waiting.fold(g, usize::min));
            }
            return Ok(Some(AnyPath(nodes.path_to(id))));
        }
        counters.expand()?;
        let shown = |id| Some(rank.h_and_f(nodes[id].moves, nodes[id].estimate.moves));
        Expansion::forward(&node.state, g, nodes.waiting() + 1)
            .ranked(h, f64::from_bits(f))
            .among(&|| nodes.open_list(id, open.in_order(), shown))
            .tell(trace);
        problem.successors(&node.state, |next| successors.push(next));
        counters.generated += successors.len() as u64;
        for next in successors.drain(..) {
            if rank == Rank::Greedy && nodes.find(&next).is_some() {
                continue;
            }
            let estimate = heuristic.update(&node.estimate, &node.state, &next);
            let key = rank.key(node.moves + 1, estimate.moves);
            if !monitor.allows_depth(g + 1 + estimate.moves as usize) {
                was_cut = true;
            } else if let Some(child) = nodes.offer(next, Some(id), |_| estimate)? {
                open.push(key, child)?;
                counters.see_frontier(nodes.waiting(), g + 1);
            }
        }
    }
    if was_cut { Err(Stop::Depth) } else { Ok(None) }
}
