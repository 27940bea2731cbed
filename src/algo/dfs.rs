//! Depth-first search.
//!
//! Always expand the state that was found last. A state is marked when it is pushed, so none is
//! pushed twice, and a finite space is searched to its end. Successors are pushed in reverse, so the
//! first move is tried first. The path is whichever it comes upon, often thousands of moves long.
//!
//! Under a depth limit, a state is pushed again when a shorter path reaches it. Otherwise a long path
//! could mark a state that the only solutions within the limit need.

use crate::base::named::named_enum;
use crate::base::report::Side::Forward;
use crate::base::report::{Answer, Stop};
use crate::engine::{KeptPaths, Monitor, PathSpace, Reservation, SearchTree, StateId, StateSpace};

named_enum! {
    /// When a blind search compares a state with the goal.
    pub enum GoalTest as "goal test" {
        /// As soon as it is found.
        Generation = "generation",
        /// When its turn comes to be expanded.
        Expansion = "expansion",
    }
}

pub(crate) fn search(
    monitor: &Monitor,
    space: &mut dyn StateSpace,
    goal_test: GoalTest,
) -> Answer<StateId> {
    let kept = monitor.has_depth_limit().then_some(KeptPaths::Undominated);
    PathSpace::search(monitor, space, kept, &|space| depth_first(monitor, space, goal_test))
}

fn depth_first(
    monitor: &Monitor,
    space: &mut dyn StateSpace,
    goal_test: GoalTest,
) -> Answer<StateId> {
    let (mut tree, mut counters) = (SearchTree::new(monitor, Forward, space)?, monitor.counters());
    let (mut stack, memory) = (space.roots(Forward).to_vec(), Reservation::new(monitor, 0));
    monitor.prove_at_least(usize::from(!space.is_goal(stack[0])))?;
    tree.add_root(stack[0])?;
    tree.count_opened(stack[0], &mut counters);

    let (mut successors, mut was_cut) = (Vec::new(), false);
    while let Some(state) = stack.pop() {
        tree.close(state);
        if space.is_goal(state) {
            return Ok(Some(tree.path_to(state)));
        } else if !monitor.allows_depth(tree.depth(state) + 1) {
            was_cut = true;
            continue;
        }
        counters.expand()?;
        tree.trace(space, state, &|| stack.iter().rev().copied().collect(), &|_| None);
        space.expand(Forward, state, &mut successors)?;
        counters.generated += successors.len() as u64;
        for &edge in successors.iter().rev() {
            let next = edge.to;
            if tree.has_reached(next) {
                continue;
            }
            tree.relax(state, edge)?;
            if goal_test == GoalTest::Generation && space.is_goal(next) {
                counters.see_stored(tree.reached_count());
                return Ok(Some(tree.path_to(next)));
            }
            tree.count_opened(next, &mut counters);
            memory.push(&mut stack, next)?;
        }
    }
    if was_cut { Err(Stop::Depth) } else { Ok(None) }
}
