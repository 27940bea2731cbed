//! The standard goals, which a user can give by name: `blank-last`, `blank-first` and `snail`.

use super::board::Board;
use super::graph::Grid;
use super::rules::{BLANK, Code};
use crate::base::named::named_enum;

named_enum! {
    /// An order of the tiles 1, 2, 3… and the blank.
    pub enum StandardGoal as "goal" {
        BlankLast = "blank-last",
        BlankFirst = "blank-first",
        /// The tiles spiral clockwise and inwards from the top left, and the blank comes last.
        Snail = "snail",
    }
}

impl StandardGoal {
    /// Whether `text` looks like an attempt at a goal's name and not like a board. This decides
    /// which error is shown for a goal that cannot be read.
    pub fn could_be(text: &str) -> bool {
        let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 2;
        text.split_whitespace().any(is_word) && !text.contains(|c: char| c.is_numeric() || c == '/')
    }

    /// Returns this goal as a board of the same puzzle as `board`.
    pub fn of(self, board: &Board) -> Board {
        board.with_cells(self.cells(board.rules.shape()))
    }

    pub fn cells(self, shape: Grid) -> Vec<Code> {
        let tiles = (1..shape.cells()).map(|tile| tile as Code);
        match self {
            Self::BlankLast => tiles.chain([BLANK]).collect(),
            Self::BlankFirst => [BLANK].into_iter().chain(tiles).collect(),
            Self::Snail => {
                let mut cells = vec![BLANK; shape.cells()];
                spiral(shape).into_iter().zip(tiles).for_each(|(cell, tile)| cells[cell] = tile);
                cells
            }
        }
    }
}

/// Returns the cells in a clockwise spiral from the top left. They are sorted by their distance
/// from the border, and then by their position around the ring of cells at that distance.
fn spiral(shape: Grid) -> Vec<usize> {
    let mut cells: Vec<usize> = (0..shape.cells()).collect();
    cells.sort_by_key(|&cell| {
        let (top, left) = shape.locate(cell);
        let (bottom, right) = (shape.rows - 1 - top, shape.columns - 1 - left);
        // For each side: the cell's distance from it, the side's place in clockwise order, and the
        // cell's position along it. The nearest side gives the key.
        [(top, 0, left), (right, 1, top), (bottom, 2, right), (left, 3, bottom)].into_iter().min()
    });
    cells
}
