//! Draws the edges of a graph that has coordinates and, if it is small, its names and costs too.

use std::collections::BTreeMap;

use super::scene::{Scene, Visit};
use crate::base::amount::Amount;
use crate::base::problem::Structure;
use crate::base::report::Side;
use crate::graph::network::Network;
use crate::text::escape::xml;

/// The length of the drawing's longer side. Points are rounded to whole units of it.
const EXTENT: f64 = 4000.0;

/// A graph with no more nodes has a circle and a name for each.
const MOST_NAMED: usize = 60;

/// Of more lines than this, an even sample is drawn.
const MOST_LINES: usize = 200_000;

pub(super) struct GraphScene<'a> {
    network: &'a Network,
    points: &'a [[f64; 2]],
    /// The least x and the greatest y, which are at the top left.
    corner: [f64; 2],
    scale: f64,
    margin: f64,
    size: [f64; 2],
}

impl<'a> GraphScene<'a> {
    pub fn new(network: &'a Network, points: &'a [[f64; 2]]) -> Self {
        let extreme = |axis: usize, pick: fn(f64, f64) -> f64| {
            points.iter().map(|point| point[axis]).fold(points[0][axis], pick)
        };
        let spans = [0, 1].map(|axis| extreme(axis, f64::max) - extreme(axis, f64::min));
        let scale = EXTENT / spans[0].max(spans[1]).max(1e-100);
        let margin = EXTENT / if network.nodes <= MOST_NAMED { 11.0 } else { 50.0 };
        let corner = [extreme(0, f64::min), extreme(1, f64::max)];
        Self {
            network,
            points,
            corner,
            scale,
            margin,
            size: spans.map(|span| span * scale + 2.0 * margin),
        }
    }

    fn is_named(&self) -> bool {
        self.network.nodes <= MOST_NAMED
    }

    fn line(&self, from: u32, to: u32) -> String {
        let ([x, y], [to_x, to_y]) = (self.centre(from), self.centre(to));
        format!("M{x} {y}l{} {}", to_x - x, to_y - y)
    }

    fn circle(&self, node: u32, colour: &str, pixel: f64) -> String {
        let [x, y] = self.centre(node);
        format!(
            r##"<circle cx="{x}" cy="{y}" r="{:.1}" fill="{colour}" stroke="#666" stroke-width="{pixel:.1}"/>"##,
            8.0 * pixel
        )
    }
}

impl Scene for GraphScene<'_> {
    fn size(&self) -> [f64; 2] {
        self.size
    }

    fn centre(&self, node: u32) -> [f64; 2] {
        let [x, y] = self.points[node as usize];
        [x - self.corner[0], self.corner[1] - y]
            .map(|offset| (offset * self.scale + self.margin).round())
    }

    fn layers(&self, pixel: f64) -> [String; 2] {
        let (network, mut lines, mut texts) = (self.network, String::new(), String::new());
        let mut text = |[x, y]: [f64; 2], size: f64, colour: &str, text: &str| {
            let place = format!(
                r#"x="{x:.0}" y="{y:.0}" font-size="{:.0}" text-anchor="middle""#,
                size * pixel
            );
            texts += &format!(
                r#"<text {place} fill="{colour}" stroke="white" stroke-width="{:.1}" paint-order="stroke">{}</text>"#,
                3.0 * pixel,
                xml(text)
            );
        };
        for from in network.all_nodes().step_by(network.edges().div_ceil(MOST_LINES).max(1)) {
            let [x, y] = self.centre(from);
            network.each_arc(Side::Forward, from, |to, ticks| {
                if from < to || network.structure == Structure::Directed {
                    lines += &self.line(from, to);
                    // The cost of a one-way edge stands nearer to its start, so that two do not collide.
                    let ([to_x, to_y], share) = (
                        self.centre(to),
                        if network.structure == Structure::Directed { 0.35 } else { 0.5 },
                    );
                    if self.is_named() && network.has_costs && network.edges() <= 2 * MOST_NAMED {
                        let cost = Amount((network.costs.amount(ticks) * 100.0).round() / 100.0)
                            .to_string();
                        text(
                            [x + share * (to_x - x), y + share * (to_y - y) + 3.0 * pixel],
                            9.0,
                            "#666",
                            &cost,
                        );
                    }
                }
            });
            if self.is_named() {
                text([x, y - 12.0 * pixel], 11.0, "#111", &network.name(from));
            }
        }
        let width = pixel * if self.is_named() { 1.5 } else { 0.6 };
        let circles: String = network
            .all_nodes()
            .take_while(|_| self.is_named())
            .map(|node| self.circle(node, "white", pixel))
            .collect();
        [
            format!(
                r##"<path fill="none" stroke="#c9c9c9" stroke-width="{width:.1}" d="{lines}"/>{circles}"##
            ),
            texts,
        ]
    }

    /// Each visit is drawn as the edge by which it was reached, so together they show the search tree.
    fn visits(&self, visits: &[Visit], pixel: f64) -> String {
        let mut paths = BTreeMap::<_, String>::new();
        for visit in visits.iter().step_by(visits.len().div_ceil(MOST_LINES).max(1)) {
            *paths.entry(visit.colour).or_default() +=
                &self.line(visit.parent.unwrap_or(visit.node), visit.node);
        }
        let width = pixel * if self.is_named() { 7.0 } else { 2.0 };
        let tree = paths.iter().map(|(colour, path)| format!(r#"<path fill="none" stroke="{colour}" stroke-width="{width:.1}" stroke-linecap="round" d="{path}"/>"#));
        tree.chain(
            visits
                .iter()
                .take_while(|_| self.is_named())
                .map(|visit| self.circle(visit.node, visit.colour, pixel)),
        )
        .collect()
    }
}
