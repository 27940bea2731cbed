//! The boards of a text, one at a time.

use std::sync::Arc;

use foldhash::HashMap;

use super::alphabet::Alphabet;
use super::draft::Draft;
use super::headings::Heading;
use super::numbering::Numbering;
use super::rows::{Gap, Row, Rows};
use super::stack;
use crate::base::error::Error;
use crate::base::words::{counted, quote};
use crate::puzzle::board::Board;
use crate::puzzle::family::Family;
use crate::puzzle::graph::Grid;
use crate::puzzle::rules::{Code, Rules};
use crate::text::decode::{MAX_INPUT_BYTES, decode};

/// Reads each board as it is asked for.
pub(crate) struct Boards {
    family: Family,
    alphabet: Alphabet,
    rows: Rows,
    numbering: Numbering,
    boards_read: usize,
    /// The last size line, which shapes the flat boards below it.
    stated_shape: Option<Grid>,
    /// A number above the first board that can only be the count, with its line and that board's
    /// shape. It is checked at the end.
    stated_count: Option<(usize, usize, Grid)>,
    rules_by_shape: HashMap<(usize, usize), Arc<Rules>>,
}

impl Boards {
    /// Fails if the text has nothing that could be a board.
    pub fn new(text: String, family: Family) -> Result<Self, Error> {
        let first_line = text.lines().map(str::trim).find(|line| !line.is_empty()).map(quote);
        let alphabet = Alphabet::of(&family);
        let mut rows = Rows::new(text, alphabet.clone());
        rows.look_ahead();
        if rows.is_finished() {
            let place = first_line.unwrap_or_else(|| "the empty input".to_owned());
            let example = family.example();
            return Err(Error::input(format!("no board in {place}; write one like `{example}`")));
        }
        Ok(Self {
            family,
            alphabet,
            rows,
            numbering: Numbering::default(),
            boards_read: 0,
            stated_shape: None,
            stated_count: None,
            rules_by_shape: HashMap::default(),
        })
    }

    /// Takes the headings above the next board, each with its line.
    fn take_headings(&mut self) -> Vec<(Heading, usize)> {
        // A count, a board's number, and its height and width.
        const MAX_HEADINGS: usize = 4;
        let rows_are_single_cells = self.family.shape().is_some_and(|shape| shape.columns == 1);
        let mut headings = Vec::new();
        while !rows_are_single_cells
            && headings.len() < MAX_HEADINGS
            && let Some(heading) = Heading::find(&self.rows, &self.alphabet)
            && heading.can_follow(self.boards_read)
            && let Some(Ok(row)) = self.rows.next()
        {
            if let Heading::Shape(shape) = heading {
                self.stated_shape = Some(shape);
            }
            headings.push((heading, row.line));
        }
        headings
    }

    /// Takes the rows of the next board in a file.
    fn take_draft(&mut self) -> Result<Draft, Error> {
        let height = match self.family {
            Family::Grasshopper(_) => stack::height_within(&self.rows, Gap::Slash),
            _ => stack::height(&self.rows, &self.alphabet),
        };
        let mut rows = self.take_rows(height)?;
        let fits = |symbols: &[&str]| match self.family {
            Family::Grasshopper(None) => self.alphabet.is_whole_board(symbols),
            _ => self.family.flat_shape(symbols.len(), self.stated_shape).is_some(),
        };
        self.numbering.strip(&mut rows, self.rows.peek(0), &self.alphabet, fits);
        Ok(Draft::new(rows, &self.alphabet))
    }

    /// Takes all the rows of a text that is meant to be one board.
    fn take_only_draft(&mut self) -> Result<Draft, Error> {
        let rows = self.take_rows(stack::height_within(&self.rows, Gap::EmptyLine))?;
        match self.rows.next().transpose()? {
            None => Ok(Draft::new(rows, &self.alphabet)),
            Some(row) => {
                Err(Error::input("expected one board, but more follows").at_line(row.line))
            }
        }
    }

    fn take_rows(&mut self, height: usize) -> Result<Vec<Row>, Error> {
        let rows: Vec<Row> = self.rows.by_ref().take(height.max(1)).collect::<Result<_, _>>()?;
        if rows.is_empty() {
            let example = self.family.example();
            return Err(Error::input(format!("expected a board, such as `{example}`")));
        }
        Ok(rows)
    }

