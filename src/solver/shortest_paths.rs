//! Every shortest solution of an instance, held as a graph of the states that lie on one.
//!
//! The solutions are the paths through that graph. They can be counted however many there are, and
//! listed one at a time.

use std::collections::HashMap;

use super::run::TypedInstance;
use super::state::StateRef;
use crate::algo::all_shortest::Layer;
use crate::base::report::Stop;
use crate::engine::Reservation;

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

    /// Builds the graph from `layers`, which hold the states at each depth of a shortest path.
    /// Working back from the goals, it links each state to its successors in the next layer, and
    /// counts its paths to a goal.
    pub(super) fn link<P: TypedInstance>(
        memory: &Reservation,
        instance: &P,
        layers: &[Layer<P::State>],
    ) -> Result<Self, Stop> {
        /// The memory for a waypoint's list of successors, and for its entry in its layer's index.
        const OVERHEAD_BYTES: usize = 96;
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
                let ways = next.iter().map(|&index: &usize| waypoints[index].ways_to_goal);
                let ways_to_goal = ways.reduce(u128::saturating_add).unwrap_or(1);
                this_layer.insert(state, waypoints.len());
                memory.push(
                    &mut waypoints,
                    Waypoint { state: instance.erase(state.clone()), next, ways_to_goal },
                )?;
            }
            next_layer = this_layer;
        }
        Ok(Self { waypoints })
    }
}
