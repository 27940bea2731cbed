//! Bidirectional uniform-cost search (Nicholson, 1966).
//!
//! Run Dijkstra's algorithm from the start and from the goals, always on the side whose next state is
//! cheaper. The first meeting need not be the cheapest. But any path that is still to be found leads
//! from an open state of one side to an open state of the other, by at least one move. So the search stops
//! once the two lowest g and the cheapest move add up to the cost of the best meeting.

use super::half_search::{HalfSearches, from_both_ends};
use super::ties::Ties;
use crate::base::report::{Answer, Side};
use crate::engine::{Age, Key, Monitor, OpenList, StateId, StateSpace};

pub(crate) fn search(
    monitor: &Monitor,
    space: &mut dyn StateSpace,
    ties: Option<Ties>,
) -> Answer<StateId> {
    from_both_ends(monitor, space, |halves| uniform_cost(monitor, halves, ties))
}

fn uniform_cost(
    monitor: &Monitor,
    mut halves: HalfSearches,
    ties: Option<Ties>,
) -> Answer<StateId> {
    let mut open = Side::BOTH.map(|_| OpenList::new(monitor, ties.map_or(Age::Oldest, Ties::age)));
    for side in Side::BOTH {
        for root in halves.open_roots(side)? {
            open[side as usize].push(Key::new(0, 0), root)?;
        }
    }

    let mut neighbours = Vec::new();
    while let (Some(forward), Some(backward)) =
        (open[0].lowest_priority()?, open[1].lowest_priority()?)
    {
        let lower_bound = forward + backward + monitor.costs.least;
        if halves.best_cost() <= lower_bound {
            break;
        }
        halves.prove_at_least(lower_bound)?;

        let side = if forward <= backward { Side::Forward } else { Side::Backward };
        let open = &mut open[side as usize];
        let Some((_, state)) = open.pop()?.filter(|&(_, state)| halves.close(side, state)) else {
            continue;
        };
        let edges = halves.expand(side, state, &mut neighbours, |halves| {
            halves.tree(side).trace(halves.space, state, &|| open.in_order(), &|_| None);
        })?;
        for edge in halves.relax_all(side, state, edges)? {
            open.push(Key::new(edge.cost, 0), edge.to)?;
        }
    }
    halves.finish()
}
