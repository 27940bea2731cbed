//! Scores the boards of a sliding puzzle for a *beam search*, a breadth-first search that keeps only the best
//! boards of each level. That search solves one *line* (an outer row or column) at a time. A lower score is
//! better. The score is not a lower bound on the moves that are left.
//!
//! - Each tile costs its Manhattan distance, plus a fraction of its squared distance. The square
//!   favours moving the tiles that have farthest to go.
//! - Two tiles cost extra if they are in their goal row or column in the wrong order (a linear
//!   conflict).
//! - The tiles of the current line have a higher weight, and those of the next line a slightly
//!   higher one.
//! - The blank costs its distance from the *next tile*, which is the first misplaced tile of the
//!   line. This keeps the blank from wandering far from where it is needed.
//!
//! The weights were fitted on random boards.

use super::placement_order::{PlacementStage, TrackedBoard, find};
use crate::board::puzzle::graph::Cell;
use crate::board::puzzle::rules::MAX_CELLS;

/// The basic cost of one step of one tile. The weights are given in this unit, and then converted
/// to integers.
const STEP: f64 = 32.0;

/// The tiles that a beam search must put on their goal cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BeamGoal {
    /// The tiles of the current line.
    Line,
    /// The tiles of the current line and of all later lines.
    All,
}

/// How one tile counts in the score: the weights of its distance, of its squared distance and of
/// its linear conflicts.
#[derive(Clone, Copy, Default)]
struct Weights {
    step: i32,
    square: i32,
    conflict: i32,
    /// Whether the tile is part of the [`BeamGoal`].
    must_be_placed: bool,
}

/// A board's score, with the data needed to update the score after a move.
#[derive(Clone, Copy)]
pub(super) struct Score {
    /// The cost of all tiles, relative to the beam's first board.
    tile_cost: i32,
    /// The cost of the blank's distance from the next tile.
    blank_cost: i16,
    /// The number of tiles that must be placed and are not on their goal cells.
    pub misplaced: u8,
    next_tile_cell: Cell,
}

impl Score {
    pub fn total(self) -> i32 {
        self.tile_cost + i32::from(self.blank_cost)
    }
}

pub(super) struct Scorer<'a> {
    stage: PlacementStage<'a>,
    weights: [Weights; MAX_CELLS],
    /// Each cell's row and column.
    coordinates: [[u8; 2]; MAX_CELLS],
    blank_weight: i16,
}

impl<'a> Scorer<'a> {
    /// `square_scale` multiplies the weight of the squared distances. Attempts use different
    /// values, so that they find different paths.
    pub fn new(stage: PlacementStage<'a>, beam_goal: BeamGoal, square_scale: f64) -> Self {
        let longest = stage.grid.rows.max(stage.grid.columns) as f64;
        let square = square_scale * (4.5 / longest).min(0.6);
        let (mut extra, conflict, blank_weight) =
            if beam_goal == BeamGoal::Line { (0.5, 3.0, 1.5) } else { (0.0, 4.6, 0.0) };
        let mut weights = [Weights::default(); MAX_CELLS];
        for (number, line) in stage.lines.iter().enumerate() {
            let of_line = Weights {
                step: (STEP * (1.0 + extra)) as i32,
                square: (STEP * (square + 0.08 * extra)).ceil() as i32,
                conflict: (STEP * (1.0 + extra) * conflict) as i32,
                must_be_placed: number == 0 || beam_goal == BeamGoal::All,
            };
            line.iter().for_each(|&tile| weights[tile] = of_line);
            extra *= 0.35;
        }
        let coordinates = std::array::from_fn(|cell| {
            <[usize; 2]>::from(stage.grid.locate(cell)).map(|at| at as u8)
        });
        Self { stage, weights, coordinates, blank_weight: (STEP * blank_weight) as i16 }
    }

