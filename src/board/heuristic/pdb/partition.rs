//! Splits the tiles of a sliding puzzle into groups called *patterns*. Each gets a *pattern database*, a
//! table of the moves that its tiles need from every placement, for use as a heuristic. This file also maps a
//! board's cells onto the cells of those tables.
//!
//! A table identifies tiles only by their goal cells. The only thing about the goal that affects a
//! table is therefore the blank's cell. A board is rotated or reflected to bring that cell as near
//! to the top left as possible, so goals such as `blank-first` and `blank-last` share their tables.

use std::cmp::Reverse;

use crate::base::cost::{Cost, gcd};
use crate::board::puzzle::graph::Grid;

/// The largest grid that has tables. A table has entries for every set of cells that a pattern can
/// occupy, and larger grids have too many such sets.
pub(crate) const MAX_CELLS: usize = 25;

/// The large partitions of the 24-puzzle. The first is Korf and Felner's (2002). The others are
/// from the small catalogue of clausecker/24puzzle, whose author chose them on random boards.
/// Together they use only 14 different patterns.
///
/// Each *drawing* gives the pattern of every cell, row by row. Pattern 0 has seven cells for its
/// six tiles, and a drawing is used only if the goal's blank is on one of the seven.
const FIVE_BY_FIVE: [&str; 7] = [
    "00033 00033 11033 11222 11222",
    "00033 00033 01133 11222 11222",
    "00000 00222 11222 11333 11333",
    "00000 00223 11223 11223 11333",
    "00023 00023 11023 11223 11233",
    "00023 00023 01123 11223 11233",
    "00033 00033 02233 12222 11111",
];

/// The choice between the heuristics `pdb` (small) and `pdb-large`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PatternSize {
    Small,
    Large,
}

/// One way to split all the tiles into patterns.
pub(crate) struct Partition {
    /// The grid that the tables use: the board's grid, transposed if it is taller than it is wide.
    pub(super) grid: Grid,
    /// The blank's goal cell on `grid`.
    pub(super) blank: usize,
    /// For each pattern, the goal cells of its tiles on `grid`, in ascending order.
    pub(super) patterns: Vec<Vec<usize>>,
    /// One or two maps from the board's cells to the cells of `grid`. Each takes the goal's blank
    /// to `blank`. The second view, if any, is a reflection or rotation of the first.
    pub(super) views: Vec<Vec<usize>>,
    /// The weight of the tile that belongs on each cell. It is empty if every move costs 1.
    pub(super) weights: Vec<u8>,
    /// The ticks that a weight of 1 stands for.
    pub(super) weight_ticks: Cost,
}

impl Partition {
    /// Returns one or more partitions for this grid and goal, with the best first. Several are
    /// useful because each gives high estimates on some boards where the others give low ones.
    pub fn all(board: Grid, goal_blank: usize, size: PatternSize) -> Vec<Self> {
        let grid =
            Grid { rows: board.rows.min(board.columns), columns: board.rows.max(board.columns) };
        let mut views = symmetries(board, grid);
        let blank = views.iter().map(|view| view[goal_blank]).min().unwrap_or(goal_blank);
        views.retain(|view| view[goal_blank] == blank);
        views.truncate(2);
        let drawings: Vec<Option<&str>> = match (grid.rows, grid.columns, size) {
            (4, 4, PatternSize::Small) => vec![Some("0000 0000 2111 1111")],
            (4, 4, PatternSize::Large) => vec![Some("0000 0000 1111 1111")],
            (5, 5, PatternSize::Small) => vec![Some("00011 00111 22334 22334 23444")],
            (5, 5, PatternSize::Large) => FIVE_BY_FIVE
                .into_iter()
                .filter(|drawing| pattern_digits(drawing)[blank] == '0')
                .map(Some)
                .collect(),
            _ => vec![None],
        };
        let partition = |drawing| Self {
            grid,
            blank,
            patterns: patterns(grid, blank, size, drawing),
            views: views.clone(),
            weights: Vec::new(),
            weight_ticks: 1,
        };
        drawings.into_iter().map(partition).collect()
    }

