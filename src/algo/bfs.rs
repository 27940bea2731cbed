//! Breadth-first search (Moore, 1959).
//!
//! Find every state one move from the start, then every new state two moves away, and so on. A
//! level is finished before the next begins, so the first goal found is a nearest one. That holds
//! however many threads share a level, and the parallel search differs in nothing else.

use std::hash::Hash;

use crate::base::report::{Answer, Side, Stop};
use crate::engine::{BfsLevels, Growth, Keep, Monitor, Moves, Target, Trace};

pub(crate) fn serial<S: Clone + Eq + Hash>(
    monitor: &Monitor,
    moves: &dyn Moves<S>,
    start: S,
    goal: &dyn Target<S>,
    trace: Trace<S>,
) -> Answer<S> {
    let levels = BfsLevels::from_start(monitor, moves, start, Keep::Path)?;
    search(monitor, moves, levels, goal, &|levels| levels.grow(moves, goal, trace))
}

pub(crate) fn parallel<S: Clone + Eq + Hash + Send + Sync>(
    monitor: &Monitor,
    moves: &(dyn Moves<S> + Sync),
    start: S,
    goal: &(dyn Target<S> + Sync),
) -> Answer<S> {
    let levels = BfsLevels::from_start(monitor, moves, start, Keep::Path)?;
    search(monitor, moves, levels, goal, &|levels| levels.grow_parallel(moves, goal))
}

/// Searches backward from `goals` until it finds a `start`. The path runs from the goal to the start.
pub(crate) fn backward<S: Clone + Eq + Hash>(
    monitor: &Monitor,
    moves: &dyn Moves<S>,
    goals: &mut dyn Iterator<Item = S>,
    start: &dyn Target<S>,
) -> Answer<S> {
    let levels = BfsLevels::new(monitor, moves, Side::Backward, goals, Keep::Path)?;
    search(monitor, moves, levels, start, &|levels| levels.grow(moves, start, None))
}

/// Adds the next level, on one thread or on many.
pub(super) type Grow<'a, S> = &'a dyn Fn(&mut BfsLevels<S>) -> Result<Growth<S>, Stop>;

pub(super) fn search<S: Clone + Eq + Hash>(
    monitor: &Monitor,
    moves: &dyn Moves<S>,
    mut levels: BfsLevels<S>,
    goal: &dyn Target<S>,
    grow: Grow<S>,
) -> Answer<S> {
    levels.record_level();
    if let Some(root) = levels.level(0).find(|root| goal.includes(root)) {
        return Ok(Some(vec![root.clone()]));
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
