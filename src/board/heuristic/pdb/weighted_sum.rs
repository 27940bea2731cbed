//! The pattern database heuristic for sliding tiles that each have a cost. It starts from the sum of each
//! tile's Manhattan distance times its cost. The tiles are split into groups called *patterns*, and each
//! pattern adds its *excess*, read from a precomputed table: the extra cost that its tiles must pay to get
//! past each other.

use std::sync::Arc;

use super::database::{Cursor, Database};
use super::partition::Partition;
use super::placements::PatternMove;
use crate::base::cost::Cost;
use crate::board::heuristic::tile_move::TileMove;
use crate::board::heuristic::weighted_distance::WeightedDistance;
use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::rules::Code;
use crate::engine::Estimator;

/// The most patterns of a weighted partition: 24 tiles in fours.
const MOST_PATTERNS: usize = 6;

pub(crate) struct WeightedPatternSum {
    distance: WeightedDistance,
    /// Each table, with the labels of its tiles in the order in which it numbers them.
    patterns: Vec<(Arc<Database>, Vec<Code>)>,
    /// The pattern of each label.
    pattern_of: Vec<usize>,
    /// The ticks that 1 in a table stands for.
    ticks_per_entry: Cost,
}

/// A board's estimate, and the placement of each pattern. A cursor's distance is the table's entry.
#[derive(Clone)]
pub(crate) struct WeightedCursors {
    cost: Cost,
    cursors: [Cursor; MOST_PATTERNS],
}

impl WeightedPatternSum {
    pub fn new(
        distance: WeightedDistance,
        partition: &Partition,
        databases: Vec<Arc<Database>>,
        goal: &[Code],
    ) -> Self {
        let labels = |goal_cells: &Vec<usize>| goal_cells.iter().map(|&cell| goal[cell]).collect();
        let patterns: Vec<(_, Vec<Code>)> =
            databases.into_iter().zip(partition.patterns.iter().map(labels)).collect();
        let pattern_of = |tile: usize| {
            patterns.iter().position(|(_, tiles)| tiles.contains(&(tile as Code))).unwrap_or(0)
        };
        Self {
            distance,
            pattern_of: (0..goal.len()).map(pattern_of).collect(),
            patterns,
            ticks_per_entry: 2 * partition.weight_ticks,
        }
    }
}

impl<B: Packed> Estimator<B> for WeightedPatternSum {
    type Value = WeightedCursors;
    type Lookups = ();
    const NEEDS_COSTS: bool = true;

    fn evaluate(&self, board: &B) -> WeightedCursors {
        let mut value =
            WeightedCursors { cost: self.distance.evaluate(board), cursors: Default::default() };
        for ((database, tiles), cursor) in self.patterns.iter().zip(&mut value.cursors) {
            let cell_of =
                |&tile: &Code| (0..self.pattern_of.len()).find(|&cell| board.get(cell) == tile);
            *cursor = database
                .locate_excess(&Vec::from_iter(tiles.iter().filter_map(cell_of)), board.blank());
            value.cost += cursor.distance as Cost * self.ticks_per_entry;
        }
        value
    }

    fn cost(&self, value: &WeightedCursors) -> Cost {
        value.cost
    }

    #[inline]
    fn update(&self, before: &WeightedCursors, from: &B, to: &B) -> WeightedCursors {
        let (step, mut cursors) = (TileMove::between(from, to), before.cursors);
        let pattern = self.pattern_of[usize::from(step.tile)];
        let old = cursors[pattern];
        cursors[pattern] =
            self.patterns[pattern].0.step_excess(old, PatternMove { from: step.from, to: step.to });
        let [old, new] =
            [old, cursors[pattern]].map(|cursor| cursor.distance as Cost * self.ticks_per_entry);
        WeightedCursors { cost: self.distance.after(before.cost + new, step) - old, cursors }
    }
}
