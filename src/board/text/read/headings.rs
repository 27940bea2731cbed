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
        let below = next.map(|next| alphabet.symbols(&next.cells).len());
        // Two different numbers are a size only if the row below is one tile, one row or all of such
        // a board, with or without the blank.
        let fits = |shape: &Grid| {
            let is_near = |size: usize| below == Some(size) || below == Some(size - 1);
            below == Some(1) || [shape.rows, shape.columns, shape.cells()].into_iter().any(is_near)
        };
        let size = match Vec::from_iter(row.words())[..] {
            [word] if is_run_of_cells(word, next, alphabet) => None,
            [word] => match word.split_once(['x', 'X', '*']) {
                Some((rows, columns)) => shape(rows, columns),
                None => return number(word).filter(|&count| count <= MAX_COUNT).map(Self::Number),
            },
            ["0", "0"] if next.is_none() => return Some(Self::Number(0)),
            _ if !matches!(alphabet, Alphabet::Numbers) => None,
            [a, b] => shape(a, b).filter(|shape| shape.cells() > 0 && (a == b || fits(shape))),
            // `3 x 3` repeats a tile, but `2 x 3` above three cells could be a row with the blank `x`.
            [a, "x" | "X", b] if below != Some(3) || a == b => shape(a, b),
            _ => None,
        };
        size.map(Self::Shape)
    }

    pub fn shape(self) -> Option<Grid> {
        if let Self::Shape(shape) = self { Some(shape) } else { None }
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
            Self::Shape(size) => {
                size == shape || (size.columns, size.rows) == (shape.rows, shape.columns)
            }
            Self::Number(number) => {
                let is_side = shape.rows == number && shape.columns == number;
                let tiles = shape.cells() - 1;
                is_side || [tiles, tiles + 1, boards_before, boards_before + 1].contains(&number)
            }
        }
    }

    /// The error for a heading that matches neither the board's `shape` nor the number of `boards`.
    fn mismatch(self, shape: Grid, boards: usize) -> Error {
        Error::input(match self {
            Self::Shape(size) => format!(
                "the size is given as {size}, but the board is {shape}; correct one of them"
            ),
            Self::Number(number) => format!(
                "{number} is neither the size of the board below ({shape}) nor the count ({}); \
                 correct or remove this line",
                counted(boards, "board")
            ),
        })
    }
}

/// Counts the boards of a file, and checks its headings against them.
#[derive(Default)]
pub(super) struct Tally {
    pub boards: usize,
    /// How many of the boards were starts.
    pub starts: usize,
    /// A number above the first board that may be the count, with that board's shape.
    pub count: Option<(usize, Grid)>,
    /// The line of that number, if it can be nothing but the count.
    pub count_line: Option<usize>,
}

impl Tally {
    /// Checks that each heading gives the `shape` or the number of the next board. A number above
    /// the first board may be the count instead, and is kept to be checked at the end.
    pub fn check(
        &mut self,
        headings: &[(Heading, usize)],
        shape: Grid,
        is_last: &mut dyn FnMut() -> bool,
    ) -> Result<(), Error> {
        for &(heading, line) in headings {
            let fits =
                heading.describes(shape, self.boards) || heading.describes(shape, self.starts);
            match (heading, self.boards == 0 && self.count_line.is_none()) {
                (Heading::Number(number), true) if fits => {
                    self.count = self.count.or(Some((number, shape)))
                }
                (Heading::Number(number), true) if !is_last() => {
                    (self.count, self.count_line) = (Some((number, shape)), Some(line));
                }
                _ if fits => {}
                _ => return Err(heading.mismatch(shape, self.boards + 1).at_line(line)),
            }
        }
        Ok(())
    }

    /// The error for a count that is neither that of the boards nor that of the starts.
    pub fn count_error(&self, has_goals: bool) -> Option<Error> {
        let ((number, shape), line) = self.count.zip(self.count_line)?;
        let advice = "if they alternate start and goal, pass --pairs";
        let error = match 2 * number == self.boards {
            true => Error::input(format!("{number} is half the number of boards; {advice}")),
            false => Heading::Number(number).mismatch(shape, self.boards),
        };
        let counts = [self.boards, self.starts, self.starts * (1 + usize::from(has_goals))];
        (!counts.contains(&number)).then(|| error.at_line(line))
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
    let has_blank =
        matches!(alphabet, Alphabet::Stack) || symbols.iter().any(|s| alphabet.is_blank(s));
    let is_board = symbols.len() > 2 && has_blank && alphabet.is_whole_board(&symbols);
    match next.map(Row::lone_word) {
        None => true,
        Some(_) if next.is_some_and(|next| next.gap == Gap::Boundary) => is_board,
        Some(Some(below)) => is_board || below.len() == word.len(),
        // Above a row of separate cells, `120` is a count, but `012` and `123405` are boards.
        Some(None) => is_board && (word.starts_with('0') || word.len() > SMALLEST_GRID),
    }
}
