//! Iterative deepening (Korf, 1985).
//!
//! Search depth first to a limit of 0 moves, then 1, and so on, never undoing the last move. The
//! first goal found is a nearest one, as in breadth-first search, but only one path is stored. The
//! first move is tried first.

use std::hash::Hash;

use super::exhaustion_check::ExhaustionCheck;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::{Expansion, Monitor, Moves, OpenNode, PassEnd, Reservation, Target, Trace};

pub(crate) fn search<S: Clone + Eq + Hash>(
    monitor: &Monitor,
    moves: &dyn Moves<S>,
    start: S,
    goal: &dyn Target<S>,
    mut exhaustion_check: ExhaustionCheck<S>,
    trace: Trace<S>,
) -> Answer<S> {
    let mut limit = 0;
    loop {
        monitor.prove_at_least(limit)?;
        let before = monitor.expanded();
        let next_limit = match depth_limited(monitor, moves, &start, goal, limit, trace)? {
            PassEnd::Found(path) => return Ok(Some(path)),
            PassEnd::Failed { next_bound } => next_bound,
        };
        monitor.finish_level(Side::Forward, limit, monitor.expanded() - before);
        if next_limit.is_none() || exhaustion_check.proves_unreachable()? {
            return Ok(None);
        }
        limit += 1;
    }
}

/// A state at the limit is compared with the goal, but not expanded.
fn depth_limited<S: Clone + Eq>(
    monitor: &Monitor,
    moves: &dyn Moves<S>,
    start: &S,
    goal: &dyn Target<S>,
    limit: usize,
    trace: Trace<S>,
) -> Result<PassEnd<S>, Stop> {
    let (memory, mut counters) =
        (Reservation::new(monitor, moves.heap_bytes_per_state()), monitor.counters());
    let (mut stack, mut path, mut successors) = (vec![(start.clone(), 0)], Vec::new(), Vec::new());
    let mut next_bound = None;
    counters.see_frontier(1, 0);
    while let Some((state, g)) = stack.pop() {
        path.truncate(g);
        memory.push(&mut path, state)?;
        memory.raise_states_to((path.len() + stack.len()) as u64)?;
        if goal.find(&path[g..]).is_some() {
            return Ok(PassEnd::Found(path));
        } else if g == limit {
            next_bound = Some(limit as u64 + 1);
            continue;
        }
        counters.expand()?;
        trace.inspect(|watcher| tell(watcher, &path, &stack));
        moves.neighbours(Side::Forward, &path[g..], &mut successors);
        counters.generated += successors.len() as u64;
        for next in successors.drain(..).rev().filter(|next| path[..g].last() != Some(next)) {
            memory.push(&mut stack, (next, g + 1))?;
            counters.see_frontier(stack.len(), g + 1);
        }
    }
    Ok(PassEnd::Failed { next_bound })
}

/// Reports the expansion of the last state of `path`. The parent of each state on the stack lies on
/// that path.
fn tell<S: Clone>(watcher: &dyn Fn(Expansion<S>), path: &[S], stack: &[(S, usize)]) {
    let node = |state: &S, moves: usize| OpenNode {
        state: state.clone(),
        parent: path[..moves].last().cloned(),
        moves,
        g: moves as f64,
        estimate: None,
    };
    watcher(Expansion {
        side: Side::Forward,
        node: node(&path[path.len() - 1], path.len() - 1),
        frontier: stack.len() + 1,
        others: &|| stack.iter().rev().map(|(state, moves)| node(state, *moves)).collect(),
    });
}