    pub fn initial(&self, board: &TrackedBoard) -> Score {
        let misplaced = (0..board.tiles.len())
            .filter(|&tile| self.weights[tile].must_be_placed && !board.is_placed(tile));
        Score {
            tile_cost: 0,
            blank_cost: 0,
            misplaced: misplaced.count() as u8,
            next_tile_cell: self.find_next_tile(&board.tiles),
        }
    }

    /// Returns the score after the tile on `from` slides into the blank on `to`. `board` is the
    /// board before the move. It is changed temporarily, and restored before returning.
    #[inline(always)]
    pub fn after(&self, mut score: Score, board: &mut [Cell], from: Cell, to: Cell) -> Score {
        let tile = board[usize::from(from)];
        let weights = self.weights[usize::from(tile)];
        let [goal, left, entered] =
            [tile, from, to].map(|cell| self.coordinates[usize::from(cell)]);
        let axis = usize::from(left[0] == entered[0]);
        let [before, after] =
            [left, entered].map(|place| i32::from(place[axis].abs_diff(goal[axis])));
        score.tile_cost += (after - before) * (weights.step + weights.square * (after + before));
        if before == 0 || after == 0 {
            score.tile_cost +=
                (before - after) * self.conflicts(board, tile, axis, entered[1 - axis]);
        }
        let is_changed = weights.must_be_placed & ((from == tile) | (to == tile));
        score.misplaced = score.misplaced + u8::from(is_changed & (from == tile))
            - u8::from(is_changed & (to == tile));
        if self.blank_weight > 0 {
            if is_changed {
                board.swap(from.into(), to.into());
                score.next_tile_cell = self.find_next_tile(board);
                board.swap(from.into(), to.into());
            } else if score.next_tile_cell == from {
                score.next_tile_cell = to;
            }
            // The next tile's own distance from its goal cell is subtracted. Otherwise the score
            // would jump when one tile is placed and a distant tile becomes the next.
            let next_tile_cell = score.next_tile_cell;
            let next_tile =
                if next_tile_cell == to { tile } else { board[usize::from(next_tile_cell)] };
            score.blank_cost = self.blank_weight
                * (self.distance(from, next_tile_cell) - self.distance(next_tile, next_tile_cell));
        }
        score
    }

    /// Returns the cost of the linear conflicts that `tile` has when it is at `position` along its
    /// goal row (`axis` 0) or goal column (`axis` 1).
    #[inline(always)]
    fn conflicts(&self, board: &[Cell], tile: Cell, axis: usize, position: u8) -> i32 {
        let (grid, goal) = (self.stage.grid, self.coordinates[usize::from(tile)]);
        let (first, stride, length) = match axis {
            0 => (usize::from(goal[0]) * grid.columns, 1, grid.columns),
            _ => (usize::from(goal[1]), grid.columns, grid.rows),
        };
        let own = self.weights[usize::from(tile)].conflict;
        let cost = |along: usize| {
            let other = board[first + along * stride];
            let place = self.coordinates[usize::from(other)];
            let is_crossed = (place[1 - axis] < goal[1 - axis]) != ((along as u8) < position);
            let is_conflict = (place[axis] == goal[axis]) & (other != tile) & is_crossed;
            i32::from(is_conflict) * own.min(self.weights[usize::from(other)].conflict)
        };
        (0..length).map(cost).sum()
    }

    /// Returns the cell that holds the line's first misplaced tile, or 0 if there is none.
    fn find_next_tile(&self, board: &[Cell]) -> Cell {
        let first_misplaced =
            self.stage.line().iter().find(|&&tile| usize::from(board[tile]) != tile);
        first_misplaced.map_or(0, |&tile| find(board, tile) as Cell)
    }

    #[inline(always)]
    fn distance(&self, a: Cell, b: Cell) -> i16 {
        let [a, b] = [a, b].map(|cell| self.coordinates[usize::from(cell)]);
        i16::from(a[0].abs_diff(b[0])) + i16::from(a[1].abs_diff(b[1]))
    }
}
