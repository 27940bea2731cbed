//! Bidirectional breadth-first search (Pohl, 1971).
//!
//! Grow one ball around the start and one around the goals, always the one with the smaller
//! frontier. Two balls of half the radius hold far fewer states than one of the whole.
//!
//! While balls of radius `a` and `b` do not touch, no path is shorter than `a + b + 1`. So the
//! first meeting is a shortest path, provided that one side grows at a time, by a whole level. If
//! either side runs out of states, there is no path.

use crate::base::problem::Predecessors;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::{BfsLevels, Growth, Keep, Monitor, Target, Trace, TwoWay};

pub(crate) fn serial<P: Predecessors>(
    monitor: &Monitor,
    problem: &P,
    start: P::State,
    goals: impl IntoIterator<Item = P::State>,
    trace: Trace<P::State>,
) -> Answer<P::State> {
    search(monitor, problem, start, goals, |near, far| near.grow_traced(far, trace))
}

pub(crate) fn parallel<P: Predecessors<State: Send + Sync> + Sync>(
    monitor: &Monitor,
    problem: &P,
    start: P::State,
    goals: impl IntoIterator<Item = P::State>,
) -> Answer<P::State> {
    search(monitor, problem, start, goals, |near, far| near.grow_parallel(far))
}

fn search<P: Predecessors>(
    monitor: &Monitor,
    problem: &P,
    start: P::State,
    goals: impl IntoIterator<Item = P::State>,
    grow: impl Fn(&mut BfsLevels<TwoWay<P>>, &BfsLevels<TwoWay<P>>) -> Result<Growth<P::State>, Stop>,
) -> Answer<P::State> {
    let mut forward =
        BfsLevels::new(monitor, TwoWay(problem, Side::Forward), [start.clone()], Keep::Path)?;
    let mut backward = BfsLevels::new(monitor, TwoWay(problem, Side::Backward), goals, Keep::Path)?;
    forward.record_level();
    backward.record_level();
    if backward.includes(&start) {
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
                let near_half = near.path_to(meeting.clone(), near.depth() + 1)?;
                let far_half = far.path_to(meeting, far.depth())?;
                return Ok(Some(match near.side() {
                    Side::Forward => join(near_half, far_half),
                    Side::Backward => join(far_half, near_half),
                }));
            }
        }
    }
}

/// One path from two that end at the same state.
pub(super) fn join<S>(mut from_start: Vec<S>, from_goal: Vec<S>) -> Vec<S> {
    from_start.extend(from_goal.into_iter().rev().skip(1));
    from_start
}
