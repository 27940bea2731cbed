//! Reading a path back through a large ball, which has no parent pointers and few of its levels.

use super::queue::BfsQueue;
use super::sharded_level::ShardedLevel;
use super::sharded_levels::ShardedLevels;
use super::target::Nowhere;
use super::visited::shard_of;
use crate::base::report::Stop;
use crate::engine::direction::{Direction, Inward};
use crate::engine::limits::monitor::Monitor;

const BROKEN_PROMISE: &str =
    "a problem must list the same moves every time, and keep to its structure";

/// A shortest path from a centre to `state`, which lies at `depth`. `None` if the moves inward fan
/// out so much more than those outward did that it is quicker to search again.
pub(super) fn path_to<D: Direction>(
    ball: &ShardedLevels<D>,
    state: D::State,
    depth: usize,
) -> Result<Option<Vec<D::State>>, Stop> {
    let (monitor, direction) = (ball.memory.monitor, ball.direction);
    let (mut path, mut outer) = (vec![state], depth);
    for inner in (0..depth).rev().filter(|&inner| ball.level(inner).width() > 0) {
        let (level, from) = (ball.level(inner), &path[path.len() - 1]);
        monitor.check_running()?;
        if outer - inner == 1 {
            path.push(parent_in(monitor, direction, level, from)?.expect(BROKEN_PROMISE));
        } else {
            let (steps, most) = (outer - inner, monitor.expanded());
            match monitor
                .read_back(|monitor| bridge(monitor, direction, from, steps, level, most))?
            {
                Some(steps) => path.extend(steps.into_iter().skip(1)),
                None => return Ok(None),
            }
        }
        outer = inner;
    }
    path.reverse();
    Ok(Some(path))
}

/// A path of `steps` inward, `from` a state to `level`, unless that takes more than `most` states.
fn bridge<D: Direction>(
    monitor: &Monitor,
    direction: D,
    from: &D::State,
    steps: usize,
    level: &ShardedLevel<D::State>,
    most: u64,
) -> Result<Option<Vec<D::State>>, Stop> {
    let mut queue = BfsQueue::new(monitor, Inward(direction), [from.clone()])?;
    for depth in 0..steps {
        if queue.level(depth).len() as u64 * monitor.branching() > most {
            return Ok(None);
        }
        queue.grow(&Nowhere, 0, None)?;
    }
    // No state of the level is nearer than `steps`.
    let end = level.pieces().flatten().find(|state| queue.contains(state));
    Ok(Some(queue.path_to(end.expect(BROKEN_PROMISE))))
}

fn parent_in<D: Direction>(
    monitor: &Monitor,
    direction: D,
    level: &ShardedLevel<D::State>,
    child: &D::State,
) -> Result<Option<D::State>, Stop> {
    let mut parent = None;
    if direction.knows_inward() {
        direction.inward(child, |state| {
            if parent.is_none()
                && level.in_shard(shard_of(&state)).any(|piece| piece.contains(&state))
            {
                parent = Some(state);
            }
        });
        return Ok(parent);
    }
    for piece in level.pieces() {
        monitor.check_running()?;
        let leads_to_child = |state: &&D::State| {
            let mut is_parent = false;
            direction.outward(state, |next| is_parent |= next == *child);
            is_parent
        };
        if let Some(state) = piece.iter().find(leads_to_child) {
            return Ok(Some(state.clone()));
        }
    }
    Ok(None)
}
