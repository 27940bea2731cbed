//! Recognises headings in a board file. A heading is a line of numbers above a board that gives the
//! board's size (`3x3`), the board's number, or how many boards follow.

use super::alphabet::{Alphabet, SMALLEST_GRID, number};
use super::row::{Gap, Row};
use crate::base::error::Error;
use crate::base::words::counted;
use crate::board::puzzle::graph::Grid;
use crate::board::puzzle::rules::MAX_CELLS;

/// A larger number is taken to be a board without separators, such as `12345678`.
const MAX_COUNT: usize = 9_999_999;

/// A line that says something about the boards below it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Heading {
    /// A size with both dimensions, such as `3x3` or `3 3`.
    Shape(Grid),
    /// A single number. Only the boards below can show whether it is a size, a board's number or a
    /// count.
    Number(usize),
}

impl Heading {
    /// Parses `row` as a heading, if it could be one. `next` is the row below it.
    pub fn of(row: &Row, next: Option<&Row>, alphabet: &Alphabet) -> Option<Self> {
        if next.is_some_and(|next| next.gap == Gap::Slash) || row.record.is_some() {
            return None;
        }
        let shape = |rows: &str, columns: &str| {
            Some(Grid { rows: number(rows)?, columns: number(columns)? })
                .filter(|shape| shape.rows.max(shape.columns) <= MAX_CELLS)
        };
        let width_below = next.map(|next| alphabet.symbols(&next.cells).len());
        let has_numbers = matches!(alphabet, Alphabet::Numbers);
        match row.words().take(SMALLEST_GRID).collect::<Vec<_>>()[..] {
            [word] if is_run_of_cells(word, next, alphabet) => None,
            [word] => match word.split_once(['x', 'X', '*']) {
                Some((rows, columns)) => shape(rows, columns).map(Self::Shape),
                None => number(word).filter(|&count| count <= MAX_COUNT).map(Self::Number),
            },
            ["0", "0"] if next.is_none() => Some(Self::Number(0)),
            [height, width] if has_numbers => {
                // Two different numbers are a size only if the row below fits that size. It must be
                // one tile, one row or all of the board, and it may lack the blank.
                let fits = |shape: &Grid| {
                    width_below.is_some_and(|below| {
                        below == 1
                            || [shape.rows, shape.columns, shape.cells()]
                                .iter()
                                .any(|size| (below..=below + 1).contains(size))
                    })
                };
                shape(height, width)
                    .filter(|shape| shape.cells() > 0 && (height == width || fits(shape)))
                    .map(Self::Shape)
            }
            // `3 x 3` cannot be a row, since it repeats a tile. But `2 x 3` above a row of three
            // cells could be a row whose blank is `x`.
            [height, "x" | "X", width]
                if has_numbers && (width_below != Some(3) || height == width) =>
            {
                shape(height, width).map(Self::Shape)
            }
            _ => None,
        }
    }

    /// Whether this heading is plausible after `boards` boards. After the first board a number
    /// cannot be the count, so one that is too large for a size or the next board's number is a
    /// mistyped board.
    pub fn can_follow(self, boards: usize) -> bool {
        !matches!(self, Self::Number(number) if boards > 0 && number > MAX_CELLS.max(boards + 1))
    }

    /// Whether this gives the size or the number of a board that follows `boards_before` others.
    pub fn describes(self, shape: Grid, boards_before: usize) -> bool {
        match self {
            // Some files give the width first.
            Self::Shape(declared) => {
                declared == shape
                    || (declared.columns, declared.rows) == (shape.rows, shape.columns)
            }
            Self::Number(number) => {
                let is_side = shape.rows == number && shape.columns == number;
                let tiles = shape.cells() - 1;
                is_side || [tiles, tiles + 1, boards_before, boards_before + 1].contains(&number)
            }
        }
    }

    /// The error for a heading that matches neither the `shape` of the board below it nor `boards`,
    /// the number of boards.
    pub fn mismatch(self, shape: Grid, boards: usize) -> Error {
        Error::input(match self {
            Self::Shape(declared) => {
                format!(
                    "the size is given as {declared}, but the board is {shape}; correct one of them"
                )
            }
            Self::Number(number) => format!(
                "{number} is neither the size of the board below ({shape}) nor the count ({}); \
                 correct or remove this line",
                counted(boards, "board")
            ),
        })
    }
}

/// Whether `word`, alone on its line, is cells without spaces and so not a heading. It may be a
/// whole board, such as `1230`, or a first row, such as `123` above `405`.
fn is_run_of_cells(word: &str, next: Option<&Row>, alphabet: &Alphabet) -> bool {
    let cells = [word.to_owned()];
    let symbols = alphabet.symbols(&cells);
    let is_square_size = matches!(symbols[..], [rows, "x" | "X", columns] if rows == columns);
    if symbols.len() == 1 || is_square_size {
        return false;
    }
    let is_board = symbols.len() > 2
        && (matches!(alphabet, Alphabet::Stack)
            || symbols.iter().any(|symbol| alphabet.is_blank(symbol)))
        && alphabet.is_whole_board(&symbols);
    match next.map(Row::lone_word) {
        None => true,
        Some(_) if next.is_some_and(|next| next.gap == Gap::Boundary) => is_board,
        Some(Some(below)) => is_board || below.len() == word.len(),
        // Above a row of separate cells, `120` is a count, but `012` and `123405` are boards.
        Some(None) => is_board && (word.starts_with('0') || word.len() > SMALLEST_GRID),
    }
}
