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
//! both are consistent, no path still to be found is cheaper than the mean of the two sides' lowest b.
//! The sides take turns until that mean reaches the best path seen.

use super::half_search::{HalfSearches, from_both_ends};
use super::ties::Ties;
use crate::base::cost::Cost;
use crate::base::problem::Structure;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::{Age, Key, Monitor, OpenList, StateId, StateSpace};

pub(crate) fn search(
    monitor: &Monitor,
    space: &mut dyn StateSpace,
    ties: Option<Ties>,
) -> Answer<StateId> {
    from_both_ends(monitor, space, |halves| baestar(monitor, halves, ties))
}

fn baestar(monitor: &Monitor, mut halves: HalfSearches, ties: Option<Ties>) -> Answer<StateId> {
    // With one goal and no odd cycles, the lengths of two solutions differ by 2 or more.
    let has_parity = monitor.costs.is_unit
        && halves.space.structure() == Structure::Bipartite
        && halves.space.roots(Side::Backward).len() == 1;
    let least_gain = if has_parity { 2 } else { monitor.costs.step };
    let mut open = Side::BOTH.map(|_| OpenList::new(monitor, ties.map_or(Age::Newest, Ties::age)));
    for side in Side::BOTH {
        for root in halves.open_roots(side)? {
            open[side as usize].push(key(&halves, side, root, ties)?, root)?;
        }
    }

    let mut neighbours = Vec::new();
    for side in Side::BOTH.into_iter().cycle() {
        let (Some(forward), Some(backward)) =
            (open[0].lowest_priority()?, open[1].lowest_priority()?)
        else {
            break;
        };
        let lower_bound = (forward + backward).div_ceil(2);
        if halves.best_cost() < lower_bound + least_gain {
            break;
        }
        halves.prove_at_least(lower_bound)?;

        let open = &mut open[side as usize];
        let Some((_, state)) = open.pop()?.filter(|&(_, state)| halves.close(side, state)) else {
            continue;
        };
        let edges = halves.expand(side, state, &mut neighbours, |halves| {
            let rank = |state| {
                Some((
                    halves.space.estimate(side, state),
                    key(halves, side, state, ties).ok()?.priority as f64,
                ))
            };
            halves.tree(side).trace(halves.space, state, &|| open.in_order(), &rank);
        })?;
        let (ahead, behind) = estimates(&halves, side, state);
        for edge in &*edges {
            let (next_ahead, next_behind) = estimates(&halves, side, edge.to);
            if ahead > next_ahead + edge.cost || next_behind > behind + edge.cost {
                return Err(Stop::Inconsistent);
            }
        }
        edges.reverse();
        for edge in halves.relax_all(side, state, edges)? {
            open.push(key(&halves, side, edge.to, ties)?, edge.to)?;
        }
    }
    halves.finish()
}

/// h_ahead and h_behind.
fn estimates(halves: &HalfSearches, side: Side, state: StateId) -> (Cost, Cost) {
    (halves.space.estimate(side, state), halves.space.estimate(side.opposite(), state))
}

/// The priority b. Unless `ties` says otherwise, they go to the larger g.
fn key(halves: &HalfSearches, side: Side, state: StateId, ties: Option<Ties>) -> Result<Key, Stop> {
    let (g, (ahead, behind)) = (halves.tree(side).cost(state), estimates(halves, side, state));
    let error = g.checked_sub(behind).ok_or(Stop::Inconsistent)?;
    let b = g + ahead + error;
    Ok(ties.map_or(Key::high_first(b, g), |ties| ties.key(b, ahead)))
}
