//! Recovering a path from a large breadth-first search, which has no parent pointers and has kept
//! only some of its levels.
//!
//! From the end of the path, a small search runs toward the root until it reaches a kept level. That
//! gives the next stretch of the path, and the same is done again from there.

use std::hash::Hash;
use std::slice;

use super::queue::BfsQueue;
use super::sharded_level::ShardedLevel;
use super::sharded_levels::ShardedLevels;
use super::visited::shard_of;
use crate::base::report::{Side, Stop};
use crate::engine::limits::monitor::Monitor;
use crate::engine::moves::Moves;
use crate::engine::target::Nowhere;

const BROKEN_PROMISE: &str =
    "a problem must list the same moves every time, and keep to its structure";

/// A shortest path from a root to `state`, which lies at `depth`.
///
/// It is `None` if the moves toward the root branch so much more than those away from it that it is
/// quicker to run the whole search again.
pub(super) fn path_to<S: Clone + Eq + Hash>(
    levels: &ShardedLevels<S>,
    moves: &dyn Moves<S>,
    state: S,
    depth: usize,
) -> Result<Option<Vec<S>>, Stop> {
    let (monitor, side) = (levels.memory.monitor, levels.side);
    let (mut path, mut outer) = (vec![state], depth);
    for inner in (0..depth).rev().filter(|&inner| levels.level(inner).width() > 0) {
        let (level, from) = (levels.level(inner), &path[path.len() - 1]);
        monitor.check_running()?;
        if outer - inner == 1 {
            path.push(parent_in(monitor, moves, side, level, from)?.expect(BROKEN_PROMISE));
        } else {
            let (steps, most) = (outer - inner, monitor.expanded());
            let cross =
                |monitor: &Monitor| cross_gap(monitor, moves, side, from, steps, level, most);
            let Some(stretch) = monitor.read_back(cross)? else { return Ok(None) };
            path.extend(stretch.into_iter().skip(1));
        }
        outer = inner;
    }
    path.reverse();
    Ok(Some(path))
}

/// A path of `steps` moves `from` a state to `level`, unless finding one takes more than `most` states.
fn cross_gap<S: Clone + Eq + Hash>(
    monitor: &Monitor,
    moves: &dyn Moves<S>,
    side: Side,
    from: &S,
    steps: usize,
    level: &ShardedLevel<S>,
    most: u64,
) -> Result<Option<Vec<S>>, Stop> {
    let mut queue =
        BfsQueue::new(monitor, moves, side.opposite(), &mut [from.clone()].into_iter())?;
    for depth in 0..steps {
        if queue.level(depth).len() as u64 * monitor.branching() > most {
            return Ok(None);
        }
        queue.grow(moves, &Nowhere, 0, None)?;
    }
    // No state of the level is nearer than `steps`, so any that the queue holds will do.
    let end = level.pieces().flatten().find(|state| queue.contains(state));
    Ok(Some(queue.path_to(end.expect(BROKEN_PROMISE))))
}

/// A state of `level` that has a move to `child`. Without predecessors, each state must be tried.
fn parent_in<S: Clone + Eq + Hash>(
    monitor: &Monitor,
    moves: &dyn Moves<S>,
    side: Side,
    level: &ShardedLevel<S>,
    child: &S,
) -> Result<Option<S>, Stop> {
    let mut neighbours = Vec::new();
    if moves.has_predecessors() {
        moves.neighbours(side.opposite(), slice::from_ref(child), &mut neighbours);
        let is_in_level =
            |state: &S| level.in_shard(shard_of(state)).any(|piece| piece.contains(state));
        return Ok(neighbours.into_iter().find(is_in_level));
    }
    for piece in level.pieces() {
        monitor.check_running()?;
        for state in piece {
            neighbours.clear();
            moves.neighbours(side, slice::from_ref(state), &mut neighbours);
            if neighbours.contains(child) {
                return Ok(Some(state.clone()));
            }
        }
    }
    Ok(None)
}
