//! `Candidate`, a group of rows that may be one board, and the checks of shape and tiles that turn
//! it into a start or a goal. A board is called *flat* if all its cells are written as one row.

use std::fmt::Display;
use std::sync::Arc;

use super::alphabet::{Alphabet, SMALLEST_GRID, WILDCARD, first_pancake, number};
use super::cell_formats::Symbols;
use super::cells::split_rows;
use super::prose::{CLOSERS, OPENERS};
use super::row::{Context, Row, words_of};
use crate::base::error::Error;
use crate::base::words::{counted, quote};
use crate::board::puzzle::family::{Family, RulesCache};
use crate::board::puzzle::goals::StandardGoal;
use crate::board::puzzle::graph::Grid;
use crate::board::puzzle::rules::{BLANK, Code, MAX_CELLS};
use crate::board::puzzle::{Board, Goal};
use crate::text::numbers::with_leading_zero;

/// A possible board as it was written. It has at least one row.
#[derive(Clone)]
pub(super) struct Candidate {
    pub symbols: Symbols,
    /// The board to its right, if two stand side by side.
    pub beside: Option<Box<Candidate>>,
    /// The shape from a size line above the board, which gives a flat board its rows.
    declared_shape: Option<Grid>,
    context: Arc<Context>,
}

impl Candidate {
    pub fn new(rows: &[Row], declared_shape: Option<Grid>, context: &Arc<Context>) -> Self {
        let symbols = Symbols::of(rows, &context.alphabet);
        Self { symbols, beside: None, declared_shape, context: Arc::clone(context) }
    }

    pub fn rows(&self) -> &[Row] {
        &self.symbols.rows
    }

    pub fn line(&self) -> usize {
        self.rows()[0].line
    }

    pub fn cells(&self) -> usize {
        self.rows().iter().map(|row| row.cells.len()).sum()
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at_line(self.line())
    }

    /// Whether the candidate is whole, and has a shape that the puzzle allows.
    pub fn is_board(&self) -> bool {
        self.symbols.is_whole && self.shape().is_ok()
    }

    /// The shape of this board, or an error if the puzzle does not allow it.
    pub fn shape(&self) -> Result<Grid, Error> {
        let family = &self.context.family;
        if let Some(shape) = family.shape() {
            return self.check_shape(shape, family).map(|()| shape);
        }
        let (written, cells) = (self.written_shape()?, self.cells());
        let fault = match (family, family.flat_shape(cells, self.declared_shape)) {
            (Family::Sliding(_), _) if written.rows > 1 => return Ok(written),
            (Family::Sliding(_), Some(shape)) => return Ok(shape),
            (Family::Sliding(_), None) => self.why_shapeless(),
            // An empty cell may be where the largest tile was left out of a valid smaller ring.
            _ if self.symbols.holes.len() == 1 => return Err(self.symbols.holes[0].clone()),
            (_, Some(shape)) if written.rows == 1 => return Ok(shape),
            (Family::Pancake(_), _) if written.rows > 1 => {
                "a stack is one row, top first; write it on one line".into()
            }
            (Family::Pancake(_), _) => {
                format!("a stack has 2 to 255 pancakes, but this one has {cells}")
            }
            _ if written.rows > 1 => "a ring is one row; write it on one line".into(),
            _ => format!(
                "a ring needs at least 3 cells, but this one has {}",
                counted(cells, "cell")
            ),
        };
        Err(self.error(fault))
    }

    /// Names the likely reason why a flat sliding board has a number of cells that gives no shape.
    fn why_shapeless(&self) -> String {
        let (Context { family, alphabet, .. }, cells) = (&*self.context, self.cells());
        let (symbols, first) = (words_of(self.rows()), &self.rows()[0]);
        let fits = |cells| family.flat_shape(cells, self.declared_shape).is_some();
        let has = |tile| {
            symbols.iter().any(|s| number(s) == Some(tile) || tile == 0 && alphabet.is_blank(s))
        };
        let is_markup =
            |symbol: &&&str| symbol.contains(['<', '>', '&', '\\', '$']) || symbol.contains("**");
        let cause = match (symbols.iter().find(is_markup), (0..=cells).find(|&tile| !has(tile))) {
            (Some(markup), _) => format!("{} looks like markup, so remove it", quote(markup)),
            (_, Some(0)) if fits(cells + 1) && number(first.text.trim()).is_some() => {
                "the blank is missing, so a spreadsheet may have dropped a leading zero".into()
            }
            (_, Some(0)) if fits(cells + 1) => "the blank (0) seems to be missing".into(),
            (_, Some(tile)) if fits(cells + 1) => format!("tile {tile} seems to be missing"),
            _ => "check for a missing or extra tile".into(),
        };
        format!(
            "cannot tell the shape of {} in one row: {cause}; or else separate the rows with `/`, \
             or name the shape as in `sliding:2x4`",
            counted(cells, "cell")
        )
    }

    /// Converts the candidate to a start. Wildcards are an error, except that a single `?` on a
    /// numbered board with no blank is taken as the blank.
    pub fn to_start(&self, rules: &RulesCache) -> Result<Board, Error> {
        let Context { family, alphabet, .. } = &*self.context;
        let (shape, codes) = (self.shape()?, self.codes(alphabet)?);
        let lacks_blank = matches!(alphabet, Alphabet::Numbers) && !codes.contains(&Some(BLANK));
        if codes.iter().filter(|code| code.is_none()).count() > usize::from(lacks_blank) {
            let fault = format!("only a goal may have `{WILDCARD}`; give every cell its label");
            return Err(self.error(fault));
        }
        let is_stack = matches!(alphabet, Alphabet::Stack);
        let first = if is_stack { first_pancake(&words_of(self.rows())) } else { 0 };
        let cells = codes.into_iter().map(|code| code.unwrap_or(BLANK)).collect();
        Ok(Board { rules: rules.get(family, shape, first), cells })
    }