    /// The partition for tiles with costs. `ticks` is the cost of the tile that belongs on each cell. The
    /// dearest tiles share a pattern, since their conflicts matter most. No reflection keeps the costs, so it has no views.
    pub fn weighted(grid: Grid, blank: usize, ticks: &[Cost], size: PatternSize) -> Self {
        /// Greater weights would often pass what a table's byte holds, so the costs are then scaled and rounded down.
        const MOST_WEIGHT: Cost = 32;
        let mut tiles = Vec::from_iter((0..grid.cells()).filter(|&cell| cell != blank));
        tiles.sort_by_key(|&cell| Reverse(ticks[cell]));
        let step = tiles.iter().fold(0, |step, &cell| gcd(step, ticks[cell]));
        let weight_ticks = step.max(ticks[tiles[0]].div_ceil(MOST_WEIGHT)).max(1);
        let most_tiles =
            if grid.cells() <= 16 { 6 } else { 4 } + usize::from(size == PatternSize::Large);
        let mut patterns = Vec::from_iter(tiles.chunks(most_tiles).map(<[_]>::to_vec));
        patterns.iter_mut().for_each(|pattern| pattern.sort_unstable());
        let weights = ticks.iter().map(|ticks| (ticks / weight_ticks) as u8).collect();
        Self { grid, blank, patterns, views: Vec::new(), weights, weight_ticks }
    }

    /// The weights of the tiles of one pattern. It is empty if every move costs 1.
    pub(super) fn weights_of(&self, goal_cells: &[usize]) -> Vec<u8> {
        goal_cells.iter().filter_map(|&cell| self.weights.get(cell).copied()).collect()
    }
}

/// Returns every rotation or reflection that maps the cells of `board` onto those of `grid`.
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

/// Returns the digit of each cell's pattern in a drawing.
fn pattern_digits(drawing: &str) -> Vec<char> {
    drawing.replace(' ', "").chars().collect()
}

/// Splits all cells but the blank's into patterns, following `drawing` if there is one.
///
/// Compact patterns give the highest estimates, because tiles whose goal cells are close together
/// get in each other's way.
fn patterns(grid: Grid, blank: usize, size: PatternSize, drawing: Option<&str>) -> Vec<Vec<usize>> {
    let cells = grid.rows * grid.columns;
    let most_tiles = match (size, cells <= 16) {
        (PatternSize::Small, true) => 7,
        (PatternSize::Large, false) => 6,
        (PatternSize::Small, false) => 5,
        (PatternSize::Large, true) => 8,
    };
    let mut tiles: Vec<usize> = (0..cells).filter(|&cell| cell != blank).collect();
    let mut patterns: Vec<Vec<usize>> = if let Some(pattern_digits) = drawing.map(pattern_digits) {
        tiles.sort_by_key(|&cell| pattern_digits[cell]);
        tiles.chunk_by(|&a, &b| pattern_digits[a] == pattern_digits[b]).map(<[_]>::to_vec).collect()
    } else {
        // Fill the patterns column by column from the right. If one pattern is smaller than the
        // others, it is then on the left, which is the blank's side.
        tiles.sort_by_key(|&cell| grid.locate(cell).1);
        tiles.rchunks(most_tiles).map(<[_]>::to_vec).collect()
    };
    patterns.iter_mut().for_each(|pattern| pattern.sort_unstable());
    patterns
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A sum is admissible only if no tile counts twice, and a pattern of seven tiles would take
    /// 500 MB.
    #[test]
    fn large_partitions_of_the_24_puzzle_split_its_tiles_six_each() {
        for blank in 0..25 {
            let partitions =
                Partition::all(Grid { rows: 5, columns: 5 }, blank, PatternSize::Large);
            assert!(partitions.len() >= 2);
            for Partition { patterns, blank, .. } in partitions {
                assert!(patterns.iter().all(|pattern| pattern.len() == 6));
                let mut cells = [patterns.concat(), vec![blank]].concat();
                cells.sort_unstable();
                assert!(cells.into_iter().eq(0..25));
            }
        }
    }
}
