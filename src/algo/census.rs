//! A census, level by level: breadth-first search with no goal, until no state is left.
//!
//! No path is wanted, so a level is dropped as soon as it can no longer be met again.

use crate::base::report::{FARTHEST_KEPT, Stop};
use crate::engine::{BfsLevels, Direction, Growth, Keep, Monitor, Nowhere};

pub(crate) fn serial<D: Direction>(
    monitor: &Monitor,
    forward: D,
    start: D::State,
) -> Result<Vec<D::State>, Stop> {
    count(monitor, forward, start, |ball| ball.grow(&Nowhere))
}

pub(crate) fn parallel<D: Direction<State: Send + Sync> + Sync>(
    monitor: &Monitor,
    forward: D,
    start: D::State,
) -> Result<Vec<D::State>, Stop> {
    count(monitor, forward, start, |ball| ball.grow_parallel(&Nowhere))
}

/// Records each level with the monitor, and returns some of the last.
fn count<D: Direction>(
    monitor: &Monitor,
    forward: D,
    start: D::State,
    grow: impl Fn(&mut BfsLevels<D>) -> Result<Growth<D::State>, Stop>,
) -> Result<Vec<D::State>, Stop> {
    let mut ball = BfsLevels::new(monitor, forward, [start], Keep::Frontier)?;
    loop {
        ball.record_level();
        monitor.prove_at_least(ball.depth() + 1)?;
        if let Growth::Exhausted = grow(&mut ball)? {
            return Ok(ball.level(ball.depth()).take(FARTHEST_KEPT).cloned().collect());
        }
    }
}
