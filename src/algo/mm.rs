//! MM: a bidirectional A* whose sides meet in the middle (Holte, Felner, Sharon and Sturtevant, 2016).
//!
//! With ε as the least cost of a move (Sharon et al., 2016), a state's priority is
//!
//! ```text
//! pr = max(g + h, 2g + ε)
//! ```
//!
//! The side with the lower priority expands next. The second term keeps each side from going past half
//! of the cheapest cost. No path still to be found is cheaper than any of four bounds, so the search stops
//! once one of them reaches the best meeting. With a heuristic of 0 this is called MM0.

use super::half_search::{HalfSearches, from_both_ends};
use super::ties::Ties;
use crate::base::cost::Cost;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::{Age, Key, Monitor, OpenList, StateId, StateSpace};

pub(crate) fn search(
    monitor: &Monitor,
    space: &mut dyn StateSpace,
    ties: Option<Ties>,
) -> Answer<StateId> {
    from_both_ends(monitor, space, |halves| meet_in_the_middle(monitor, halves, ties))
}

fn meet_in_the_middle(
    monitor: &Monitor,
    mut halves: HalfSearches,
    ties: Option<Ties>,
) -> Answer<StateId> {
    let epsilon = monitor.costs.least;
    let priority = |g: Cost, h: Cost| (g + h).max(2 * g + epsilon);
    // Each side keeps its open states in three orders: by priority, by f and by g.
    let age = ties.map_or(Age::Newest, Ties::age);
    let mut open = Side::BOTH.map(|_| [(); 3].map(|()| OpenList::new(monitor, age)));
    let push = |[by_priority, by_f, by_g]: &mut [OpenList; 3], (g, h), state| -> Result<(), Stop> {
        let pr = priority(g, h);
        by_priority.push(ties.map_or(Key::high_first(pr, g), |ties| ties.key(pr, h)), state)?;
        by_f.push(Key::new(g + h, 0), state)?;
        by_g.push(Key::new(g, 0), state)
    };
    for side in Side::BOTH {
        for root in halves.open_roots(side)? {
            push(&mut open[side as usize], halves.g_and_h(side, root), root)?;
        }
    }

    let mut neighbours = Vec::new();
    while let (Some([pr_f, f_f, g_f]), Some([pr_b, f_b, g_b])) = (
        lowest(&halves, Side::Forward, &mut open[0])?,
        lowest(&halves, Side::Backward, &mut open[1])?,
    ) {
        let lower_bound = pr_f.min(pr_b).max(f_f).max(f_b).max(g_f + g_b + epsilon);
        if halves.best_cost() <= lower_bound {
            break;
        }
        halves.prove_at_least(lower_bound)?;

        let side = if pr_f <= pr_b { Side::Forward } else { Side::Backward };
        let open = &mut open[side as usize];
        let (_, state) = open[0].pop()?.expect("the list is not empty");
        halves.close(side, state);
        let edges = halves.expand(side, state, &mut neighbours, |halves| {
            let rank =
                |state| Some(halves.g_and_h(side, state)).map(|(g, h)| (h, priority(g, h) as f64));
            halves.tree(side).trace(halves.space, state, &|| open[0].in_order(), &rank);
        })?;
        for edge in halves.relax_all(side, state, edges)? {
            push(open, halves.g_and_h(side, edge.to), edge.to)?;
        }
    }
    halves.finish()
}

/// The lowest key in each of a side's lists, unless it has no open state.
fn lowest(
    halves: &HalfSearches,
    side: Side,
    lists: &mut [OpenList; 3],
) -> Result<Option<[Cost; 3]>, Stop> {
    let mut keys = [0; 3];
    for (key, list) in keys.iter_mut().zip(lists) {
        let Some((lowest, _)) = halves.tree(side).best_in(list)? else { return Ok(None) };
        *key = lowest;
    }
    Ok(Some(keys))
}
