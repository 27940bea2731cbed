//! Finds every cheapest solution, once their cost is known, as a graph of the states that lie on one.
//!
//! A* goes on until every state whose f is at most that cost is closed, so each has its true g. A move is
//! *tight* if its cost is just the difference between the g of its two states. The cheapest solutions are
//! exactly the paths of tight moves from the start to a goal.

use std::collections::HashMap;

use crate::base::cost::{Cost, plus};
use crate::base::report::Side::Forward;
use crate::base::report::Stop;
use crate::engine::{
    Age, Edge, Hasher, Key, OpenList, Reservation, SearchTree, StateId, StateSpace,
};

/// The states that lie on a cheapest solution, each with its g and the tight moves from it.
pub(crate) type TightGraph = HashMap<StateId, (Cost, Vec<Edge>), Hasher>;

/// The heuristic of `space` must be consistent.
pub(crate) fn search(
    memory: &Reservation,
    space: &mut dyn StateSpace,
    least_cost: Cost,
) -> Result<TightGraph, Stop> {
    let (monitor, start) = (memory.monitor, space.roots(Forward)[0]);
    let (mut tree, mut open) =
        (SearchTree::new(monitor, Forward, space)?, OpenList::new(monitor, Age::Newest));
    let (mut counters, mut successors) = (monitor.counters(), Vec::new());
    // Each move that was as good as any other to its end at the time, with the state that it leaves.
    let (mut moves, mut goals) = (Vec::new(), Vec::new());
    tree.add_root(start)?;
    open.push(Key::new(0, 0), start)?;
    while let Some((_, state)) = open.pop()? {
        if !tree.close(state) {
            continue;
        } else if space.is_goal(state) {
            memory.push(&mut goals, state)?;
            continue;
        }
        counters.expand()?;
        space.expand(Forward, state, &mut successors)?;
        for &edge in &successors {
            let g = plus(tree.cost(state), edge.cost);
            let f = g + space.estimate(Forward, edge.to);
            if f <= least_cost && tree.relax(state, edge)? {
                open.push(Key::new(f, 0), edge.to)?;
            }
            if f <= least_cost && tree.cost(edge.to) == g {
                memory.push(&mut moves, (state, edge))?;
            }
        }
    }

    // Walk back from the goals along the tight moves.
    moves.retain(|&(from, edge)| tree.cost(from) + edge.cost == tree.cost(edge.to));
    moves.sort_unstable_by_key(|(from, edge)| (edge.to.index(), from.index()));
    moves.dedup_by_key(|(from, edge)| (*from, edge.to));
    let mut graph =
        TightGraph::from_iter(goals.iter().map(|&goal| (goal, (least_cost, Vec::new()))));
    let mut unvisited = goals;
    while let Some(state) = unvisited.pop() {
        let first = moves.partition_point(|(_, edge)| edge.to.index() < state.index());
        for &(from, edge) in moves[first..].iter().take_while(|(_, edge)| edge.to == state) {
            memory.add_bytes(size_of::<(StateId, (Cost, Vec<Edge>))>() + size_of::<Edge>())?;
            let (_, tight) = graph.entry(from).or_insert((tree.cost(from), Vec::new()));
            unvisited.extend(tight.is_empty().then_some(from));
            tight.push(edge);
        }
    }
    Ok(graph)
}
