//! Depth-first search.
//!
//! Always expand the state that was found last. A state is marked when it is pushed, so none is
//! pushed twice, and a finite space is searched to its end. Successors are pushed in reverse, so the
//! first move is tried first. The path is whichever it comes upon, often thousands of moves long.

use crate::base::named::named_enum;
use crate::base::problem::Problem;
use crate::base::report::{AnyPath, Attempt, Stop};
use crate::engine::{Expansion, Monitor, Nodes, Reservation, Trace};

named_enum! {
    /// When a blind search compares a state with the goal.
    pub enum GoalTest as "goal test" {
        /// As soon as it is found.
        Generation = "generation",
        /// When its turn comes to be expanded.
        Expansion = "expansion",
    }
}

pub(crate) fn search<P: Problem>(
    monitor: &Monitor,
    problem: &P,
    start: P::State,
    is_goal: impl Fn(&P::State) -> bool,
    goal_test: GoalTest,
    trace: Trace<P::State>,
) -> Attempt<P::State> {
    monitor.prove_at_least(usize::from(!is_goal(&start)))?;
    let (mut nodes, memory) =
        (Nodes::new(monitor, problem.heap_bytes_per_state()), Reservation::new(monitor, 0));
    let mut stack = vec![nodes.add(start, None, |_| ())?];
    let (mut counters, mut successors) = (monitor.counters(), Vec::new());
    let mut was_cut = false;
    counters.see_frontier(1, 0);
    while let Some(id) = stack.pop() {
        let (state, g) = (nodes[id].state.clone(), nodes[id].moves as usize);
        if is_goal(&state) {
            return Ok(Some(AnyPath(nodes.path_to(id))));
        } else if !monitor.allows_depth(g + 1) {
            was_cut = true;
            continue;
        }
        counters.expand()?;
        Expansion::forward(&state, g, stack.len() + 1)
            .among(&|| nodes.open_list(id, stack.iter().rev().copied(), |_| None))
            .tell(trace);
        problem.successors(&state, |next| successors.push(next));
        counters.generated += successors.len() as u64;
        for next in successors.drain(..).rev() {
            if nodes.find(&next).is_some() {
                continue;
            }
            let child = nodes.add(next, Some(id), |_| ())?;
            if goal_test == GoalTest::Generation && is_goal(&nodes[child].state) {
                return Ok(Some(AnyPath(nodes.path_to(child))));
            }
            memory.push(&mut stack, child)?;
            counters.see_frontier(stack.len(), g + 1);
        }
    }
    if was_cut { Err(Stop::Depth) } else { Ok(None) }
}
