//! Breadth-first search with a late goal test, as many courses write it.
//!
//! A state is compared with the goal when it leaves the queue, and not when it joins it. The path
//! is as short as [`bfs`](super::bfs)'s, but nearly a whole level more is expanded.

use std::collections::VecDeque;

use crate::base::report::{Answer, Side::Forward};
use crate::engine::{Monitor, Reservation, SearchTree, StateId, StateSpace};

pub(crate) fn search(monitor: &Monitor, space: &mut dyn StateSpace) -> Answer<StateId> {
    let (mut tree, mut counters) = (SearchTree::new(monitor, Forward, space)?, monitor.counters());
    let start = space.roots(Forward)[0];
    let (mut queue, memory) = (VecDeque::from([start]), Reservation::new(monitor, 0));
    tree.add_root(start)?;
    tree.count_opened(start, &mut counters);

    let (mut successors, mut next_depth) = (Vec::new(), 0);
    while let Some(state) = queue.pop_front() {
        tree.close(state);
        if tree.depth(state) == next_depth {
            counters.flush();
            monitor.prove_at_least(next_depth)?;
            monitor.finish_level(Forward, next_depth, queue.len() as u64 + 1);
            next_depth += 1;
        }
        if space.is_goal(state) {
            return Ok(Some(tree.path_to(state)));
        }
        counters.expand()?;
        tree.trace(space, state, &|| queue.iter().copied().collect(), &|_| None);
        space.expand(Forward, state, &mut successors)?;
        counters.generated += successors.len() as u64;
        for &edge in &successors {
            if tree.relax(state, edge)? {
                tree.count_opened(edge.to, &mut counters);
                memory.add_bytes(size_of::<StateId>())?;
                queue.push_back(edge.to);
            }
        }
    }
    Ok(None)
}
