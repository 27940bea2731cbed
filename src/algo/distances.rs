//! Dijkstra's algorithm without a goal, which finds the distance of every state from the roots.

use crate::base::cost::Cost;
use crate::base::report::{Side, Stop};
use crate::engine::{Age, Key, Monitor, OpenList, SearchTree, StateId, StateSpace};

/// Calls `visit` with each state that `side` can reach and its distance, from the nearest to the
/// farthest.
pub(crate) fn search(
    monitor: &Monitor,
    space: &mut dyn StateSpace,
    side: Side,
    visit: &mut dyn FnMut(StateId, Cost),
) -> Result<(), Stop> {
    let (mut tree, mut open) =
        (SearchTree::new(monitor, side, space)?, OpenList::new(monitor, Age::Oldest));
    for &root in space.roots(side) {
        tree.add_root(root)?;
        open.push(Key::new(0, 0), root)?;
    }
    let (mut counters, mut neighbours) = (monitor.counters(), Vec::new());
    while let Some((distance, state)) = tree.close_best(&mut open, space)? {
        visit(state, distance);
        counters.expand()?;
        let edges = tree.expand(space, state, &mut neighbours, &mut counters)?;
        for edge in tree.relax_all(state, edges)? {
            open.push(Key::new(edge.cost, 0), edge.to)?;
        }
    }
    Ok(())
}
