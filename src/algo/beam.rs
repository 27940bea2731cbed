//! Beam search (Lowerre, 1976).
//!
//! Breadth-first search that keeps, of each level, only the `width` states with the least h. Ties go
//! to the one found first, and a state that was once kept is never taken again. The beam may drop
//! every path to the goal, so running out of states proves nothing. But a path that is shorter than the
//! one found must pass through a dropped state, so the least g + h of those is a lower bound.

use hashbrown::HashSet;

use crate::base::report::{Answer, Side::Forward, Stop};
use crate::engine::{Hasher, Monitor, Reservation, SearchTree, StateId, StateSpace};

pub(crate) fn search(
    monitor: &Monitor,
    space: &mut dyn StateSpace,
    width: usize,
) -> Answer<StateId> {
    let (mut tree, mut counters) = (SearchTree::new(monitor, Forward), monitor.counters());
    let mut level = space.roots(Forward).to_vec();
    tree.relax(level[0], None)?;
    tree.count_opened(level[0], &mut counters);
    monitor.prove_at_least(space.estimate(Forward, level[0]) as usize)?;

    let memory = Reservation::new(monitor, 0);
    let (mut candidates, mut seen) = (Vec::new(), HashSet::with_hasher(Hasher::default()));
    let (mut successors, mut g, mut least_dropped) = (Vec::new(), 0, None);
    while !level.is_empty() {
        monitor.raise_bound(least_dropped.unwrap_or(g).min(g));
        if !monitor.allows_depth(g) {
            return Err(Stop::Depth);
        }
        counters.flush();
        monitor.finish_level(Forward, g, level.len() as u64);
        if let Some(&goal) = level.iter().find(|&&state| space.is_goal(state)) {
            return Ok(Some(tree.path_to(goal)));
        }
        for &state in &level {
            counters.expand()?;
            tree.close(state);
            let rank = |state| Some(space.estimate(Forward, state)).map(|h| (h, h as f64));
            tree.trace(space, state, &|| level.clone(), &rank);
            space.expand(Forward, state, &mut successors)?;
            counters.generated += successors.len() as u64;
            for &next in &successors {
                if !tree.has_reached(next) && memory.insert(&mut seen, next)? {
                    let h = space.estimate(Forward, next);
                    // A goal comes first, even if the heuristic gives its neighbours 0 too.
                    let rank = 2 * h + u64::from(h > 0 || !space.is_goal(next));
                    memory.push(&mut candidates, (rank, next, state))?;
                }
            }
        }
        g += 1;
        candidates.sort_by_key(|&(rank, ..)| rank);
        let dropped = candidates.get(width).map(|&(rank, ..)| g + rank as usize / 2);
        least_dropped = least_dropped.into_iter().chain(dropped).min();
        candidates.truncate(width);

        memory.clear_with_room(&mut level, candidates.len())?;
        level.extend(candidates.iter().map(|&(_, state, _)| state));
        space.keep_only(&mut level)?;
        for (&state, (.., parent)) in level.iter().zip(candidates.drain(..)) {
            tree.relax(state, Some(parent))?;
            tree.count_opened(state, &mut counters);
        }
        seen.clear();
    }
    least_dropped.map_or(Ok(None), |_| Err(Stop::DeadEnd))
}
