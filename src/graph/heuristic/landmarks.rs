//! The landmark heuristic, which with A* is called ALT (Goldberg and Harrelson, 2005).
//!
//! The true distances between every node and a few *landmarks* are worked out once. For a landmark L,
//! the triangle inequality then gives two lower bounds on the distance from v to t:
//!
//! ```text
//! d(v, t) ≥ d(v, L) - d(t, L)        d(v, t) ≥ d(L, t) - d(L, v)
//! ```
//!
//! The estimate is the greatest of them. A landmark helps most if it lies behind the start or the goal,
//! so each is chosen as far as possible from those before it.

use crate::base::cost::Cost;
use crate::base::report::{Side, Stop};
use crate::engine::Limits;
use crate::graph::network::Network;
use crate::platform::clock::Instant;

const LANDMARKS: usize = 8;

type Distances = [Cost; LANDMARKS];

pub(in crate::graph) struct Landmarks {
    /// For each node, its distance from each landmark, and its distance to each.
    by_side: [Vec<Distances>; 2],
}

impl Landmarks {
    pub fn bytes(network: &Network) -> usize {
        2 * network.numbers() * size_of::<Distances>()
    }

    pub fn new(network: &Network, limits: &Limits) -> Result<Self, Stop> {
        let (started, bytes) = (Instant::now(), Self::bytes(network) as u64);
        if limits.max_memory.is_some_and(|most| bytes > most) {
            return Err(Stop::Memory);
        }
        let mut by_side = [Vec::new(), Vec::new()];
        for table in &mut by_side {
            table.try_reserve_exact(network.numbers()).or(Err(Stop::Memory))?;
            table.resize(network.numbers(), [Cost::MAX; LANDMARKS]);
        }
        // The first landmark is the farthest from a *hub* with many arcs, which is likely to lie in
        // the largest part of the graph.
        let degree = |&node: &u32| {
            let mut arcs = 0;
            network.each_arc(Side::Forward, node, |_, _| arcs += 1);
            arcs
        };
        let hub = network.all_nodes().max_by_key(degree).unwrap_or(0);
        // A landmark in a one-way dead end would tell nothing, so each must have a way to the hub and back.
        let (mut ways, mut landmark) = (vec![0u8; network.numbers()], hub);
        for side in Side::BOTH {
            network.each_distance(
                &limits.remaining(started, bytes),
                side,
                &[hub],
                &mut |node, _| {
                    ways[node as usize] += 1;
                    landmark = if ways[node as usize] == 2 { node } else { landmark };
                },
            )?;
        }
        for at in 0..LANDMARKS {
            // The distance of the node that is farthest from all the landmarks so far, and that node.
            let mut next = (0, landmark);
            for (side, table) in Side::BOTH.into_iter().zip(&mut by_side) {
                let mut greatest = 0;
                network.each_distance(
                    &limits.remaining(started, bytes),
                    side,
                    &[landmark],
                    &mut |node, distance| {
                        let distances = &mut table[node as usize];
                        (distances[at], greatest) = (distance, distance);
                        if side == Side::Forward && ways[node as usize] == 2 {
                            next = next
                                .max((distances.iter().copied().fold(distance, Cost::min), node));
                        }
                    },
                )?;
                // The bounds still hold if every distance is cut off at the same value.
                table.iter_mut().for_each(|distances| distances[at] = distances[at].min(greatest));
            }
            landmark = next.1;
        }
        Ok(Self { by_side })
    }

    /// A lower bound on the distance `from` one node `to` another.
    #[inline]
    pub fn estimate(&self, from: u32, to: u32) -> Cost {
        let excess = |greater: &Distances, less: &Distances| {
            greater.iter().zip(less).map(|(a, &b)| a.saturating_sub(b)).fold(0, Cost::max)
        };
        let ([from_landmarks, to_landmarks], from, to) =
            (&self.by_side, from as usize, to as usize);
        excess(&to_landmarks[from], &to_landmarks[to])
            .max(excess(&from_landmarks[to], &from_landmarks[from]))
    }
}
