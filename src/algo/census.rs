//! A census, level by level: breadth-first search with no goal, until no state is left.
//!
//! No path is wanted, so a level is dropped as soon as it can no longer be met again.

use crate::base::report::{FARTHEST_KEPT, Stop};
use crate::engine::{Ball, Direction, Growth, Keep, Meter, Nowhere};

pub(crate) fn serial<D: Direction>(
    meter: &Meter,
    forward: D,
    start: D::State,
) -> Result<Vec<D::State>, Stop> {
    count(meter, forward, start, |ball| ball.grow(&Nowhere))
}

pub(crate) fn parallel<D: Direction<State: Send + Sync> + Sync>(
    meter: &Meter,
    forward: D,
    start: D::State,
) -> Result<Vec<D::State>, Stop> {
    count(meter, forward, start, |ball| ball.grow_parallel(&Nowhere))
}

/// Records each level with the meter, and returns some of the last.
fn count<D: Direction>(
    meter: &Meter,
    forward: D,
    start: D::State,
    grow: impl Fn(&mut Ball<D>) -> Result<Growth<D::State>, Stop>,
) -> Result<Vec<D::State>, Stop> {
    let mut ball = Ball::new(meter, forward, [start], Keep::Frontier)?;
    loop {
        ball.record_level();
        meter.prove_at_least(ball.depth() + 1)?;
        if let Growth::Exhausted = grow(&mut ball)? {
            return Ok(ball.level(ball.depth()).take(FARTHEST_KEPT).cloned().collect());
        }
    }
}