    /// Converts the candidate to a goal for `start`. It may have wildcards, or be a name like `snail`.
    pub fn to_goal(&self, start: &Board) -> Result<Goal, Error> {
        let named = self.rows()[0].text.trim().parse::<StandardGoal>().ok();
        if let Some(goal) = named.filter(|_| start.rules.has_numbered_tiles()) {
            return Ok(goal.of(start).into());
        }
        self.check_shape(start.rules.shape(), "the start")?;
        let cells = match &self.context.alphabet {
            // A goal numbers its pancakes as the start does.
            Alphabet::Stack => self.codes(&Alphabet::Labels(Arc::clone(&start.rules)))?,
            alphabet => self.codes(alphabet)?,
        };
        Ok(Goal { rules: Arc::clone(&start.rules), cells })
    }

    /// The same rows with each cell replaced by `new(index, cell)`, if they then make a board.
    fn rewritten(&self, new: impl Fn(usize, &str) -> Option<usize>) -> Option<Self> {
        let mut rows = self.rows().to_vec();
        for (at, cell) in rows.iter_mut().flat_map(|row| &mut row.cells).enumerate() {
            *cell = new(at, cell)?.to_string();
        }
        Some(Self::new(&rows, self.declared_shape, &self.context)).filter(Self::is_board)
    }

    /// The board that has tile `i` on the cell that this one lists at index `i`.
    pub fn inverted(&self) -> Option<Self> {
        let cells = words_of(self.rows());
        self.rewritten(|cell, _| cells.iter().position(|&at| number(at) == Some(cell)))
    }

    /// The sliding board that has 0 in place of its number of cells, such as the 16 of a 4x4 board.
    pub fn with_largest_as_blank(&self) -> Option<Self> {
        let cells = matches!(self.context.family, Family::Sliding(_)).then(|| self.cells())?;
        self.rewritten(|_, tile| {
            Some(number(tile).filter(|tile| (1..=cells).contains(tile))? % cells)
        })
    }

    /// The board from which a spreadsheet made this one, by dropping the zero of `013425786`.
    pub fn with_leading_zero(&self) -> Option<Self> {
        let [row] = self.rows() else { return None };
        let row = row.with_cells([with_leading_zero(row.text.trim_matches([' ', '"']))?]);
        Some(Self::new(&[row], self.declared_shape, &self.context)).filter(Self::is_board)
    }

    /// The shape as written, in which a flat board has one row.
    fn written_shape(&self) -> Result<Grid, Error> {
        let Symbols { rows, is_whole, holes, .. } = &self.symbols;
        if let Some(hole) = holes.first().filter(|_| !is_whole) {
            return Err(hole.clone());
        } else if self.cells() > MAX_CELLS {
            return Err(self.error(format!("a board has at most {MAX_CELLS} cells")));
        }
        let widths = || rows.iter().map(|row| row.cells.len());
        let rows_of = |width: usize| widths().filter(|&other| other == width).count();
        let columns = widths().max_by_key(|&width| (rows_of(width), width)).unwrap_or(1);
        let Some(odd) = widths().position(|width| width != columns) else {
            return Ok(Grid { rows: rows.len(), columns });
        };
        let usual = widths().position(|width| width == columns).unwrap_or(0) + 1;
        let cells = counted(rows[odd].cells.len(), "cell");
        let fault = format!("row {} has {cells} but row {usual} has {columns}", odd + 1);
        Err(Error::input(format!("{fault}; every row needs the same number"))
            .at_line(rows[odd].line))
    }

    /// Checks that the board has the shape that `owner` has, or is flat with as many cells.
    fn check_shape(&self, wanted: Grid, owner: impl Display) -> Result<(), Error> {
        let written = self.written_shape()?;
        if written.cells() != wanted.cells() {
            let (written, wanted) = (counted(written.cells(), "cell"), wanted.cells());
            return Err(self.error(format!("this has {written}, but {owner} has {wanted}")));
        } else if written.rows > 1 && written != wanted {
            return Err(self.error(format!("this is {written}, but {owner} is {wanted}")));
        }
        Ok(())
    }

    fn codes(&self, alphabet: &Alphabet) -> Result<Vec<Option<Code>>, Error> {
        let (symbols, rows) = (words_of(self.rows()), self.rows());
        let line_of = |at: usize| rows[at / rows[0].cells.len()].line;
        let error = |at| Error::input(alphabet.fault(&symbols, at)).at_line(line_of(at));
        alphabet.codes(&symbols).map_err(error)
    }
}

/// Whether `text` is exactly one whole board, if its brackets are ignored.
pub(super) fn holds_board(text: &str, alphabet: &Alphabet) -> bool {
    let rows = split_rows(&text.replace(OPENERS, " ").replace(CLOSERS, " "), true);
    let rows = Vec::from_iter(rows.into_iter().map(|cells| Row { cells, ..Row::default() }));
    let is_board = |board: Symbols| board.is_whole && words_of(&board.rows).len() >= SMALLEST_GRID;
    !rows.is_empty() && is_board(Symbols::of(&rows, alphabet))
}
