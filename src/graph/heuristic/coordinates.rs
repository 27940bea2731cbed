//! The straight-line distance in a graph whose nodes have coordinates.
//!
//! The coordinates need not be in the units of the costs. So the distance is multiplied by the least
//! cost that any edge has for each unit of its length. No path can be cheaper than that.

use crate::base::cost::{Cost, MAX_COST};
use crate::base::report::Side;
use crate::graph::network::Network;

pub(in crate::graph) struct Coordinates {
    /// The x and y of each node.
    pub points: Vec<[f64; 2]>,
    /// The ticks for each unit of distance.
    pub scale: f64,
}

fn distance([x, y]: [f64; 2], [to_x, to_y]: [f64; 2]) -> f64 {
    ((x - to_x).powi(2) + (y - to_y).powi(2)).sqrt()
}

impl Coordinates {
    pub fn new(network: &Network, points: Vec<[f64; 2]>) -> Self {
        let (mut scale, mut shortest, mut extent) = (f64::INFINITY, f64::INFINITY, 0.0f64);
        for (node, &point) in (0..).zip(&points) {
            extent = extent.max(2.0 * distance(point, points[0]));
            network.each_arc(Side::Forward, node, |other, ticks| {
                let length = distance(point, points[other as usize]);
                if length > 0.0 {
                    (scale, shortest) = (scale.min(ticks as f64 / length), shortest.min(length));
                }
            });
        }
        // The rounding of two long distances must not make them differ by more than a short edge.
        let margin = (8.0 * f64::EPSILON * extent / shortest).min(1.0);
        Self { scale: if scale.is_finite() { scale * (1.0 - margin) } else { 0.0 }, points }
    }

    pub fn estimate(&self, node: u32, target: u32) -> Cost {
        ((self.scale * distance(self.points[node as usize], self.points[target as usize]) + 0.5)
            as Cost)
            .min(MAX_COST)
    }
}
