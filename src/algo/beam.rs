//! Beam search (Lowerre, 1976).
//!
//! Breadth-first search that keeps, of each level, only the `width` states with the least h. Ties go
//! to the one found first, and a state that was once kept is never taken again. It may drop every
//! way to the goal, so running out of states proves nothing. But a shorter path than the one found
//! would have to pass through a dropped state, whose least g + h is therefore a lower bound.

use hashbrown::HashSet;

use crate::base::problem::{Heuristic, Problem};
use crate::base::report::{AnyPath, Attempt, Side, Stop};
use crate::engine::{Expansion, Hasher, Monitor, Nodes, Reservation, Trace};

pub(crate) fn search<P: Problem, H: Heuristic<P::State>>(
    monitor: &Monitor,
    problem: &P,
    heuristic: &H,
    start: P::State,
    is_goal: impl Fn(&P::State) -> bool,
    width: usize,
    trace: Trace<P::State>,
) -> Attempt<P::State> {
    let mut nodes = Nodes::new(monitor, problem.heap_bytes_per_state());
    let mut level = vec![nodes.add(start, None, |start| heuristic.estimate(start))?];
    monitor.prove_at_least(nodes[level[0]].estimate.moves as usize)?;
    let memory = Reservation::new(monitor, 0);
    let (mut candidates, mut met) = (Vec::new(), HashSet::with_hasher(Hasher::default()));
    let (mut counters, mut successors) = (monitor.counters(), Vec::new());
    let (mut g, mut least_dropped) = (0, None);
    while !level.is_empty() {
        counters.see_frontier(level.len(), g);
        monitor.raise_bound(least_dropped.unwrap_or(g).min(g));
        if !monitor.allows_depth(g) {
            return Err(Stop::Depth);
        }
        monitor.finish_level(Side::Forward, g, level.len() as u64);
        if let Some(&goal) = level.iter().find(|&&id| is_goal(&nodes[id].state)) {
            return Ok(Some(AnyPath(nodes.path_to(goal))));
        }
        for (done, &id) in level.iter().enumerate() {
            let (state, estimate) = (&nodes[id].state, &nodes[id].estimate);
            counters.expand()?;
            let shown = |id| Some((nodes[id].estimate.moves, nodes[id].estimate.moves.into()));
            Expansion::forward(state, g, level.len() - done)
                .ranked(estimate.moves, estimate.moves.into())
                .among(&|| nodes.open_list(id, level[done + 1..].iter().copied(), shown))
                .tell(trace);
            problem.successors(state, |next| successors.push(next));
            counters.generated += successors.len() as u64;
            for next in successors.drain(..) {
                if nodes.find(&next).is_none() && memory.insert(&mut met, next.clone())? {
                    memory.push(
                        &mut candidates,
                        (heuristic.update(estimate, state, &next), next, id),
                    )?;
                }
            }
        }
        g += 1;
        // A goal comes first even under a heuristic that cannot tell it from its neighbours.
        candidates.sort_by_key(|(estimate, state, _)| {
            (estimate.moves, estimate.moves > 0 || !is_goal(state))
        });
        let dropped = candidates.get(width).map(|(estimate, ..)| g + estimate.moves as usize);
        least_dropped = least_dropped.into_iter().chain(dropped).min();
        level.clear();
        met.clear();
        for (estimate, state, parent) in candidates.drain(..).take(width) {
            memory.push(&mut level, nodes.add(state, Some(parent), |_| estimate)?)?;
        }
    }
    least_dropped.map_or(Ok(None), |_| Err(Stop::DeadEnd))
}
