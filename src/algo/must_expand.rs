//! The fewest expansions that any front-to-end bidirectional search could need (Eckerle, Chen,
//! Sturtevant, Zilles and Holte, 2017).
//!
//! With C* as the cheapest cost and ε as the least cost of a move, a forward state u and a backward
//! state v are a *must-expand pair* if
//!
//! ```text
//! f(u) < C*,   f(v) < C*   and   g(u) + g(v) + ε < C*
//! ```
//!
//! A move from u to v would then make a cheaper path, so a search that knows only that its heuristics are
//! admissible must expand one of them. The states that it expands are therefore a *vertex cover* of the
//! pairs. A smallest cover takes the forward states below some g, and the backward states that pair with
//! any that is left (Shaham, Felner, Chen and Sturtevant, 2017).

use crate::base::cost::Cost;
use crate::base::report::{Side, Stop};
use crate::engine::{Age, Key, Monitor, OpenList, Reservation, SearchTree, StateSpace};

/// The size of a smallest cover, or `None` if there is no solution.
pub(crate) fn count(monitor: &Monitor, space: &mut dyn StateSpace) -> Result<Option<u64>, Stop> {
    let (forward, Some(cheapest)) = below_cheapest(monitor, space, Side::Forward, None)? else {
        return Ok(None);
    };
    let (backward, _) = below_cheapest(monitor, space, Side::Backward, Some(cheapest))?;
    let partners =
        |&g: &Cost| backward.partition_point(|&other| g + other + monitor.costs.least < cheapest);
    let covers = forward.iter().enumerate().map(|(taken, first_left)| taken + partners(first_left));
    Ok(covers.chain([forward.len()]).min().map(|size| size as u64))
}

/// Runs A* from the roots of `side`, until its f reaches the `cheapest` cost or, if that is not known,
/// until it finds it. Returns the g of each state with a lower f, ascending, and that cost.
fn below_cheapest(
    monitor: &Monitor,
    space: &mut dyn StateSpace,
    side: Side,
    mut cheapest: Option<Cost>,
) -> Result<(Vec<Cost>, Option<Cost>), Stop> {
    let (mut tree, mut open) =
        (SearchTree::new(monitor, side, space)?, OpenList::new(monitor, Age::Newest));
    for &root in space.roots(side) {
        tree.add_root(root)?;
        open.push(Key::new(space.estimate(side, root), 0), root)?;
    }
    let (mut counters, mut neighbours, mut expanded) = (monitor.counters(), Vec::new(), Vec::new());
    let memory = Reservation::new(monitor, 0);
    while let Some((f, state)) = tree.close_best(&mut open, space)?
        && cheapest.is_none_or(|cost| f < cost)
    {
        if side == Side::Forward && space.is_goal(state) {
            cheapest = Some(f);
            break;
        }
        counters.expand()?;
        memory.push(&mut expanded, state)?;
        let edges = tree.expand(space, state, &mut neighbours, &mut counters)?;
        for edge in tree.relax_all(state, edges)? {
            let h = space.estimate(side, edge.to);
            open.push(Key::new(edge.cost + h, h), edge.to)?;
        }
    }
    expanded.sort_unstable_by_key(|&state| (tree.cost(state), state.index()));
    expanded.dedup();
    expanded.retain(|&state| Some(tree.cost(state) + space.estimate(side, state)) < cheapest);
    Ok((expanded.into_iter().map(|state| tree.cost(state)).collect(), cheapest))
}
