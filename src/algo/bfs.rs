//! Breadth-first search (Moore, 1959).
//!
//! Find every state one move from the start, then every new state two moves away, and so on. A
//! level is finished before the next begins, so the first goal found is a nearest one. That holds
//! however many threads share a level, and the parallel search differs in nothing else.

use std::hash::Hash;

use crate::base::report::{Answer, Stop};
use crate::engine::{BfsLevels, Growth, Keep, Monitor, Moves, Target, Trace};

pub(crate) fn serial<S: Clone + Eq + Hash>(
    monitor: &Monitor,
    moves: &dyn Moves<S>,
    start: S,
    goal: &dyn Target<S>,
    trace: Trace<S>,
) -> Answer<S> {
    search(monitor, moves, start, goal, &|levels| levels.grow(moves, goal, trace))
}

pub(crate) fn parallel<S: Clone + Eq + Hash + Send + Sync>(
    monitor: &Monitor,
    moves: &(dyn Moves<S> + Sync),
    start: S,
    goal: &(dyn Target<S> + Sync),
) -> Answer<S> {
    search(monitor, moves, start, goal, &|levels| levels.grow_parallel(moves, goal))
}

/// Adds the next level, on one thread or on many.
pub(super) type Grow<'a, S> = &'a dyn Fn(&mut BfsLevels<S>) -> Result<Growth<S>, Stop>;

fn search<S: Clone + Eq + Hash>(
    monitor: &Monitor,
    moves: &dyn Moves<S>,
    start: S,
    goal: &dyn Target<S>,
    grow: Grow<S>,
) -> Answer<S> {
    let mut levels = BfsLevels::from_start(monitor, moves, start.clone(), Keep::Path)?;
    levels.record_level();
    if goal.includes(&start) {
        return Ok(Some(vec![start]));
    }
    loop {
        monitor.prove_at_least(levels.depth() + 1)?;
        match grow(&mut levels)? {
            Growth::Grew => levels.record_level(),
            Growth::Reached(goal) => {
                return levels.path_to(moves, goal, levels.depth() + 1).map(Some);
            }
            Growth::Exhausted => return Ok(None),
        }
    }
}
