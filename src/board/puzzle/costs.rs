//! Stores and looks up the cost of each move of a puzzle. A slide costs its tile's cost times a factor for
//! the two cells involved. In a puzzle without a blank, each move has a cost of its own. Costs are also given
//! in *ticks*, the small whole units in which searches add them without rounding errors.

use std::collections::BTreeSet;

use super::graph::Graph;
use crate::base::cost::{Cost, CostModel};

/// What each move of a puzzle costs.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MoveCosts {
    /// By the label of the tile that slides or, in a puzzle of named moves, by the number of the move.
    by_kind: Vec<f64>,
    /// The same in ticks.
    kind_ticks: Vec<Cost>,
    /// For each two cells, the factor for a slide between them. It is empty if all slides have the same factor.
    by_edge: Vec<Vec<f64>>,
    pub model: CostModel,
}

// No cost is NaN.
impl Eq for MoveCosts {}

impl MoveCosts {
    /// The costs of a puzzle whose tiles slide. A move costs `by_label` for its tile times `by_edge` for its two cells.
    pub fn of_slides(
        graph: &Graph,
        mut by_label: Vec<f64>,
        by_edge: &dyn Fn(usize, usize) -> f64,
    ) -> Self {
        let cells = || 0..graph.cells();
        let around = |from| graph.neighbours(from).iter().map(move |&to| by_edge(from, to.into()));
        let factors: BTreeSet<u64> = cells().flat_map(around).map(f64::to_bits).collect();
        let mut factors = Vec::from_iter(factors.into_iter().map(f64::from_bits));
        if let [same] = &mut factors[..] {
            by_label.iter_mut().for_each(|cost| *cost *= *same);
            *same = 1.0;
        }
        let all =
            by_label[1..].iter().flat_map(|cost| factors.iter().map(move |factor| cost * factor));
        let (model, rows) = (CostModel::of_all(all), cells().filter(|_| factors.len() > 1));
        let by_edge = rows.map(|from| cells().map(|to| by_edge(from, to)).collect()).collect();
        Self::new(by_label, by_edge, model)
    }

    pub fn of_named_moves(costs: Vec<f64>) -> Self {
        let model = CostModel::of_all(costs.iter().copied());
        Self::new(costs, Vec::new(), model)
    }

    fn new(by_kind: Vec<f64>, by_edge: Vec<Vec<f64>>, model: CostModel) -> Self {
        Self {
            kind_ticks: by_kind.iter().map(|&cost| model.ticks(cost)).collect(),
            by_kind,
            by_edge,
            model,
        }
    }

    /// Whether the cost of a slide depends on where it is made, and not only on its tile.
    pub fn varies_by_edge(&self) -> bool {
        !self.by_edge.is_empty()
    }

    pub fn slide(&self, tile: u8, from: usize, to: usize) -> f64 {
        self.by_kind[usize::from(tile)] * self.by_edge.get(from).map_or(1.0, |row| row[to])
    }

    #[inline(always)]
    pub fn slide_ticks(&self, tile: u8, from: usize, to: usize) -> Cost {
        if self.varies_by_edge() {
            self.model.ticks(self.slide(tile, from, to))
        } else {
            self.kind_ticks[usize::from(tile)]
        }
    }

    pub fn named_move(&self, number: usize) -> f64 {
        self.by_kind[number]
    }

    /// The ticks of each named move or, unless costs vary by edge, of a slide of each label.
    #[inline(always)]
    pub fn ticks(&self) -> &[Cost] {
        &self.kind_ticks
    }
}
