//! Best-first search: uniform-cost search (Dijkstra, 1959), A* (Hart, Nilsson and Raphael, 1968),
//! weighted A* (Pohl, 1970) and greedy search (Doran and Michie, 1966).
//!
//! Always expand the open state with the lowest priority f. The four differ in how they make f from
//! g, the cost of the moves so far, and h, the estimate of the cost that is left:
//!
//! | Search | f | Its path is |
//! |---|---|---|
//! | uniform-cost | g | a cheapest one |
//! | A* | g + h | a cheapest one, if h never overestimates |
//! | weighted A* | g + W·h | at most W times the cheapest |
//! | greedy | h | of any cost |
//!
//! For the first two, no solution costs less than the lowest f on the open list. So the first goal that
//! is taken from the list is a cheapest one, although the first that is put on it may not be. A state
//! that is reached again by a cheaper path is opened again, which keeps this true for a heuristic that is
//! not consistent. Greedy search reopens nothing.

use super::ties::Ties;
use crate::base::cost::{Cost, plus};
use crate::base::report::Side::Forward;
use crate::base::report::{Answer, Stop};
use crate::engine::{
    Age, Contours, Edge, KeptPaths, Key, Monitor, OpenList, PathSpace, SearchTree, StateId,
    StateSpace,
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Priority {
    UniformCost,
    AStar,
    Weighted(f64),
    Greedy,
}

impl Priority {
    fn f(self, g: Cost, h: Cost) -> f64 {
        match self {
            Self::UniformCost | Self::AStar => (g + h) as f64,
            Self::Weighted(weight) => g as f64 + weight * h as f64,
            Self::Greedy => h as f64,
        }
    }

    /// Unless `ties` says otherwise, they go to the smaller h, or for greedy search to the smaller g.
    #[inline]
    fn key(self, g: Cost, h: Cost, ties: Option<Ties>) -> Key {
        let (f, tie) = match self {
            Self::UniformCost | Self::AStar => (g + h, h),
            // The bits of floats that are not negative sort as the floats do.
            Self::Weighted(_) => (self.f(g, h).to_bits(), h),
            Self::Greedy => (h, g),
        };
        ties.map_or(Key::new(f, tie), |ties| ties.key(f, h))
    }
}

/// The textbook's variants of best-first search.
#[derive(Clone, Copy, Default)]
pub(crate) struct Variant {
    pub ties: Option<Ties>,
    /// Tree search keeps no closed set, and drops only the move straight back.
    pub is_tree: bool,
}

pub(crate) fn search(
    monitor: &Monitor,
    space: &mut dyn StateSpace,
    priority: Priority,
    variant: Variant,
) -> Answer<StateId> {
    // A depth limit needs the path with the fewest moves to each state, which may not be the one that is kept.
    let may_miss =
        monitor.must_count_moves() || monitor.has_depth_limit() && priority == Priority::Greedy;
    let kept = if variant.is_tree {
        Some(KeptPaths::All)
    } else {
        may_miss.then_some(KeptPaths::Undominated)
    };
    PathSpace::search(monitor, space, kept, &|space| {
        best_first(monitor, space, priority, variant.ties)
    })
}

fn best_first(
    monitor: &Monitor,
    space: &mut dyn StateSpace,
    priority: Priority,
    ties: Option<Ties>,
) -> Answer<StateId> {
    let usual_age = if priority == Priority::UniformCost { Age::Oldest } else { Age::Newest };
    let (mut tree, mut open) = (
        SearchTree::new(monitor, Forward, space)?,
        OpenList::new(monitor, ties.map_or(usual_age, Ties::age)),
    );
    let (mut contours, mut counters) = (Contours::new(monitor), monitor.counters());
    let is_exact = matches!(priority, Priority::UniformCost | Priority::AStar);
    let estimate = |space: &dyn StateSpace, state| {
        if priority == Priority::UniformCost { 0 } else { space.estimate(Forward, state) }
    };

    for &start in space.roots(Forward) {
        if !is_exact {
            let one_move = if space.is_goal(start) { 0 } else { monitor.costs.least };
            monitor.prove_cost_at_least(estimate(space, start).max(one_move))?;
        }
        if tree.add_root(start)? {
            tree.count_opened(start, &mut counters);
            open.push(priority.key(0, estimate(space, start), ties), start)?;
        }
    }

    // The least g + h of the paths that the depth limit has cut off.
    let (mut successors, mut least_cut) = (Vec::new(), Cost::MAX);
    while let Some((f, state)) = tree.close_best(&mut open, space)? {
        if is_exact {
            contours.raise(f.min(least_cut), &mut counters)?;
        }
        if space.is_goal(state) {
            if let Priority::Weighted(_) = priority {
                monitor.raise_bound(
                    lowest_open_cost(space, &tree).min(tree.cost(state)).min(least_cut),
                );
            }
            return Ok(Some(tree.path_to(state)));
        }

        counters.expand()?;
        contours.count(Forward);
        tree.trace(space, state, &|| open.in_order(), &|state| {
            let h = estimate(space, state);
            (priority != Priority::UniformCost).then(|| (h, priority.f(tree.cost(state), h)))
        });
        let mut edges = tree.expand(space, state, &mut successors, &mut counters)?;
        if priority == Priority::Greedy {
            edges = retain(edges, |edge| !tree.has_reached(edge.to));
        }
        if monitor.has_depth_limit() {
            edges = retain(edges, |edge| {
                let f = || plus(tree.cost(state), edge.cost) + estimate(space, edge.to);
                let is_allowed = monitor.allows_depth(match monitor.bounds_count_moves() {
                    // An exact search stops as soon as its lowest f passes the depth limit.
                    true if is_exact => 0,
                    true => f() as usize,
                    false => tree.depth(state) + 1,
                });
                if !is_allowed && !tree.has_reached(edge.to) {
                    least_cut = least_cut.min(f());
                }
                is_allowed
            });
        }
        let opened = tree.relax_all(state, edges)?;
        for &Edge { to: next, cost: g } in opened {
            open.push(priority.key(g, estimate(space, next), ties), next)?;
        }
        if let Some(edge) = opened.last() {
            tree.count_opened(edge.to, &mut counters);
        }
    }
    if least_cut == Cost::MAX {
        return Ok(None);
    } else if is_exact {
        contours.raise(least_cut, &mut counters)?;
    }
    Err(Stop::Depth)
}

/// The lowest g + h on the open list. If states are reopened, some open state lies on a cheapest path
/// with its true g, so this is a lower bound on the solution.
fn lowest_open_cost(space: &dyn StateSpace, tree: &SearchTree) -> Cost {
    let costs = tree.open_states().map(|state| tree.cost(state) + space.estimate(Forward, state));
    costs.min().unwrap_or(Cost::MAX)
}

/// The `edges` that are `wanted`, in their order.
fn retain(edges: &mut [Edge], mut wanted: impl FnMut(Edge) -> bool) -> &mut [Edge] {
    let mut kept = 0;
    for index in 0..edges.len() {
        edges[kept] = edges[index];
        kept += usize::from(wanted(edges[kept]));
    }
    &mut edges[..kept]
}
