//! Every shortest (or cheapest) solution of a problem, held as a graph of the states that lie on one.
//!
//! The solutions are the paths through that graph. They can be counted however many there are, and
//! listed one at a time.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::run::TypedInstance;
use super::state::StateRef;
use crate::algo::all_cheapest::TightGraph;
use crate::algo::all_shortest::Layer;
use crate::base::report::Stop;
use crate::engine::{Reservation, StateId};

/// The memory for a waypoint's list of successors, and for its entry in an index.
const OVERHEAD_BYTES: usize = 96;

#[derive(Clone)]
pub(crate) struct ShortestPaths {
    /// The states that lie on a shortest path. Each comes after all its successors, so the start is
    /// the last.
    waypoints: Vec<Waypoint>,
}

#[derive(Clone)]
struct Waypoint {
    state: StateRef,
    next: Vec<usize>,
    ways_to_goal: u128,
}

impl Waypoint {
    /// `next` are indexes in `earlier`. A goal has none.
    fn new(state: StateRef, next: Vec<usize>, earlier: &[Self]) -> Self {
        let ways_to_goal = next
            .iter()
            .map(|&index| earlier[index].ways_to_goal)
            .reduce(u128::saturating_add)
            .unwrap_or(1);
        Self { state, next, ways_to_goal }
    }
}

impl ShortestPaths {
    /// The number of shortest solutions, or `u128::MAX` if there are at least that many.
    pub fn count(&self) -> u128 {
        self.waypoints.last().map_or(0, |start| start.ways_to_goal)
    }

    /// Lists each solution as its states, from the start to a goal inclusive.
    pub fn paths(&self) -> impl Iterator<Item = Vec<StateRef>> {
        let mut stack: Vec<(usize, usize)> =
            self.waypoints.len().checked_sub(1).map(|start| (start, 0)).into_iter().collect();
        let mut path = Vec::new();
        std::iter::from_fn(move || {
            while let Some((index, depth)) = stack.pop() {
                let waypoint = &self.waypoints[index];
                path.truncate(depth);
                path.push(waypoint.state.clone());
                if waypoint.next.is_empty() {
                    return Some(path.clone());
                }
                stack.extend(waypoint.next.iter().rev().map(|&next| (next, depth + 1)));
            }
            None
        })
    }

    /// Builds the graph from the `tight` moves of a problem with costs, from the goals back to `start`.
    ///
    /// Moves of cost 0 may form cycles, which a solution does not go round. So the paths that such moves make from
    /// a state are followed one by one, and a state may have a waypoint on each.
    pub(super) fn link_cheapest(
        memory: &Reservation,
        tight: &TightGraph,
        start: StateId,
        erase: &dyn Fn(StateId) -> StateRef,
        erased_bytes: usize,
    ) -> Result<Self, Stop> {
        let paid_for = tight
            .values()
            .flat_map(|(_, moves)| moves)
            .filter(|edge| edge.cost > 0)
            .map(|edge| edge.to);
        let entered = BTreeMap::from_iter(
            paid_for.chain([start]).map(|state| ((Reverse(tight[&state].0), state.index()), state)),
        );
        let (mut waypoints, mut waypoint_of) = (Vec::<Waypoint>::new(), HashMap::new());
        for entry in entered.into_values() {
            // Each state of the present path, with its moves that are still to try and the waypoints that the others led to.
            let mut path = vec![(entry, tight[&entry].1.iter(), Vec::new())];
            while let Some((state, mut moves, mut next)) = path.pop() {
                memory.monitor.check()?;
                if let Some(edge) = moves.next() {
                    next.extend(waypoint_of.get(&edge.to).filter(|_| edge.cost > 0));
                    path.push((state, moves, next));
                    if edge.cost == 0 && path.iter().all(|(visited, ..)| *visited != edge.to) {
                        path.push((edge.to, tight[&edge.to].1.iter(), Vec::new()));
                    }
                } else if !next.is_empty() || tight[&state].1.is_empty() {
                    match path.last_mut() {
                        Some((.., siblings)) => siblings.push(waypoints.len()),
                        None => drop(waypoint_of.insert(entry, waypoints.len())),
                    }
                    memory.add_bytes(OVERHEAD_BYTES + erased_bytes)?;
                    let waypoint = Waypoint::new(erase(state), next, &waypoints);
                    memory.push(&mut waypoints, waypoint)?;
                }
            }
        }
        Ok(Self { waypoints })
    }

    /// Builds the graph from `layers`, which hold the states at each depth of a shortest path.
    /// Working back from the goals, it links each state to its successors in the next layer, and
    /// counts its paths to a goal.
    pub(super) fn link<P: TypedInstance>(
        memory: &Reservation,
        instance: &P,
        layers: &[Layer<P::State>],
    ) -> Result<Self, Stop> {
        let (mut waypoints, mut next_layer) = (Vec::<Waypoint>::new(), HashMap::new());
        for layer in layers.iter().rev() {
            memory.add_bytes(layer.len() * (OVERHEAD_BYTES + instance.erased_bytes()))?;
            let mut this_layer = HashMap::with_capacity(layer.len());
            for state in layer {
                memory.monitor.check()?;
                let mut next = Vec::new();
                instance.successors(state, |after| {
                    next.extend(next_layer.get(&after).filter(|&index| !next.contains(index)))
                });
                let waypoint = Waypoint::new(instance.erase(state.clone()), next, &waypoints);
                this_layer.insert(state, waypoints.len());
                memory.push(&mut waypoints, waypoint)?;
            }
            next_layer = this_layer;
        }
        Ok(Self { waypoints })
    }
}
