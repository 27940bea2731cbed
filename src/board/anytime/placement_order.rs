//! Chooses the order in which tiles are put on their goal cells by the anytime search, which finds some
//! solution of a sliding puzzle quickly and then improves it. The file also has the board that this search
//! works on, which records the moves made on it.
//!
//! The grid is solved from the outside in. Each *stage* places one *line*, which is an outer row or
//! column of the rectangle that is still unsolved. A 3x3 grid whose blank ends at the bottom right
//! has three stages, for example: the top row, the rest of the left column, and the last 2x2.
//!
//! Each tile is numbered by its goal cell, so the same list gives a line's cells and its tiles.

use std::ops::Range;

use crate::board::puzzle::graph::{Cell, Grid};

/// A board that records the moves made on it.
#[derive(Clone)]
pub(super) struct TrackedBoard {
    /// The tile on each cell. Tile `t` belongs on cell `t`. The blank is numbered like a tile.
    pub tiles: Vec<Cell>,
    /// The cells that the blank has visited, ending with its current cell. The list is never empty.
    pub blank_path: Vec<Cell>,
}

impl TrackedBoard {
    pub fn blank(&self) -> usize {
        self.blank_path[self.blank_path.len() - 1].into()
    }

    /// The cell that holds `tile`.
    pub fn find(&self, tile: usize) -> usize {
        find(&self.tiles, tile)
    }

    /// Whether `tile` is on its goal cell.
    pub fn is_placed(&self, tile: usize) -> bool {
        usize::from(self.tiles[tile]) == tile
    }

    /// Moves the blank to the neighbouring `cell`. If that undoes the previous move, both moves are
    /// left out of the path.
    pub fn step(&mut self, cell: usize) {
        let blank = self.blank();
        self.tiles.swap(blank, cell);
        match self.blank_path[..] {
            [.., before, _] if usize::from(before) == cell => drop(self.blank_path.pop()),
            _ => self.blank_path.push(cell as Cell),
        }
    }

    /// Returns the reverse problem, which starts at the goal and has this board as its goal. The
    /// new board has no moves recorded.
    pub fn inverse(&self) -> Self {
        let mut tiles = self.tiles.clone();
        self.tiles
            .iter()
            .enumerate()
            .for_each(|(cell, &tile)| tiles[usize::from(tile)] = cell as Cell);
        Self { tiles, blank_path: vec![self.tiles[self.blank()]] }
    }
}

#[inline]
pub(super) fn find(tiles: &[Cell], tile: usize) -> usize {
    tiles.iter().position(|&other| other == tile as Cell).expect("a board has each tile")
}

/// The lines of a grid, in the order in which they are placed.
///
/// A line never holds the blank's goal cell, and removing a line always leaves at least a 2x2
/// rectangle.
pub(super) struct PlacementOrder {
    pub grid: Grid,
    /// The last entry is not a true line: it holds the three tiles of the final 2x2.
    lines: Vec<Vec<usize>>,
}

/// One stage of a [`PlacementOrder`]: the line to place now, followed by all the later lines.
#[derive(Clone, Copy)]
pub(super) struct PlacementStage<'a> {
    pub grid: Grid,
    pub lines: &'a [Vec<usize>],
}

impl PlacementOrder {
    /// Chooses the order for `board`. Outer lines that are already solved are left out.
    ///
    /// Each line is chosen to shorten the longer side of the unsolved rectangle. If the rectangle
    /// is square, `is_rows_first` decides between a row and a column. Of two opposite lines, the
    /// one farther from the blank's goal cell is taken.
    pub fn new(grid: Grid, board: &TrackedBoard, is_rows_first: bool) -> Self {
        let blank_goal = usize::from(board.tiles[board.blank()]);
        let blank_place: [usize; 2] = grid.locate(blank_goal).into();
        let cells = |[rows, columns]: [Range<usize>; 2]| -> Vec<usize> {
            rows.flat_map(|row| columns.clone().map(move |column| row * grid.columns + column))
                .collect()
        };
        let (mut left, mut lines) = ([0..grid.rows, 0..grid.columns], Vec::new());
        let mut is_all_done = true;
        loop {
            let line = |(axis, at): (usize, usize)| {
                let mut line = left.clone();
                line[axis] = at..at + 1;
                cells(line)
            };
            let is_done =
                |side| is_all_done && line(side).into_iter().all(|tile| board.is_placed(tile));
            let sides =
                (0..2).flat_map(|axis| [(axis, left[axis].start), (axis, left[axis].end - 1)]);
            let side = sides
                .filter(|&(axis, at)| left[axis].len() > 2 && at != blank_place[axis])
                .max_by_key(|&(axis, at)| {
                    (
                        is_done((axis, at)),
                        left[axis].len(),
                        (axis == 0) == is_rows_first,
                        at.abs_diff(blank_place[axis]),
                    )
                });
            let Some((axis, at)) = side else { break };
            let is_line_done = is_done((axis, at));
            lines.extend((!is_line_done).then(|| line((axis, at)).into_iter().rev().collect()));
            is_all_done = is_line_done;
            left[axis] =
                if at == left[axis].start { at + 1..left[axis].end } else { left[axis].start..at };
        }
        lines.push(cells(left).into_iter().filter(|&cell| cell != blank_goal).collect());
        Self { grid, lines }
    }

    pub fn stages(&self) -> impl Iterator<Item = PlacementStage<'_>> {
        (0..self.lines.len())
            .map(|first| PlacementStage { grid: self.grid, lines: &self.lines[first..] })
    }
}

impl PlacementStage<'_> {
    /// The line that this stage places.
    pub fn line(&self) -> &[usize] {
        &self.lines[0]
    }

    pub fn is_last(&self) -> bool {
        self.lines.len() == 1
    }

    pub fn tiles_left(&self) -> usize {
        self.lines.iter().map(Vec::len).sum()
    }

    /// Counts the tiles at the start of the line that are on their goal cells.
    pub fn placed(&self, board: &TrackedBoard) -> usize {
        self.line().iter().take_while(|&&tile| board.is_placed(tile)).count()
    }

    /// For each cell, whether the blank may enter it. The blank must not disturb earlier lines, or
    /// the first `fixed` tiles of this line.
    pub fn free_cells(&self, board: &TrackedBoard, fixed: usize) -> Vec<bool> {
        let mut is_free = vec![false; self.grid.cells()];
        self.lines.iter().flatten().skip(fixed).for_each(|&cell| is_free[cell] = true);
        is_free[usize::from(board.tiles[board.blank()])] = true;
        is_free
    }
}
