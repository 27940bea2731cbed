//! BAE*: bidirectional A* with error terms (Sadhukhan, 2013; Alcázar, Riddle and Barley, 2020).
//!
//! When a side reaches a state, it knows the true distance g from its own end. So it also knows by how
//! much the other side's heuristic underestimates that distance. It adds this error to A*'s priority:
//!
//! ```text
//! b = g + h_ahead + (g - h_behind)
//! ```
//!
//! Here h_ahead estimates the distance to the far end, and h_behind the distance back to its own. If
//! both are consistent, no path still to be found is shorter than the mean of the two sides' lowest b.
//! The sides take turns until that mean reaches the best path seen.

use super::half_search::HalfSearches;
use crate::base::problem::Structure;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::{Cost, Key, Monitor, OpenList, StateId, StateSpace};

pub(crate) fn search(monitor: &Monitor, space: &mut dyn StateSpace) -> Answer<StateId> {
    // With one goal and no odd cycles, the lengths of two solutions differ by 2 or more.
    let has_parity =
        space.structure() == Structure::Bipartite && space.roots(Side::Backward).len() == 1;
    let least_gain = if has_parity { 2 } else { 1 };
    let mut halves = HalfSearches::new(monitor, space);
    let mut open = [OpenList::new(monitor), OpenList::new(monitor)];
    for side in Side::BOTH {
        for root in halves.open_roots(side)? {
            open[side as usize].push(key(&halves, side, root)?, root)?;
        }
    }

    let mut neighbours = Vec::new();
    for side in Side::BOTH.into_iter().cycle() {
        let [Some(forward), Some(backward)] = open.each_ref().map(OpenList::lowest_priority) else {
            break;
        };
        let lower_bound = (forward + backward).div_ceil(2);
        if halves.best_cost() < lower_bound + least_gain {
            break;
        }
        halves.prove_at_least(lower_bound)?;

        let open = &mut open[side as usize];
        let Some((_, state)) = open.pop().filter(|&(_, state)| halves.close(side, state)) else {
            continue;
        };
        halves.expand(side, state, &mut neighbours, |halves| {
            let rank = |state| {
                Some((halves.space.estimate(side, state), key(halves, side, state).ok()?.0 as f64))
            };
            halves.tree(side).trace(halves.space, state, &|| open.in_order(), &rank);
        })?;
        let (ahead, behind) = estimates(&halves, side, state);
        for &next in neighbours.iter().rev() {
            let (next_ahead, next_behind) = estimates(&halves, side, next);
            if ahead > next_ahead + 1 || next_behind > behind + 1 {
                return Err(Stop::Inconsistent);
            }
            if halves.relax(side, next, Some(state))? {
                open.push(key(&halves, side, next)?, next)?;
            }
        }
    }
    halves.finish()
}

/// h_ahead and h_behind.
fn estimates(halves: &HalfSearches, side: Side, state: StateId) -> (Cost, Cost) {
    (halves.space.estimate(side, state), halves.space.estimate(side.opposite(), state))
}

/// The priority b, with ties going to the larger g.
fn key(halves: &HalfSearches, side: Side, state: StateId) -> Result<Key, Stop> {
    let (g, (ahead, behind)) = (halves.tree(side).cost(state), estimates(halves, side, state));
    let error = g.checked_sub(behind).ok_or(Stop::Inconsistent)?;
    Ok((g + ahead + error, Cost::MAX - g))
}
