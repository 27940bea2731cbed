//! Beam search (Lowerre, 1976).
//!
//! Breadth-first search that keeps, of each level, only the `width` states with the least g + h. With
//! unit costs a level's states all have the same g, so those are the ones with the least h. Ties go to the
//! one found first, and a state that was once kept is never taken again.
//!
//! The beam may drop every path to the goal, so running out of states proves nothing. But a path that is
//! cheaper than the one found must pass through a state that was dropped or that is still in the beam. So
//! the least g + h of those is a lower bound.

use hashbrown::HashSet;

use crate::base::cost::{Cost, plus};
use crate::base::report::Side::Forward;
use crate::base::report::{Answer, Stop};
use crate::engine::{Edge, Hasher, Monitor, Reservation, SearchTree, StateId, StateSpace};

/// A state that may join the next level.
struct Candidate {
    /// Twice its g + h, plus 1 unless it is a goal. So a goal comes first even if its neighbours have h = 0 too.
    rank: Cost,
    parent: StateId,
    edge: Edge,
}

pub(crate) fn search(
    monitor: &Monitor,
    space: &mut dyn StateSpace,
    width: usize,
) -> Answer<StateId> {
    let (mut tree, mut counters) = (SearchTree::new(monitor, Forward, space)?, monitor.counters());
    let mut level = space.roots(Forward).to_vec();
    tree.add_root(level[0])?;
    tree.count_opened(level[0], &mut counters);
    monitor.prove_cost_at_least(space.estimate(Forward, level[0]))?;

    let memory = Reservation::new(monitor, 0);
    let (mut candidates, mut seen) =
        (Vec::<Candidate>::new(), HashSet::with_hasher(Hasher::default()));
    let (mut successors, mut depth, mut least_dropped) = (Vec::new(), 0, Cost::MAX);
    while let Some(least_g) = level.iter().map(|&state| tree.cost(state)).min() {
        monitor.raise_bound(least_dropped.min(least_g));
        if !monitor.allows_depth(depth) {
            return Err(Stop::Depth);
        }
        counters.flush();
        monitor.finish_level(Forward, depth, level.len() as u64);
        let f = |state| tree.cost(state) + space.estimate(Forward, state);
        if let Some(&goal) = level.iter().find(|&&state| space.is_goal(state)) {
            monitor.raise_bound(level.iter().map(|&state| f(state)).fold(least_dropped, Cost::min));
            return Ok(Some(tree.path_to(goal)));
        }

        for &parent in &level {
            counters.expand()?;
            tree.close(parent);
            let rank = |state| {
                let h = space.estimate(Forward, state);
                Some((h, if monitor.costs.is_unit { h } else { tree.cost(state) + h } as f64))
            };
            tree.trace(space, parent, &|| level.clone(), &rank);
            space.expand(Forward, parent, &mut successors)?;
            counters.generated += successors.len() as u64;
            for &edge in &successors {
                let (g, h) = (plus(tree.cost(parent), edge.cost), space.estimate(Forward, edge.to));
                if !tree.has_reached(edge.to) {
                    let rank = 2 * (g + h) + Cost::from(h > 0 || !space.is_goal(edge.to));
                    memory.push(&mut candidates, Candidate { rank, parent, edge })?;
                } else if g < tree.cost(edge.to) {
                    least_dropped = least_dropped.min(g + h);
                }
            }
        }

        // Of the paths to one state, the first in this order is the cheapest, and only that is kept.
        candidates.sort_by_key(|candidate| candidate.rank);
        let mut kept = 0;
        for at in 0..candidates.len() {
            if kept <= width && memory.insert(&mut seen, candidates[at].edge.to)? {
                candidates.swap(kept, at);
                kept += 1;
            }
        }
        least_dropped = candidates[..kept]
            .get(width)
            .map_or(least_dropped, |first| least_dropped.min(first.rank / 2));
        candidates.truncate(kept.min(width));
        memory.clear_with_room(&mut level, candidates.len())?;
        level.extend(candidates.iter().map(|candidate| candidate.edge.to));
        space.keep_only(&mut level)?;
        for (&state, Candidate { parent, edge, .. }) in level.iter().zip(candidates.drain(..)) {
            tree.relax(parent, Edge { to: state, ..edge })?;
            tree.count_opened(state, &mut counters);
        }
        seen.clear();
        depth += 1;
    }
    if least_dropped == Cost::MAX { Ok(None) } else { Err(Stop::DeadEnd) }
}
