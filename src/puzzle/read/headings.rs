//! Lines of numbers above a board: its size, its number, or how many boards follow.

use super::alphabet::{Alphabet, number};
use super::rows::{Gap, Row, Rows};
use super::text::counted;
use crate::error::Error;
use crate::puzzle::graph::Grid;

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
            [word] if starts_run_of_cells(word, next, alphabet) => None,
            [word] => match word.split_once(['x', 'X', '*']) {
                Some((rows, columns)) => shape(rows, columns).map(Self::Shape),
                None => small_number(word.strip_suffix('.').unwrap_or(word)).map(Self::Number),
            },
            ["0", "0"] if next.is_none() => Some(Self::Number(0)),
            [height, width] => {
                shape(height, width).filter(|&s| pair_is_shape(s, rows, alphabet)).map(Self::Shape)
            }
            [height, "x" | "X", width] => {
                let is_above = |shape: &Grid| {
                    let below = next.map(|next| alphabet.symbols(&next.cells).len());
                    below != Some(3) || height == width && shape.columns == 3
                };
                shape(height, width).filter(is_above).map(Self::Shape)
            }
            _ => None,
        }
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

/// Whether a lone `word` is a board or its first row, such as `1230`, or `123` above `405`.
fn starts_run_of_cells(word: &str, next: Option<&Row>, alphabet: &Alphabet) -> bool {
    let cells = [word.to_owned()];
    let symbols = alphabet.symbols(&cells);
    let is_square_size = matches!(symbols[..], [rows, "x" | "X", columns] if rows == columns);
    if symbols.len() == 1 || is_square_size {
        return false;
    }
    match next.map(words).as_deref() {
        None => true,
        Some([below]) => below.len() == word.len() || alphabet.is_whole_board(&symbols),
        Some(_) => false,
    }
}

/// Whether two numbers give a shape, and are not the first row of a board with two columns.
fn pair_is_shape(shape: Grid, rows: &Rows, alphabet: &Alphabet) -> bool {
    let (Alphabet::Numbers, Some(below)) = (alphabet, rows.peek(1)) else { return false };
    let width = alphabet.symbols(&below.cells).len();
    if width + usize::from(below.cells.len() > width) > 2 {
        return shape.rows > 0 && shape.columns > 0;
    }
    if shape.columns != 2 {
        return false;
    }
    let board: Vec<&str> = (1..=shape.rows)
        .map_while(|ahead| rows.peek(ahead))
        .flat_map(|row| alphabet.symbols(&row.cells))
        .collect();
    let ends_there = rows.peek(shape.rows + 1).is_none_or(|row| row.gap > Gap::Line);
    shape.rows == 2 || board.len() == shape.cells() && alphabet.is_whole_board(&board) && ends_there
}
