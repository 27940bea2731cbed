//! Which tiles form each pattern, and how a board is laid onto the tables.
//!
//! Tables know tiles only by their goal cells, so the goal matters only through its blank. A board
//! is turned or mirrored until that blank is nearest the top left, and so goals such as
//! `blank-first` and `blank-last` share their tables.

use crate::puzzle::graph::Grid;

/// Tables are numbered by sets of cells, which grow too many beyond this.
pub(crate) const MAX_CELLS: usize = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    Small,
    Large,
}

pub(crate) struct Partition {
    /// The tables' own grid, no taller than it is wide.
    pub(super) grid: Grid,
    pub(super) blank: usize,
    /// The goal cells of each pattern's tiles, ascending.
    pub(super) patterns: Vec<Vec<usize>>,
    /// One or two maps from the board's cells to the tables', each taking the goal's blank to `blank`.
    pub(super) views: Vec<Vec<usize>>,
}

impl Partition {
    pub fn new(board: Grid, goal_blank: usize, size: Size) -> Self {
        let grid =
            Grid { rows: board.rows.min(board.columns), columns: board.rows.max(board.columns) };
        let mut views = symmetries(board, grid);
        let blank = views.iter().map(|view| view[goal_blank]).min().unwrap_or(goal_blank);
        views.retain(|view| view[goal_blank] == blank);
        views.truncate(2);
        Self { grid, blank, patterns: patterns(grid, blank, size), views }
    }
}

/// Every way to lay `board` onto `grid`.
fn symmetries(board: Grid, grid: Grid) -> Vec<Vec<usize>> {
    let flip = |index: usize, length: usize, flipped: bool| {
        if flipped { length - 1 - index } else { index }
    };
    let mut maps = Vec::new();
    for (flip_rows, flip_columns) in [(false, false), (false, true), (true, false), (true, true)] {
        for transposed in [false, true] {
            if grid.rows == if transposed { board.columns } else { board.rows } {
                let cells = (0..board.rows * board.columns).map(|cell| board.locate(cell));
                let turned = cells
                    .map(|(row, column)| if transposed { (column, row) } else { (row, column) });
                let image = |(row, column)| {
                    flip(row, grid.rows, flip_rows) * grid.columns
                        + flip(column, grid.columns, flip_columns)
                };
                maps.push(turned.map(image).collect());
            }
        }
    }
    maps
}

/// Compact patterns are the strongest, since tiles that end near each other get in each other's way.
fn patterns(grid: Grid, blank: usize, size: Size) -> Vec<Vec<usize>> {
    let cells = grid.rows * grid.columns;
    let most_tiles = match (size, cells <= 16) {
        (Size::Small, true) => 7,
        (Size::Large, false) => 6,
        (Size::Small, false) => 5,
        (Size::Large, true) => 8,
    };
    // Each drawing gives a cell's pattern. The blank's cell drops out.
    let drawing = match (grid.rows, grid.columns, size) {
        (4, 4, Size::Small) => "0000 0000 2111 1111",
        (4, 4, Size::Large) => "0000 0000 1111 1111",
        (5, 5, Size::Small) => "00011 00111 22334 22334 23444",
        (5, 5, Size::Large) if blank == 0 => "00011 20011 20011 22333 22333",
        _ => "",
    };
    let mut tiles: Vec<usize> = (0..cells).filter(|&cell| cell != blank).collect();
    let mut patterns: Vec<Vec<usize>> = if drawing.is_empty() {
        // Column by column, from the far end: the short pattern is the one around the blank.
        tiles.sort_by_key(|&cell| grid.locate(cell).1);
        tiles.rchunks(most_tiles).map(<[_]>::to_vec).collect()
    } else {
        let owners: Vec<char> = drawing.replace(' ', "").chars().collect();
        tiles.sort_by_key(|&cell| owners[cell]);
        tiles.chunk_by(|&a, &b| owners[a] == owners[b]).map(<[_]>::to_vec).collect()
    };
    patterns.iter_mut().for_each(|pattern| pattern.sort_unstable());
    patterns
}
