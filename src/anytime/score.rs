//! How far a board looks from the end of a stage. Lower is better, and it is no bound.
//!
//! - Each tile costs its Manhattan distance, and a share of its squared distance, so that moves go
//!   to the tiles that have furthest to go.
//! - Two tiles in their own row or column, in the wrong order, cost more.
//! - The tiles of the present line count for more, and those of the next a little more.
//! - The blank is drawn to the line's first tile that is not home, which keeps it from idling far away.
//!
//! The weights were fitted on random boards.

use super::course::{Stage, Walk, find};
use crate::puzzle::graph::Cell;
use crate::puzzle::rules::MAX_CELLS;

/// The score of one step of one tile.
const STEP: f64 = 32.0;

/// What a beam is to put in place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Line,
    /// Every tile that is left.
    All,
}

#[derive(Clone, Copy, Default)]
struct Weights {
    step: i32,
    square: i32,
    conflict: i32,
    is_wanted: bool,
}

/// A board's score, and what updating it takes.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    /// Counted from the beam's first board.
    tiles: i32,
    pull: i16,
    /// How many of the wanted tiles are not home.
    pub strays: u8,
    /// The cell of the tile that draws the blank.
    focus: Cell,
}

impl Standing {
    pub fn score(self) -> i32 {
        self.tiles + i32::from(self.pull)
    }
}

pub(super) struct Scorer<'a> {
    stage: Stage<'a>,
    weights: [Weights; MAX_CELLS],
    /// Each cell's row and column.
    places: [[u8; 2]; MAX_CELLS],
    pull: i16,
}

impl<'a> Scorer<'a> {
    /// `spread` scales the share of squared distance, so that attempts differ.
    pub fn new(stage: Stage<'a>, aim: Aim, spread: f64) -> Self {
        let longest = stage.grid.rows.max(stage.grid.columns) as f64;
        let square = spread * (4.5 / longest).min(0.6);
        let (mut extra, conflict, pull) =
            if aim == Aim::Line { (0.5, 3.0, 1.5) } else { (0.0, 4.6, 0.0) };
        let mut weights = [Weights::default(); MAX_CELLS];
        for (number, line) in stage.lines.iter().enumerate() {
            let of_line = Weights {
                step: (STEP * (1.0 + extra)) as i32,
                square: (STEP * (square + 0.08 * extra)).ceil() as i32,
                conflict: (STEP * (1.0 + extra) * conflict) as i32,
                is_wanted: number == 0 || aim == Aim::All,
            };
            line.iter().for_each(|&tile| weights[tile] = of_line);
            extra *= 0.35;
        }
        let places = std::array::from_fn(|cell| {
            <[usize; 2]>::from(stage.grid.locate(cell)).map(|at| at as u8)
        });
        Self { stage, weights, places, pull: (STEP * pull) as i16 }
    }

    pub fn first(&self, walk: &Walk) -> Standing {
        let strays = (0..walk.tiles.len())
            .filter(|&tile| self.weights[tile].is_wanted && !walk.is_home(tile));
        Standing { tiles: 0, pull: 0, strays: strays.count() as u8, focus: self.focus(&walk.tiles) }
    }

    /// The standing once the tile at `from` has slid to `to`. `board` is left as it was.
    #[inline(always)]
    pub fn after(
        &self,
        mut standing: Standing,
        board: &mut [Cell],
        from: Cell,
        to: Cell,
    ) -> Standing {
        let tile = board[usize::from(from)];
        let weights = self.weights[usize::from(tile)];
        let [home, left, entered] = [tile, from, to].map(|cell| self.places[usize::from(cell)]);
        let axis = usize::from(left[0] == entered[0]);
        let [before, after] =
            [left, entered].map(|place| i32::from(place[axis].abs_diff(home[axis])));
        standing.tiles += (after - before) * (weights.step + weights.square * (after + before));
        if before == 0 || after == 0 {
            standing.tiles +=
                (before - after) * self.conflicts(board, tile, axis, entered[1 - axis]);
        }
        let is_changed = weights.is_wanted & ((from == tile) | (to == tile));
        standing.strays = standing.strays + u8::from(is_changed & (from == tile))
            - u8::from(is_changed & (to == tile));
        if self.pull > 0 {
            if is_changed {
                board.swap(from.into(), to.into());
                standing.focus = self.focus(board);
                board.swap(from.into(), to.into());
            } else if standing.focus == from {
                standing.focus = to;
            }
            // Less the tile's own distance, so that the score does not jump when the focus passes on.
            let focus = standing.focus;
            let drawing = if focus == to { tile } else { board[usize::from(focus)] };
            standing.pull =
                self.pull * (self.distance(from, focus) - self.distance(drawing, focus));
        }
        standing
    }

    /// What `tile` costs at `position` along its own row (`axis` 0) or column.
    #[inline(always)]
    fn conflicts(&self, board: &[Cell], tile: Cell, axis: usize, position: u8) -> i32 {
        let (grid, home) = (self.stage.grid, self.places[usize::from(tile)]);
        let (first, stride, length) = match axis {
            0 => (usize::from(home[0]) * grid.columns, 1, grid.columns),
            _ => (usize::from(home[1]), grid.columns, grid.rows),
        };
        let own = self.weights[usize::from(tile)].conflict;
        let cost = |along: usize| {
            let other = board[first + along * stride];
            let place = self.places[usize::from(other)];
            let is_crossed = (place[1 - axis] < home[1 - axis]) != ((along as u8) < position);
            let is_conflict = (place[axis] == home[axis]) & (other != tile) & is_crossed;
            i32::from(is_conflict) * own.min(self.weights[usize::from(other)].conflict)
        };
        (0..length).map(cost).sum()
    }

    fn focus(&self, board: &[Cell]) -> Cell {
        let stray = self.stage.line().iter().find(|&&tile| usize::from(board[tile]) != tile);
        stray.map_or(0, |&tile| find(board, tile) as Cell)
    }

    #[inline(always)]
    fn distance(&self, a: Cell, b: Cell) -> i16 {
        let [a, b] = [a, b].map(|cell| self.places[usize::from(cell)]);
        i16::from(a[0].abs_diff(b[0])) + i16::from(a[1].abs_diff(b[1]))
    }
}
