//! The rows of one board, and the checks that make them a board.

use super::alphabet::{Alphabet, Located};
use super::rows::Row;
use crate::base::error::Error;
use crate::base::words::counted;
use crate::puzzle::graph::Grid;
use crate::puzzle::rules::{Code, MAX_CELLS};
use crate::text::decode::characters;

/// One board as it was written: at least one row, with one symbol a cell.
#[derive(Debug)]
pub(super) struct Draft {
    rows: Vec<Row>,
}

impl Draft {
    pub fn new(rows: Vec<Row>, alphabet: &Alphabet) -> Self {
        let mut draft = Self { rows };
        draft.separate_runs(alphabet);
        draft.settle_empty_cells(alphabet);
        draft
    }

    pub fn line(&self) -> usize {
        self.rows[0].line
    }

    pub fn cells(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).sum()
    }

    /// The shape as written, where a flat board is one row.
    pub fn shape(&self) -> Result<Grid, Error> {
        if self.cells() > MAX_CELLS {
            return Err(self.error(format!("a board has at most {MAX_CELLS} cells")));
        }
        let widths: Vec<usize> = self.rows.iter().map(|row| row.cells.len()).collect();
        let rows_of = |width: usize| widths.iter().filter(|&&other| other == width).count();
        let columns = widths.iter().copied().max_by_key(|&w| (rows_of(w), w)).unwrap_or(1);
        match widths.iter().position(|&width| width != columns) {
            None => Ok(Grid { rows: widths.len(), columns }),
            Some(odd) => Err(Error::input(format!(
                "row {} has {} but row {} has {columns}; every row needs the same number",
                odd + 1,
                counted(widths[odd], "cell"),
                widths.iter().position(|&width| width == columns).unwrap_or(0) + 1,
            ))
            .at_line(self.rows[odd].line)),
        }
    }

    /// Checks that the board is written flat or in the rows of `wanted`, the shape of `owner`.
    pub fn check_shape(&self, wanted: Grid, owner: &str) -> Result<(), Error> {
        let written = self.shape()?;
        if written.cells() != wanted.cells() {
            let (written, wanted) = (counted(written.cells(), "cell"), wanted.cells());
            return Err(self.error(format!("this has {written}, but {owner} has {wanted}")));
        }
        if written.rows > 1 && written != wanted {
            return Err(self.error(format!("this is {written}, but {owner} is {wanted}")));
        }
        Ok(())
    }

    /// The code of each cell, or `None` for an open one.
    pub fn codes(&self, alphabet: &Alphabet) -> Result<Vec<Option<Code>>, Error> {
        let located: Vec<Located> = (self.rows.iter())
            .flat_map(|row| row.cells.iter().map(|cell| (cell.as_str(), row.line)))
            .collect();
        alphabet.codes(&located)
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at_line(self.line())
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flat_map(|row| &row.cells).map(String::as_str).filter(|c| !c.is_empty())
    }

    /// Parts cells that were written without separators: `123405786`, `123/405/786`, `123 405 786`.
    fn separate_runs(&mut self, alphabet: &Alphabet) {
        let words: Vec<&str> = self.words().collect();
        let one_word_a_row = words.len() == self.rows.len();
        if !one_word_a_row && words.iter().any(|word| word.len() != words[0].len())
            || words.iter().all(|word| word.len() == 1)
            || alphabet.is_whole_board(&words)
        {
            return;
        }
        let run = |word: &str| characters(word).take(MAX_CELLS + 1).map(str::to_owned).collect();
        if one_word_a_row {
            for row in &mut self.rows {
                row.cells = alphabet.symbols(&row.cells).into_iter().map(str::to_owned).collect();
            }
        } else if let [row] = &self.rows[..]
            && words.iter().any(|word| !alphabet.is_symbol(word))
        {
            let rows = words.iter().map(|word| Row { cells: run(word), ..*row }).collect();
            let separated = Self { rows };
            if alphabet.is_whole_board(&separated.words().collect::<Vec<_>>()) {
                *self = separated;
            }
        }
    }

    /// An empty cell is the blank on a board that has no other, and padding elsewhere.
    fn settle_empty_cells(&mut self, alphabet: &Alphabet) {
        if self.words().count() == self.cells() {
            return;
        }
        match alphabet.blank().filter(|_| !self.words().any(|word| alphabet.is_blank(word))) {
            Some(blank) => self.fill_empty_cells(blank),
            None => self.rows.iter_mut().for_each(|row| row.cells.retain(|cell| !cell.is_empty())),
        }
    }

    fn fill_empty_cells(&mut self, blank: &str) {
        let is_filled = |cell: &String| !cell.is_empty();
        let firsts = self.rows.iter().filter_map(|row| row.cells.iter().position(is_filled));
        let lasts = self.rows.iter().filter_map(|row| row.cells.iter().rposition(is_filled));
        let mut columns = firsts.min().unwrap_or(0)..lasts.max().map_or(0, |last| last + 1);
        // A flat board without a hole has its blank at one end, if only one end has room for it.
        if let [row] = &self.rows[..]
            && row.cells[columns.clone()].iter().all(is_filled)
        {
            match (columns.start > 0, columns.end < row.cells.len()) {
                (true, false) => columns.start -= 1,
                (false, true) => columns.end += 1,
                _ => {}
            }
        }
        for row in &mut self.rows {
            row.cells.truncate(columns.end);
            row.cells.drain(..columns.start);
            row.cells.iter_mut().filter(|cell| cell.is_empty()).for_each(|c| c.push_str(blank));
        }
    }
}
