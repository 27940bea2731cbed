//! `Candidate`, a group of rows that may be one board, and the checks of shape and tiles that turn
//! it into a start or a goal. A board is called *flat* if all its cells are written as one row.

use std::sync::Arc;

use super::alphabet::SMALLEST_GRID;
use super::alphabet::{Alphabet, Located, WILDCARD, first_pancake};
use super::cell_formats::{self, SplitBoard};
use super::cells::split_rows;
use super::prose::{CLOSERS, OPENERS};
use super::row::Row;
use crate::base::error::Error;
use crate::base::words::counted;
use crate::board::puzzle::family::{Family, RulesCache};
use crate::board::puzzle::goals::StandardGoal;
use crate::board::puzzle::graph::Grid;
use crate::board::puzzle::rules::{BLANK, Code, MAX_CELLS};
use crate::board::puzzle::{Board, Goal};

/// A possible board as it was written. It has at least one row, and one symbol in each cell.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    rows: Vec<Row>,
    /// Whether the rows form a rectangle with each tile exactly once.
    pub is_whole: bool,
    /// The line of a short row, if the blank is assumed to be a space lost from the end of that
    /// row.
    pub inferred_blank_line: Option<usize>,
    empty_cell_errors: Vec<Error>,
}

impl Candidate {
    pub fn new(rows: &[Row], alphabet: &Alphabet) -> Self {
        let SplitBoard { rows, is_whole, inferred_blank_line, empty_cell_errors } =
            cell_formats::split_into_cells(rows, alphabet);
        Self { rows, is_whole, inferred_blank_line, empty_cell_errors }
    }

    pub fn first_row(&self) -> &Row {
        &self.rows[0]
    }

    pub fn has_line(&self, line: usize) -> bool {
        self.rows.iter().any(|row| row.line == line)
    }

    pub fn is_flat(&self) -> bool {
        self.rows.len() == 1
    }

    /// Whether the candidate is whole and has a shape that `family` allows.
    pub fn is_board(&self, family: &Family, declared_shape: Option<Grid>) -> bool {
        self.is_whole && self.shape_in(family, declared_shape).is_ok()
    }

    /// The shape of this board in `family`, or an error if the family does not allow it.
    /// `declared_shape` comes from a size line above the board, and gives a flat board its rows.
    pub fn shape_in(&self, family: &Family, declared_shape: Option<Grid>) -> Result<Grid, Error> {
        if let Some(shape) = family.shape() {
            return self.check_shape(shape, family).map(|()| shape);
        }
        let written = self.shape()?;
        let cells = || counted(written.cells(), "cell");
        let flat = family.flat_shape(written.cells(), declared_shape);
        match family {
            Family::Sliding(_) if written.rows > 1 => Ok(written),
            Family::Sliding(_) => flat.ok_or_else(|| {
                self.error(format!(
                    "cannot tell the shape of {} in one row; check for a missing or extra \
                     tile, or separate the rows with `/`, or name the shape as in `sliding:2x4`",
                    cells()
                ))
            }),
            // An empty cell may be where the largest tile was left out. The other tiles would still
            // make a valid smaller ring, so the empty cell must be reported.
            _ if self.empty_cell_errors.len() == 1 => Err(self.empty_cell_errors[0].clone()),
            Family::Pancake(_) if written.rows > 1 => {
                Err(self.error("a stack is one row, top first; write it on one line"))
            }
            Family::Pancake(_) => flat.ok_or_else(|| {
                self.error(format!(
                    "a stack has 2 to 255 pancakes, but this one has {}",
                    written.cells()
                ))
            }),
            _ if written.rows > 1 => Err(self.error("a ring is one row; write it on one line")),
            _ => flat.ok_or_else(|| {
                self.error(format!("a ring needs at least 3 cells, but this one has {}", cells()))
            }),
        }
    }

    /// Converts the candidate to a start. Wildcards are an error, except that a single `?` on a
    /// numbered board with no blank is taken as the blank.
    pub fn to_start(
        &self,
        family: &Family,
        rules: &RulesCache,
        declared_shape: Option<Grid>,
    ) -> Result<Board, Error> {
        let (shape, alphabet) = (self.shape_in(family, declared_shape)?, &Alphabet::of(family));
        let codes = self.codes(alphabet)?;
        let wildcards = codes.iter().filter(|code| code.is_none()).count();
        if wildcards
            > usize::from(matches!(alphabet, Alphabet::Numbers) && !codes.contains(&Some(BLANK)))
        {
            return Err(
                self.error(format!("only a goal may have `{WILDCARD}`; give every cell its label"))
            );
        }
        let first = if let Alphabet::Stack = alphabet { first_pancake(&self.located()) } else { 0 };
        Ok(Board {
            rules: rules.get(family, shape, first),
            cells: codes.into_iter().map(|code| code.unwrap_or(BLANK)).collect(),
        })
    }

    /// Converts the candidate to a goal for `start`. It may be a board with wildcards, or the name
    /// of a standard goal such as `snail`.
    pub fn to_goal(&self, start: &Board, alphabet: &Alphabet) -> Result<Goal, Error> {
        if let Some(goal) = self.rows[0]
            .text
            .trim()
            .parse::<StandardGoal>()
            .ok()
            .filter(|_| start.rules.has_numbered_tiles())
        {
            return Ok(goal.of(start).into());
        }
        self.check_shape(start.rules.shape(), "the start")?;
        // A goal numbers its pancakes as the start does.
        let labels = &Alphabet::Labels(Arc::clone(&start.rules));
        Ok(Goal {
            rules: Arc::clone(&start.rules),
            cells: self.codes(if let Alphabet::Stack = alphabet { labels } else { alphabet })?,
        })
    }

    pub fn line(&self) -> usize {
        self.rows[0].line
    }

    pub fn cells(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).sum()
    }

    /// The shape as written, in which a flat board has one row. Fails if the rows differ in length,
    /// the board is too large, or an empty cell keeps it from being whole.
    fn shape(&self) -> Result<Grid, Error> {
        if let Some(hole) = self.empty_cell_errors.first().filter(|_| !self.is_whole) {
            return Err(hole.clone());
        }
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

    /// Checks that the board has the shape `wanted`, or is flat with the same number of cells.
    /// `owner` names the puzzle or board that has this shape, for the error message.
    fn check_shape(&self, wanted: Grid, owner: impl std::fmt::Display) -> Result<(), Error> {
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

    /// The code of each cell, or `None` for a wildcard.
    fn codes(&self, alphabet: &Alphabet) -> Result<Vec<Option<Code>>, Error> {
        alphabet.codes(&self.located())
    }

    fn located(&self) -> Vec<Located<'_>> {
        self.rows
            .iter()
            .flat_map(|row| row.cells.iter().map(|cell| (cell.as_str(), row.line)))
            .collect()
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at_line(self.line())
    }
}

/// Whether `text` is exactly one whole board, if its brackets are ignored.
pub(super) fn holds_board(text: &str, alphabet: &Alphabet) -> bool {
    let rows = split_rows(&text.replace(OPENERS, " ").replace(CLOSERS, " "), true);
    let rows = Vec::from_iter(rows.into_iter().map(|cells| Row { cells, ..Row::default() }));
    let is_board = |candidate: Candidate| candidate.is_whole && candidate.cells() >= SMALLEST_GRID;
    !rows.is_empty() && is_board(Candidate::new(&rows, alphabet))
}
