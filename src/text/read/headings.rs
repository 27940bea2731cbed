//! Lines of numbers above a board: its size, its number, or how many boards follow.

use super::alphabet::{Alphabet, number};
use super::rows::{Gap, Row, Rows};
use super::stack;
use crate::base::error::Error;
use crate::base::words::counted;
use crate::puzzle::graph::Grid;
use crate::puzzle::rules::MAX_CELLS;

/// A line that says something about the boards below it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Heading {
    /// `3x3` or `3 3`.
    Shape(Grid),
    /// A size, a board's number or a count: only what follows can tell.
    Number(usize),
}

impl Heading {
    /// The heading that the next row is, if it is one.
    pub fn find(rows: &Rows, alphabet: &Alphabet) -> Option<Self> {
        let next = rows.peek(1);
        if next.is_some_and(|next| next.gap == Gap::Slash) {
            return None;
        }
        let shape = |rows: &str, columns: &str| {
            Some(Grid { rows: small_number(rows)?, columns: small_number(columns)? })
        };
        match words(rows.peek(0)?)[..] {
            [_] | [_, _] if holds_empty_blank(rows, alphabet) => None,
            [word] if starts_run_of_cells(word, next, alphabet) => None,
            [word] => match word.split_once(['x', 'X', '*']) {
                Some((rows, columns)) => shape(rows, columns).map(Self::Shape),
                None => small_number(word).map(Self::Number),
            },
            ["0", "0"] if next.is_none() => Some(Self::Number(0)),
            [height, width] => {
                shape(height, width).filter(|&s| pair_is_shape(s, rows, alphabet)).map(Self::Shape)
            }
            [height, "x" | "X", width] => {
                // `3 x 3` repeats a tile, but `2 x 3` could be a row with its blank.
                let is_row = next.is_some_and(|next| alphabet.symbols(&next.cells).len() == 3);
                let is_size = matches!(alphabet, Alphabet::Numbers) && (!is_row || height == width);
                shape(height, width).filter(|_| is_size).map(Self::Shape)
            }
            _ => None,
        }
    }

    /// Below the first board, a number too large for a size or the next board is a bad board.
    pub fn can_follow(self, boards: usize) -> bool {
        !matches!(self, Self::Number(number) if boards > 0 && number > MAX_CELLS.max(boards + 1))
    }

    /// Whether this gives the size or the number of a board that follows `boards_before` others.
    pub fn describes(self, shape: Grid, boards_before: usize) -> bool {
        match self {
            // Some files give the width first.
            Self::Shape(said) => {
                said == shape || (said.columns, said.rows) == (shape.rows, shape.columns)
            }
            Self::Number(number) => {
                let is_side = shape.rows == number && shape.columns == number;
                let tiles = shape.cells() - 1;
                is_side || [tiles, tiles + 1, boards_before, boards_before + 1].contains(&number)
            }
        }
    }

    /// The error for a heading that fits neither a board of `shape` nor the number of `boards`.
    pub fn mismatch(self, shape: Grid, boards: usize) -> Error {
        Error::input(match self {
            Self::Shape(said) => {
                format!(
                    "the size is given as {said}, but the board is {shape}; correct one of them"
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

fn words(row: &Row) -> Vec<&str> {
    row.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect()
}

/// Longer numbers are boards written without separators.
fn small_number(word: &str) -> Option<usize> {
    number(word).filter(|_| word.len() <= 7)
}

/// Whether the next row is short only because it holds its board's blank as an empty cell.
fn holds_empty_blank(rows: &Rows, alphabet: &Alphabet) -> bool {
    if !rows.peek(0).is_some_and(|row| row.cells.iter().any(String::is_empty)) {
        return false;
    }
    let board = (0..stack::height(rows, alphabet)).filter_map(|ahead| rows.peek(ahead));
    let symbols: Vec<&str> = board.flat_map(words).chain(alphabet.blank()).collect();
    symbols.len() >= stack::SMALLEST_GRID && alphabet.is_whole_board(&symbols)
}

/// Whether a lone `word` is a board or its first row, such as `1230`, or `123` above `405`.
fn starts_run_of_cells(word: &str, next: Option<&Row>, alphabet: &Alphabet) -> bool {
    let cells = [word.to_owned()];
    let symbols = alphabet.symbols(&cells);
    let is_square_size = matches!(symbols[..], [rows, "x" | "X", columns] if rows == columns);
    if symbols.len() == 1 || is_square_size {
        return false;
    }
    let is_board = symbols.len() > 2 && alphabet.is_whole_board(&symbols);
    match next.map(words).as_deref() {
        None => true,
        Some([below]) => is_board || below.len() == word.len(),
        // Above separate cells, `120` is a count, but `012` and `123405` are boards.
        Some(_) => is_board && (word.starts_with('0') || word.len() >= 5),
    }
}

/// Whether two numbers give a shape, and are not the first row of a board with two columns.
fn pair_is_shape(shape: Grid, rows: &Rows, alphabet: &Alphabet) -> bool {
    let (Alphabet::Numbers, Some(below)) = (alphabet, rows.peek(1)) else { return false };
    let width = alphabet.symbols(&below.cells).len();
    // No row repeats a tile.
    if shape.rows == shape.columns {
        return shape.rows > 0;
    }
    let widths = width..=width + usize::from(below.cells.len() > width);
    if *widths.end() > 2 {
        return [shape.rows, shape.columns, shape.cells()].iter().any(|n| widths.contains(n));
    }
    if shape.columns != 2 || shape.cells() > MAX_CELLS {
        return false;
    }
    let is_board_from = |first: usize| {
        let board = (first..first + shape.rows).map_while(|ahead| rows.peek(ahead));
        let mut board: Vec<&str> = board.flat_map(words).collect();
        if !board.iter().any(|symbol| alphabet.is_blank(symbol)) {
            board.extend(alphabet.blank());
        }
        board.len() == shape.cells() && alphabet.is_whole_board(&board)
    };
    // If the rows make a board both with and without the pair, what follows them decides.
    let ends_there = rows.peek(shape.rows + 1).is_none_or(|after| {
        after.gap > Gap::Line || rows.peek(0).is_some_and(|pair| pair.cells == after.cells)
    });
    is_board_from(1) && (ends_there || !is_board_from(0))
}
