//! Breadth-first search with a late goal test, as many courses write it.
//!
//! A state is compared with the goal when it leaves the queue, and not when it joins it. The path
//! is as short as [`bfs`](super::bfs)'s, but nearly a whole level more is expanded.

use std::collections::VecDeque;

use crate::base::problem::Problem;
use crate::base::report::{Answer, Side};
use crate::engine::{Expansion, Monitor, NodeId, Nodes, Reservation, Trace};

pub(crate) fn search<P: Problem>(
    monitor: &Monitor,
    problem: &P,
    start: P::State,
    is_goal: impl Fn(&P::State) -> bool,
    trace: Trace<P::State>,
) -> Answer<P::State> {
    let (mut nodes, memory) =
        (Nodes::new(monitor, problem.heap_bytes_per_state()), Reservation::new(monitor, 0));
    let mut queue = VecDeque::from([nodes.add(start, None, |_| ())?]);
    let (mut counters, mut successors) = (monitor.counters(), Vec::new());
    let mut next_depth = 0;
    counters.see_frontier(1, 0);
    while let Some(id) = queue.pop_front() {
        let (state, g) = (nodes[id].state.clone(), nodes[id].moves as usize);
        if g == next_depth {
            monitor.prove_at_least(g)?;
            monitor.finish_level(Side::Forward, g, queue.len() as u64 + 1);
            next_depth += 1;
        }
        if is_goal(&state) {
            return Ok(Some(nodes.path_to(id)));
        }
        counters.expand()?;
        Expansion::forward(&state, g, queue.len() + 1)
            .among(&|| nodes.open_list(id, queue.iter().copied(), |_| None))
            .tell(trace);
        problem.successors(&state, |next| successors.push(next));
        counters.generated += successors.len() as u64;
        for next in successors.drain(..) {
            if nodes.find(&next).is_none() {
                memory.add_bytes(size_of::<NodeId>())?;
                queue.push_back(nodes.add(next, Some(id), |_| ())?);
                counters.see_frontier(queue.len(), g + 1);
            }
        }
    }
    Ok(None)
}
