//! Iterative deepening (Korf, 1985).
//!
//! Search depth first to a limit of 0 moves, then 1, and so on, never undoing the last move. The
//! first goal found is a nearest one, as in breadth-first search, but only one path is stored. The
//! first move is tried first. A [`ExhaustionCheck`] ends the search where no goal can be reached.

use super::exhaustion_check::ExhaustionCheck;
use crate::base::problem::Problem;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::{Expansion, Monitor, OpenNode, Pass, Reservation, Trace};

/// The scout may visit `exhaustion_check_states`: none if a path is known to exist.
pub(crate) fn search<P: Problem>(
    monitor: &Monitor,
    problem: &P,
    start: P::State,
    is_goal: impl Fn(&P::State) -> bool,
    exhaustion_check_states: u64,
    trace: Trace<P::State>,
) -> Answer<P::State> {
    let (mut scout, mut limit) = (ExhaustionCheck::new(exhaustion_check_states), 0);
    loop {
        monitor.prove_at_least(limit)?;
        let before = monitor.expanded();
        let next_limit = match depth_limited(monitor, problem, &start, &is_goal, limit, trace)? {
            Pass::Found(path) => return Ok(Some(path)),
            Pass::Failed { next_bound } => next_bound,
        };
        monitor.finish_level(Side::Forward, limit, monitor.expanded() - before);
        if next_limit.is_none() || scout.proves_unreachable(monitor, problem, &start, &is_goal)? {
            return Ok(None);
        }
        limit += 1;
    }
}

/// A state at the limit is compared with the goal, but not expanded.
fn depth_limited<P: Problem>(
    monitor: &Monitor,
    problem: &P,
    start: &P::State,
    is_goal: impl Fn(&P::State) -> bool,
    limit: usize,
    trace: Trace<P::State>,
) -> Result<Pass<P::State>, Stop> {
    let (memory, mut counters) =
        (Reservation::new(monitor, problem.heap_bytes_per_state()), monitor.counters());
    let (mut stack, mut path, mut successors) = (vec![(start.clone(), 0)], Vec::new(), Vec::new());
    let mut next_bound = None;
    counters.see_frontier(1, 0);
    while let Some((state, g)) = stack.pop() {
        path.truncate(g);
        memory.push(&mut path, state)?;
        memory.raise_states_to((path.len() + stack.len()) as u64)?;
        if is_goal(&path[g]) {
            return Ok(Pass::Found(path));
        } else if g == limit {
            next_bound = Some(limit as u64 + 1);
            continue;
        }
        counters.expand()?;
        Expansion::forward(&path[g], g, stack.len() + 1)
            .among(&|| open_list(&path, &stack))
            .tell(trace);
        problem.successors(&path[g], |next| successors.push(next));
        counters.generated += successors.len() as u64;
        for next in successors.drain(..).rev().filter(|next| path[..g].last() != Some(next)) {
            memory.push(&mut stack, (next, g + 1))?;
            counters.see_frontier(stack.len(), g + 1);
        }
    }
    Ok(Pass::Failed { next_bound })
}

/// For a trace: the end of `path`, and then the stack, whose parents all lie on the path.
fn open_list<S: Clone>(path: &[S], stack: &[(S, usize)]) -> Vec<OpenNode<S>> {
    let first = (path[path.len() - 1].clone(), path.len() - 1);
    let waiting = |(state, moves): (S, usize)| OpenNode {
        state,
        parent: path[..moves].last().cloned(),
        moves,
        estimate: None,
    };
    std::iter::once(first).chain(stack.iter().rev().cloned()).map(waiting).collect()
}
