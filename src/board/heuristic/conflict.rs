//! The heuristic of Manhattan distance plus linear conflicts (Hansson, Mayer and Yung, 1992).
//!
//! Two tiles that are both in their goal row cannot pass each other within that row. So only a set
//! of tiles that is already in the right order can stay, at best a longest increasing subsequence.
//! Each of the others must leave the row and come back, which takes two moves that Manhattan
//! distance does not count. For example, if the goal row `1 2 3` holds `3 1 2`, then tile 3 must
//! leave, which adds 2.
//!
//! Columns work in the same way. Row conflicts cost vertical moves and column conflicts cost horizontal
//! moves, so the two can be added. The file also has a version for tiles that each have a cost.

use super::distance::Distance;
use super::tile_move::TileMove;
use super::weighted_distance::WeightedDistance;
use crate::base::cost::Cost;
use crate::board::puzzle::completions::Completions;
use crate::board::puzzle::graph::{Graph, Grid};
use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::rules::{BLANK, Code};
use crate::engine::Estimator;

/// A cell's row and column, indexed by [`ROW`] and [`COLUMN`].
type Coordinates = [u8; 2];

const ROW: usize = 0;
const COLUMN: usize = 1;

pub(crate) struct Conflict {
    distance: Distance,
    grid: Grid,
    coordinates: Vec<Coordinates>,
    /// Each label's goal cell. It is `None` for the blank, and for a label that may end on several
    /// cells.
    goal_cells: Vec<Option<Coordinates>>,
}

impl Conflict {
    pub fn new(graph: &Graph, grid: Grid, labels: usize, goal: &Completions) -> Self {
        let coordinates: Vec<Coordinates> = (0..graph.cells())
            .map(|cell| grid.locate(cell))
            .map(|(row, column)| [row as u8, column as u8])
            .collect();
        let only_goal_cell = |code: Code| {
            let mut goal_cells =
                (0..graph.cells()).filter(|&cell| code != BLANK && goal.allows(cell, code));
            goal_cells.next().filter(|_| goal_cells.next().is_none()).map(|cell| coordinates[cell])
        };
        let goal_cells = (0..labels).map(|code| only_goal_cell(code as Code)).collect();
        Self { distance: Distance::new(graph, labels, goal), grid, coordinates, goal_cells }
    }

    /// The tiles of a row or column whose goal cells are in it too, in order, each with its goal's position along the line.
    #[inline(always)]
    fn belonging<B: Packed>(
        &self,
        board: &B,
        kind: usize,
        line: u8,
    ) -> impl Iterator<Item = (Code, u8)> {
        let Grid { rows, columns } = self.grid;
        let (first, stride, length) = if kind == ROW {
            (usize::from(line) * columns, 1, columns)
        } else {
            (usize::from(line), columns, rows)
        };
        (0..length).filter_map(move |along| {
            let tile = board.get(first + along * stride);
            let goal_cell =
                self.goal_cells[usize::from(tile)].filter(|goal_cell| goal_cell[kind] == line)?;
            Some((tile, goal_cell[1 - kind]))
        })
    }

    fn lines(&self) -> impl Iterator<Item = (usize, u8)> {
        let rows = (0..self.grid.rows).map(|row| (ROW, row as u8));
        rows.chain((0..self.grid.columns).map(|column| (COLUMN, column as u8)))
    }

    /// The line whose conflicts `step` may change. That can only be the moving tile's goal row or goal
    /// column, and only if the tile enters or leaves it.
    #[inline(always)]
    fn changed_line(&self, step: TileMove) -> Option<(usize, u8)> {
        let (left, entered) = (self.coordinates[step.from], self.coordinates[step.to]);
        let kind = if left[ROW] == entered[ROW] { COLUMN } else { ROW };
        let line = self.goal_cells[usize::from(step.tile)]?[kind];
        (line == left[kind] || line == entered[kind]).then_some((kind, line))
    }

    /// Returns the moves that conflicts add in row or column number `line`. `kind` is [`ROW`] or
    /// [`COLUMN`].
    #[inline]
    fn extra_moves<B: Packed>(&self, board: &B, kind: usize, line: u8) -> u32 {
        // Find the length of the longest increasing subsequence by patience sorting. For each
        // length, `run_ends` has one bit set: the lowest goal position at which an increasing
        // subsequence of that length ends. Tiles whose position does not fit in the 64 bits are
        // ignored.
        let (mut tiles, mut run_ends) = (0, 0u64);
        for (_, position) in self.belonging(board, kind, line) {
            if let Some(position) = 1u64.checked_shl(position.into()) {
                let higher = run_ends & position.wrapping_neg();
                run_ends ^= position | higher & higher.wrapping_neg();
                tiles += 1;
            }
        }
        2 * (tiles - run_ends.count_ones())
    }
}

impl<B: Packed> Estimator<B> for Conflict {
    type Value = u32;
    type Lookups = ();

    fn evaluate(&self, board: &B) -> u32 {
        self.distance.evaluate(board)
            + self.lines().map(|(kind, line)| self.extra_moves(board, kind, line)).sum::<u32>()
    }

    #[inline(always)]
    fn cost(&self, &moves: &u32) -> Cost {
        moves.into()
    }

    #[inline(always)]
    fn update(&self, &before: &u32, from: &B, to: &B) -> u32 {
        let step = TileMove::between(from, to);
        let moves = self.distance.after(before, step);
        self.changed_line(step).map_or(moves, |(kind, line)| {
            moves + self.extra_moves(to, kind, line) - self.extra_moves(from, kind, line)
        })
    }
}

/// The same heuristic for tiles that each have a cost. The tiles that stay in a line are then the
/// increasing subsequence that costs the most, and each of the others pays for two moves.
pub(crate) struct WeightedConflict {
    pub lines: Conflict,
    pub distance: WeightedDistance,
    /// The ticks of a move, by label.
    pub weights: Vec<Cost>,
}

impl WeightedConflict {
    #[inline]
    fn extra_cost<B: Packed>(&self, board: &B, kind: usize, line: u8) -> Cost {
        // For each goal position, the dearest subsequence that ends there. Tiles whose position is past the array are ignored.
        let (mut total, mut staying, mut ending_at) = (0, 0, [0; 16]);
        for (tile, position) in self.lines.belonging(board, kind, line) {
            if let Some((here, before)) =
                ending_at.get_mut(..=position.into()).and_then(<[_]>::split_last_mut)
            {
                let weight = self.weights[usize::from(tile)];
                *here = weight + before.iter().fold(0, |most, &other| other.max(most));
                (total, staying) = (total + weight, staying.max(*here));
            }
        }
        2 * (total - staying)
    }
}

impl<B: Packed> Estimator<B> for WeightedConflict {
    type Value = Cost;
    type Lookups = ();
    const NEEDS_COSTS: bool = true;

    fn evaluate(&self, board: &B) -> Cost {
        self.distance.evaluate(board)
            + self
                .lines
                .lines()
                .map(|(kind, line)| self.extra_cost(board, kind, line))
                .sum::<Cost>()
    }

    fn cost(&self, &cost: &Cost) -> Cost {
        cost
    }

    #[inline]
    fn update(&self, &before: &Cost, from: &B, to: &B) -> Cost {
        let step = TileMove::between(from, to);
        let cost = self.distance.after(before, step);
        self.lines.changed_line(step).map_or(cost, |(kind, line)| {
            cost + self.extra_cost(to, kind, line) - self.extra_cost(from, kind, line)
        })
    }
}
