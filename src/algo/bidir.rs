//! Bidirectional breadth-first search (Pohl, 1971).
//!
//! Search breadth first from the start and from the goals. At each step, add a whole level to the side
//! with the smaller frontier. Two searches of half the depth visit far fewer states than one of the
//! whole depth.
//!
//! While the sides, at depths `a` and `b`, have no state in common, no path is shorter than
//! `a + b + 1`. So the first state that they share lies on a shortest path. If either side runs out
//! of states, there is no path.

use std::hash::Hash;

use crate::base::report::{Answer, Side, Stop};
use crate::engine::{BfsLevels, Growth, Keep, Monitor, Moves, Target, Trace};

pub(crate) fn serial<S: Clone + Eq + Hash>(
    monitor: &Monitor,
    moves: &dyn Moves<S>,
    start: S,
    goals: &mut dyn Iterator<Item = S>,
    trace: Trace<S>,
) -> Answer<S> {
    search(monitor, moves, start, goals, &|near, far| near.grow(moves, far, trace))
}

pub(crate) fn parallel<S: Clone + Eq + Hash + Send + Sync>(
    monitor: &Monitor,
    moves: &(dyn Moves<S> + Sync),
    start: S,
    goals: &mut dyn Iterator<Item = S>,
) -> Answer<S> {
    search(monitor, moves, start, goals, &|near, far| near.grow_parallel(moves, far))
}

/// Adds a level to the first side, and stops if it meets the second.
type Grow<'a, S> = &'a dyn Fn(&mut BfsLevels<S>, &BfsLevels<S>) -> Result<Growth<S>, Stop>;

fn search<S: Clone + Eq + Hash>(
    monitor: &Monitor,
    moves: &dyn Moves<S>,
    start: S,
    goals: &mut dyn Iterator<Item = S>,
    grow: Grow<S>,
) -> Answer<S> {
    let mut forward = BfsLevels::from_start(monitor, moves, start.clone(), Keep::Path)?;
    let mut backward = BfsLevels::new(monitor, moves, Side::Backward, goals, Keep::Path)?;
    forward.record_level();
    backward.record_level();
    if backward.includes(&start) {
        monitor.see_meeting(0);
        return Ok(Some(vec![start]));
    }
    loop {
        monitor.prove_at_least(forward.depth() + backward.depth() + 1)?;
        let (near, far) = if forward.width() <= backward.width() {
            (&mut forward, &backward)
        } else {
            (&mut backward, &forward)
        };
        match grow(near, far)? {
            Growth::Grew => near.record_level(),
            Growth::Exhausted => return Ok(None),
            Growth::Reached(meeting) => {
                let near_half = near.path_to(moves, meeting.clone(), near.depth() + 1)?;
                let far_half = far.path_to(moves, meeting, far.depth())?;
                let (from_start, from_goal) = match near.side() {
                    Side::Forward => (near_half, far_half),
                    Side::Backward => (far_half, near_half),
                };
                monitor.see_meeting(from_start.len() - 1);
                return Ok(Some(join(from_start, from_goal)));
            }
        }
    }
}

/// Joins a path from the start and a path from a goal that end at the same state.
pub(super) fn join<S>(mut from_start: Vec<S>, from_goal: Vec<S>) -> Vec<S> {
    from_start.extend(from_goal.into_iter().rev().skip(1));
    from_start
}