    fn finish(&mut self, draft: &Draft, headings: &[(Heading, usize)]) -> Result<Board, Error> {
        let shape = self.shape_of(draft)?;
        let cells = (draft.codes(&self.alphabet)?.into_iter().collect::<Option<_>>())
            .ok_or_else(|| draft.error("only a goal may have `?`; give every cell its label"))?;
        for &(heading, line) in headings {
            match heading {
                _ if heading.describes(shape, self.boards_read) => {}
                Heading::Number(count)
                    if self.boards_read == 0
                        && self.stated_count.is_none()
                        && !self.rows.is_finished() =>
                {
                    self.stated_count = Some((count, line, shape));
                }
                _ => return Err(heading.mismatch(shape, self.boards_read + 1).at_line(line)),
            }
        }
        let rules = self.rules_by_shape.entry((shape.rows, shape.columns));
        Ok(Board { rules: Arc::clone(rules.or_insert_with(|| self.family.rules(shape))), cells })
    }

    fn shape_of(&self, draft: &Draft) -> Result<Grid, Error> {
        if let Some(shape) = self.family.shape() {
            return draft.check_shape(shape, &self.family.to_string()).map(|()| shape);
        }
        let written = draft.shape()?;
        let cells = counted(written.cells(), "cell");
        let flat = self.family.flat_shape(written.cells(), self.stated_shape);
        match self.family {
            Family::Sliding(_) if written.rows > 1 => Ok(written),
            Family::Sliding(_) => flat.ok_or_else(|| {
                draft.error(format!(
                    "cannot tell the shape of {cells} in one row; check for a missing or extra \
                     tile, or part the rows with `/`, or name the shape as in `sliding:2x4`"
                ))
            }),
            _ if written.rows > 1 => Err(draft.error("a ring is one row; write it on one line")),
            _ => flat.ok_or_else(|| {
                draft.error(format!("a ring needs at least 3 cells, and has {cells}"))
            }),
        }
    }

    fn check_count(&mut self) -> Option<Error> {
        let (count, line, shape) = self.stated_count.take()?;
        let error = Heading::Number(count).mismatch(shape, self.boards_read).at_line(line);
        (count != self.boards_read).then_some(error)
    }
}

impl Iterator for Boards {
    type Item = Result<Board, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let headings = self.take_headings();
        if self.rows.is_finished() {
            return match headings[..] {
                [] => self.check_count().map(Err),
                // Judges end their input with a size of 0.
                [(Heading::Number(0), _)] if self.boards_read > 0 => self.check_count().map(Err),
                [(_, line), ..] => {
                    Some(Err(Error::input("no board follows this number").at_line(line)))
                }
            };
        }
        let board = self.take_draft().and_then(|draft| self.finish(&draft, &headings));
        self.boards_read += 1;
        Some(board)
    }
}

/// Reads a text that is one board.
pub(crate) fn one_board(text: &str, family: Family) -> Result<Board, Error> {
    read_one(text, family, Boards::finish)
}

/// Reads a text that is one goal for boards of `shape`.
pub(crate) fn goal_cells(
    text: &str,
    family: Family,
    shape: Grid,
) -> Result<Vec<Option<Code>>, Error> {
    read_one(text, family, |boards, draft, _| {
        draft.check_shape(shape, "the start")?;
        draft.codes(&boards.alphabet)
    })
}

fn read_one<T>(
    text: &str,
    family: Family,
    finish: impl FnOnce(&mut Boards, &Draft, &[(Heading, usize)]) -> Result<T, Error>,
) -> Result<T, Error> {
    let text = decode(text.as_bytes(), MAX_INPUT_BYTES)?;
    let is_one_line = !text.trim_end().contains('\n');
    let mut boards = Boards::new(text, family)?;
    let headings = if is_one_line { Vec::new() } else { boards.take_headings() };
    let result = boards.take_only_draft().and_then(|draft| finish(&mut boards, &draft, &headings));
    result.map_err(|error| if is_one_line { error.without_line() } else { error })
}
