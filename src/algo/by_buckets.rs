//! A* and BAE* that expand a *bucket* at a time, so that threads can share the work (Siag et al., 2024).
//!
//! A bucket is all the open states with the same g and the same estimates. They have the same priority,
//! so they can be expanded in any order, or at once. The priorities and the rules for stopping are those of
//! [A*](super::best_first) and [BAE*](super::baestar). Among equal priorities the lowest g goes first, so
//! that a bucket is complete when its turn comes. That makes more expansions than their usual order does,
//! and each is far cheaper.

use std::hash::Hash;

use crate::base::cost::Cost;
use crate::base::report::Side::{Backward, Forward};
use crate::base::report::{Answer, Side, Stop};
use crate::engine::{
    BucketPriority, BucketSearch, Buckets, Contours, FarEnd, Informed, Monitor, UNSUITED,
};

/// Records a lower bound on the cost, and expands the first buckets of a side.
type Expand<'a> = &'a mut dyn FnMut(&mut dyn Buckets, Side, Cost) -> Result<(), Stop>;

fn astar(buckets: &mut dyn Buckets, expand: Expand) -> Result<(), Stop> {
    while let Some(f) = buckets.lowest_priority(Forward)
        && f < buckets.best_cost()
    {
        expand(buckets, Forward, f)?;
    }
    Ok(())
}

/// The bound rises only when a side has no bucket left of its lowest priority. So a side keeps its turn
/// until then, and the turn goes to the side with less to do.
fn baestar(buckets: &mut dyn Buckets, expand: Expand) -> Result<(), Stop> {
    let (mut side, mut last_sum) = (Forward, None);
    while let (Some(forward), Some(backward)) =
        (buckets.lowest_priority(Forward), buckets.lowest_priority(Backward))
    {
        let lower_bound = (forward + backward).div_ceil(2);
        if buckets.best_cost() < lower_bound + buckets.least_gain() {
            break;
        } else if last_sum.replace(forward + backward) != Some(forward + backward) {
            side = if buckets.waiting(Forward) <= buckets.waiting(Backward) {
                Forward
            } else {
                Backward
            };
        }
        expand(buckets, side, lower_bound)?;
    }
    Ok(())
}

/// Runs BAE* if the `problem` lists its goals, and otherwise A*. Where buckets do not suit the problem, the
/// `serial` form of the algorithm takes over.
pub(crate) fn search<S: Clone + Eq + Hash + Send + Sync>(
    monitor: &Monitor,
    problem: Informed<S>,
    serial: &dyn Fn() -> Answer<S>,
) -> Answer<S> {
    let serial = || {
        monitor.see_handover();
        serial()
    };
    // A bucket does not know how many moves each of its states has made.
    if monitor.must_count_moves() || problem.moves.dense().is_some() {
        return serial();
    }
    let has_memos = problem.to_goal.memo_of(&problem.start).is_some();
    // On one of the pool's own threads, each of the many short steps starts sooner.
    let answer = rayon::scope(|_| {
        if const { size_of::<S>() <= size_of::<u128>() } && has_memos {
            run::<S, 2>(monitor, problem)
        } else {
            run::<S, 0>(monitor, problem)
        }
    });
    if matches!(answer, Err(UNSUITED)) { serial() } else { answer }
}

fn run<S: Clone + Eq + Hash + Send + Sync, const MEMOS: usize>(
    monitor: &Monitor,
    problem: Informed<S>,
) -> Answer<S> {
    let is_two_ended = matches!(problem.far_end, FarEnd::Goals(..));
    let priority: BucketPriority = match is_two_ended {
        true => |g, ahead, behind| Some(g + ahead + g.checked_sub(behind)?),
        false => |g, ahead, _| Some(g + ahead),
    };
    let mut buckets = BucketSearch::<S, MEMOS>::new(monitor, problem, priority)?;
    deepen(monitor, &mut buckets, if is_two_ended { baestar } else { astar })?;
    buckets.path()
}

/// Runs `algorithm`, and reports the bounds that it proves.
fn deepen(
    monitor: &Monitor,
    buckets: &mut dyn Buckets,
    algorithm: fn(&mut dyn Buckets, Expand) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let (mut contours, mut counters) = (Contours::new(monitor), monitor.counters());
    algorithm(buckets, &mut |buckets, side, lower_bound| {
        contours.raise(lower_bound, &mut counters)?;
        let before = monitor.expanded();
        buckets.expand_first(side, lower_bound)?;
        contours.count_all(side, monitor.expanded() - before);
        Ok(())
    })?;
    match buckets.best_cost() {
        Cost::MAX => Ok(()),
        cost => contours.raise(cost, &mut counters),
    }
}
