//! Takes a *census*: counts the states at each distance from the start, by a breadth-first search with no
//! goal, on one thread or many. It also returns some of the farthest states.
//!
//! No path is wanted, so a level is dropped as soon as it can no longer be met again.

use std::hash::Hash;

use super::bfs::Grow;
use crate::base::report::{FARTHEST_KEPT, Stop};
use crate::engine::{BfsLevels, Growth, Keep, Monitor, Moves, Nowhere};

pub(crate) fn serial<S: Clone + Eq + Hash>(
    monitor: &Monitor,
    moves: &dyn Moves<S>,
    start: S,
) -> Result<Vec<S>, Stop> {
    count(monitor, moves, start, &|levels| levels.grow(moves, &Nowhere, None))
}

pub(crate) fn parallel<S: Clone + Eq + Hash + Send + Sync>(
    monitor: &Monitor,
    moves: &(dyn Moves<S> + Sync),
    start: S,
) -> Result<Vec<S>, Stop> {
    count(monitor, moves, start, &|levels| levels.grow_parallel(moves, &Nowhere))
}

/// Records each level with the monitor, and returns some states of the last level.
pub(super) fn count<S: Clone + Eq + Hash>(
    monitor: &Monitor,
    moves: &dyn Moves<S>,
    start: S,
    grow: Grow<S>,
) -> Result<Vec<S>, Stop> {
    let mut levels = BfsLevels::from_start(monitor, moves, start, Keep::Frontier)?;
    loop {
        levels.record_level();
        monitor.prove_at_least(levels.depth() + 1)?;
        if let Growth::Exhausted = grow(&mut levels)? {
            return Ok(levels.level(levels.depth()).take(FARTHEST_KEPT).cloned().collect());
        }
    }
}
