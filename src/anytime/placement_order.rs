//! The way from one arrangement to another: a line at a time, from the outside in.

use std::ops::Range;

use crate::puzzle::graph::{Cell, Grid};

/// A board whose tiles are named by their homes, and the cells that its blank has been on.
#[derive(Clone)]
pub(super) struct TrackedBoard {
    pub tiles: Vec<Cell>,
    /// Never empty. The last is where the blank is.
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

    pub fn is_placed(&self, tile: usize) -> bool {
        usize::from(self.tiles[tile]) == tile
    }

    /// Moves the blank to the cell beside it. A move that undoes the last leaves no trace.
    pub fn step(&mut self, cell: usize) {
        let blank = self.blank();
        self.tiles.swap(blank, cell);
        match self.blank_path[..] {
            [.., before, _] if usize::from(before) == cell => drop(self.blank_path.pop()),
            _ => self.blank_path.push(cell as Cell),
        }
    }

    /// The same task backward: from the end to this board, with a trail of its own.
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

/// The order in which tiles are put in place. A line is taken from a side of what is left, never the
/// one with the blank's home, and what is left stays at least 2x2.
pub(super) struct PlacementOrder {
    pub grid: Grid,
    /// The last is the three tiles of the final 2x2.
    lines: Vec<Vec<usize>>,
}

/// A line and all that come after it.
#[derive(Clone, Copy)]
pub(super) struct PlacementStage<'a> {
    pub grid: Grid,
    pub lines: &'a [Vec<usize>],
}

impl PlacementOrder {
    /// Where what is left is square, a row goes first if `is_rows_first`.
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
    pub fn line(&self) -> &[usize] {
        &self.lines[0]
    }

    pub fn is_last(&self) -> bool {
        self.lines.len() == 1
    }

    pub fn tiles_left(&self) -> usize {
        self.lines.iter().map(Vec::len).sum()
    }

    /// How many of the line's first tiles are home.
    pub fn placed(&self, board: &TrackedBoard) -> usize {
        self.line().iter().take_while(|&&tile| board.is_placed(tile)).count()
    }

    /// Which cells the blank may enter once the line's first `fixed` tiles are to stay.
    pub fn free_cells(&self, board: &TrackedBoard, fixed: usize) -> Vec<bool> {
        let mut is_free = vec![false; self.grid.cells()];
        self.lines.iter().flatten().skip(fixed).for_each(|&cell| is_free[cell] = true);
        is_free[usize::from(board.tiles[board.blank()])] = true;
        is_free
    }
}
