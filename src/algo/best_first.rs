//! Best-first search: A* (Hart, Nilsson and Raphael, 1968), weighted A* (Pohl, 1970) and greedy search
//! (Doran and Michie, 1966).
//!
//! Always expand the open state with the lowest priority f. The three differ in how they make f from
//! g, the moves made so far, and h, the estimate of the moves left:
//!
//! | Search | f | Its path is |
//! |---|---|---|
//! | A* | g + h | a shortest one, if h never overestimates |
//! | weighted A* | g + W·h | at most W times the shortest |
//! | greedy | h | of any length |
//!
//! For A*, no solution is shorter than the lowest f on the open list, so the first goal that is taken
//! from the list is a nearest one. A state that is reached again by a shorter path is opened again,
//! which keeps this true for a heuristic that is not consistent. Greedy search reopens nothing.

use crate::base::report::{Answer, Side::Forward, Stop};
use crate::engine::{Contours, Cost, Key, Monitor, OpenList, SearchTree, StateId, StateSpace};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Priority {
    AStar,
    Weighted(f64),
    Greedy,
}

impl Priority {
    fn f(self, g: Cost, h: Cost) -> f64 {
        match self {
            Self::AStar => (g + h) as f64,
            Self::Weighted(weight) => g as f64 + weight * h as f64,
            Self::Greedy => h as f64,
        }
    }

    /// Ties go to the smaller h, or for greedy search to the smaller g, and then to the newest state.
    fn key(self, g: Cost, h: Cost) -> Key {
        match self {
            Self::AStar => (g + h, h),
            // The bits of floats that are not negative sort as the floats do.
            Self::Weighted(_) => (self.f(g, h).to_bits(), h),
            Self::Greedy => (h, g),
        }
    }
}

pub(crate) fn search(
    monitor: &Monitor,
    space: &mut dyn StateSpace,
    priority: Priority,
) -> Answer<StateId> {
    let (mut tree, mut open) = (SearchTree::new(monitor, Forward), OpenList::new(monitor));
    let (mut contours, mut counters) = (Contours::new(monitor), monitor.counters());
    let is_exact = priority == Priority::AStar;
    let start = space.roots(Forward)[0];
    if !is_exact {
        let estimate = space.estimate(Forward, start) as usize;
        monitor.prove_at_least(estimate.max(usize::from(!space.is_goal(start))))?;
    }
    tree.relax(start, None)?;
    tree.count_opened(start, &mut counters);
    open.push(priority.key(0, space.estimate(Forward, start)), start)?;

    let (mut successors, mut was_cut) = (Vec::new(), false);
    while let Some((f, state)) = open.pop() {
        if !tree.close(state) {
            continue;
        } else if is_exact {
            contours.raise(f, &mut counters)?;
        }
        if space.is_goal(state) {
            if let Priority::Weighted(_) = priority {
                monitor.raise_bound(lowest_open_cost(space, &tree).min(tree.cost(state)) as usize);
            }
            return Ok(Some(tree.path_to(state)));
        }
        counters.expand()?;
        contours.count(Forward);
        tree.trace(space, state, &|| open.in_order(), &|state| {
            let h = space.estimate(Forward, state);
            Some((h, priority.f(tree.cost(state), h)))
        });
        space.expand(Forward, state, &mut successors)?;
        counters.generated += successors.len() as u64;
        let g = tree.cost(state) + 1;
        for &next in &successors {
            if priority == Priority::Greedy && tree.has_reached(next) {
                continue;
            }
            // A* needs no such cut, since it stops as soon as its lowest f passes the depth limit.
            if !is_exact && !monitor.allows_depth((g + space.estimate(Forward, next)) as usize) {
                was_cut = true;
            } else if tree.relax(next, Some(state))? {
                tree.count_opened(next, &mut counters);
                open.push(priority.key(g, space.estimate(Forward, next)), next)?;
            }
        }
    }
    if was_cut { Err(Stop::Depth) } else { Ok(None) }
}

/// The lowest g + h on the open list. If states are reopened, some open state lies on a shortest path
/// with its true g, so this is a lower bound on the solution.
fn lowest_open_cost(space: &dyn StateSpace, tree: &SearchTree) -> Cost {
    let costs = tree.open_states().map(|state| tree.cost(state) + space.estimate(Forward, state));
    costs.min().unwrap_or(Cost::MAX)
}
