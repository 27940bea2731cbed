//! Breadth-first search (Moore, 1959).
//!
//! Find every state one move from the start, then every new state two moves away, and so on. A
//! level is finished before the next begins, so the first goal found is a nearest one. That holds
//! however many threads share a level, and the parallel search differs in nothing else.

use crate::base::report::{Answer, Stop};
use crate::engine::{BfsLevels, Direction, Growth, Keep, Monitor, Trace};

pub(crate) fn serial<D: Direction>(
    monitor: &Monitor,
    forward: D,
    start: D::State,
    is_goal: impl Fn(&D::State) -> bool,
    trace: Trace<D::State>,
) -> Answer<D::State> {
    search(monitor, forward, start, &is_goal, |ball| ball.grow_traced(&is_goal, trace))
}

pub(crate) fn parallel<D: Direction<State: Send + Sync> + Sync>(
    monitor: &Monitor,
    forward: D,
    start: D::State,
    is_goal: impl Fn(&D::State) -> bool + Sync,
) -> Answer<D::State> {
    search(monitor, forward, start, &is_goal, |ball| ball.grow_parallel(&is_goal))
}

fn search<D: Direction>(
    monitor: &Monitor,
    forward: D,
    start: D::State,
    is_goal: impl Fn(&D::State) -> bool,
    grow: impl Fn(&mut BfsLevels<D>) -> Result<Growth<D::State>, Stop>,
) -> Answer<D::State> {
    let mut ball = BfsLevels::new(monitor, forward, [start.clone()], Keep::Path)?;
    ball.record_level();
    if is_goal(&start) {
        return Ok(Some(vec![start]));
    }
    loop {
        monitor.prove_at_least(ball.depth() + 1)?;
        match grow(&mut ball)? {
            Growth::Grew => ball.record_level(),
            Growth::Reached(goal) => return ball.path_to(goal, ball.depth() + 1).map(Some),
            Growth::Exhausted => return Ok(None),
        }
    }
}
