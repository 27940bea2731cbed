//! Draws the cells of a map.

use std::collections::BTreeMap;

use super::scene::{Scene, Visit};
use crate::graph::grid::{Layout, Terrain};
use crate::graph::picture::scene::COSTLY;

/// A path for each colour, made of a rectangle for each run of `cells` in a row. They must be in order.
fn fill<'c>(width: usize, cells: impl Iterator<Item = (u32, &'c str)>) -> String {
    let (mut paths, mut cells) = (BTreeMap::<_, String>::new(), cells.peekable());
    while let Some((first, colour)) = cells.next() {
        let (x, y, mut length) = (first as usize % width, first as usize / width, 1);
        while x + length < width && cells.next_if_eq(&(first + length as u32, colour)).is_some() {
            length += 1;
        }
        *paths.entry(colour).or_default() += &format!("M{x} {y}h{length}v1h-{length}z");
    }
    paths
        .iter()
        .map(|(colour, path)| {
            format!(r#"<path fill="{colour}" shape-rendering="crispEdges" d="{path}"/>"#)
        })
        .collect()
}

impl Scene for &Layout {
    fn size(&self) -> [f64; 2] {
        [self.width as f64, self.height() as f64]
    }

    fn centre(&self, cell: u32) -> [f64; 2] {
        self.place(cell).map(|place| f64::from(place) + 0.5)
    }

    /// Costly ground is a brown tint above the search, so that both can be seen.
    fn layers(&self, _: f64) -> [String; 2] {
        let cells = || (0..).zip(self.terrain.iter().copied());
        let below = cells().filter_map(|(cell, terrain)| match terrain {
            Terrain::WALL => Some((cell, "#3b4048")),
            Terrain::WATER => Some((cell, "#cfe8e2")),
            _ => None,
        });
        let tint = |cost: u8| {
            let ground = cells()
                .filter(|(_, terrain)| terrain.cost() == cost)
                .map(|(cell, _)| (cell, COSTLY));
            format!(
                r#"<g opacity="{}">{}</g>"#,
                f64::from(cost + 1) / 16.0,
                fill(self.width, ground)
            )
        };
        [fill(self.width, below), (2..=9).map(tint).collect()]
    }

    fn visits(&self, visits: &[Visit], _: f64) -> String {
        let mut cells = Vec::from_iter(visits.iter().map(|visit| (visit.node, visit.colour)));
        cells.sort_unstable();
        cells.dedup();
        fill(self.width, cells.into_iter())
    }
}
