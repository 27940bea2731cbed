//! The second stage of parsing a board file: it turns rows into candidate boards, one at a time.
//!
//! The same rows can often be read in several ways, so this stage tries the readings in order until
//! one gives a valid board. It also separates each board from the headings above it.

use std::sync::Arc;

use super::alphabet::SMALLEST_GRID;
use super::candidate::Candidate;
use super::extras::{BoardFinder, Margins};
use super::grouping::{Grouping, column, group};
use super::headings::{Heading, Tally};
use super::prose::resembles;
use super::row::{Gap, Row, RowKind};
use super::rows::Rows;
use crate::base::error::Error;
use crate::board::puzzle::graph::Grid;
use crate::board::puzzle::rules::MAX_CELLS;
use crate::board::text::read::alphabet::number;
use crate::text::vocabulary::Role;

/// A board can have a count, its own number, a height and a width above it.
const MAX_HEADINGS: usize = 4;

/// One way to read the next rows.
struct Reading {
    candidate: Candidate,
    /// How many rows this reading would consume.
    taken: usize,
    /// Whether the reading gives a valid board. If not, it is kept only to report an error.
    is_board: bool,
    margins: Option<Margins>,
}

impl Reading {
    fn new(candidate: Candidate, taken: usize) -> Self {
        Self { is_board: candidate.is_board(), candidate, taken, margins: None }
    }
}

/// An iterator over the boards of a text, each with the role that its label gave it.
pub(super) struct BoardParser {
    pub rows: Rows,
    pub tally: Tally,
    finder: BoardFinder,
    /// The text of the previous board's last row.
    above: Arc<str>,
    /// Whether a valid board without extras has been read.
    has_plain_board: bool,
    /// Whether the previous board had headings.
    had_headings: bool,
}

impl BoardParser {
    pub fn new(rows: Rows) -> Self {
        let finder =
            BoardFinder { context: rows.context.clone(), declared_shape: None, above: None };
        let (tally, above) = Default::default();
        Self { rows, tally, finder, above, has_plain_board: false, had_headings: false }
    }

    /// Skips any text, and returns whether a row or an error remains.
    pub fn has_more(&mut self) -> bool {
        while let Some(text) = self.rows.peek(0).filter(|row| row.kind != RowKind::Cells).cloned() {
            if self.is_board_after_all(&text) || self.is_mistyped_board(&text) {
                let cells = text.with_comment_mark.as_ref().unwrap_or(&text.cells);
                self.rows.lexer.rows[0] =
                    Ok(Row { kind: RowKind::Cells, ..text.with_cells(cells) });
            } else {
                self.rows.lexer.notes.skip(text.line);
                self.drop_row(if text.kind == RowKind::Comment { text.gap } else { Gap::Boundary });
            }
        }
        !self.rows.is_finished()
    }

    /// Consumes a row that is not part of a board. The next row inherits its role, and `gap`.
    fn drop_row(&mut self, gap: Gap) {
        let role = self.rows.next().and_then(|row| row.ok()?.role);
        if let Some(next) = self.rows.peek(0) {
            (next.role, next.gap) = (next.role.or(role), next.gap.max(gap));
        }
    }

    /// Whether a label says that the next board is a goal. This normally reads no further than that
    /// board's first row, so that a stream is not kept waiting.
    pub fn is_goal_next(&mut self) -> bool {
        for ahead in 0..=MAX_HEADINGS {
            let Some(row) = self.rows.peek(ahead) else { break };
            let is_short = row.words().count() < 3 && row.words().all(|w| w.len() < SMALLEST_GRID);
            if row.role.is_some() || row.kind == RowKind::Cells && !is_short {
                let is_between = |reading: Reading| reading.is_board && reading.taken <= ahead;
                return row.role == Some(Role::Goal)
                    && (ahead < 2 || !self.read(0).is_some_and(is_between));
            }
        }
        false
    }

    /// Whether the next row, which looks like `text` or a comment, really begins a board.
    fn is_board_after_all(&mut self, text: &Row) -> bool {
        let is_words = text.kind == RowKind::MaybeText;
        if is_words && text.lone_word().is_some() {
            return self.read(0).is_some_and(|reading| reading.is_board);
        }
        // The row's word, `#` or `%` is the blank only if the rows below are not a board without
        // this row, or if this row of text is a board by itself.
        let Some(Reading { is_board: true, taken, .. }) = self.read_as(0, Grouping::WithAnyText)
        else {
            return false;
        };
        let below = self.read_as(1, Grouping::Plain);
        below.is_none_or(|below| !below.is_board && below.taken < taken || taken == 1 && is_words)
    }

    /// Whether the next row, `text`, is shaped like the row above or below it.
    fn is_mistyped_board(&mut self, text: &Row) -> bool {
        let is_capitals =
            |row: &Row| row.lone_word().is_some_and(|w| !w.contains(char::is_lowercase));
        let is_like_below = |below: &mut Row| {
            let is_cells = below.kind == RowKind::Cells || is_capitals(text) && is_capitals(below);
            is_cells && resembles(&text.text, &below.text)
        };
        text.kind == RowKind::MaybeText
            && (resembles(&text.text, &self.above) || self.rows.peek(1).is_some_and(is_like_below))
    }

    fn read_as(&mut self, first: usize, mode: Grouping) -> Option<Reading> {
        let (rows, taken) = group(&mut self.rows, first, mode);
        (taken > 0).then(|| Reading::new(self.finder.candidate(&rows), taken))
    }

    /// Tries each way to read the board that begins `first` rows ahead, without consuming rows.
    /// Returns the first reading that gives a valid board, or else the simplest one.
    ///
    /// The order is: one tile a line, rows of letters without spaces, one line with extras, plain
    /// rows, two boards side by side, and a word or a comment mark as the blank.
    fn read(&mut self, first: usize) -> Option<Reading> {
        let shape = self.rows.context.family.shape().or(self.finder.declared_shape);
        let tiles = column(&mut self.rows, first, shape.map(Grid::cells));
        let in_column = tiles.filter(|_| shape.is_none_or(|shape| shape.columns > 1)).map(|row| {
            Reading::new(self.finder.candidate(std::slice::from_ref(&row)), row.cells.len())
        });
        if in_column.as_ref().is_some_and(|reading| reading.is_board) {
            return in_column;
        }
        let (rows, taken) = group(&mut self.rows, first, Grouping::Plain);
        let line = rows.first()?.line;
        let plain = Reading::new(self.finder.candidate(&rows), taken);
        let covers = |reading: &Reading| reading.is_board && reading.taken >= taken;
        if self.rows.peek(first + taken).is_some_and(|next| next.kind == RowKind::MaybeText)
            && let Some(runs) = self.read_as(first, Grouping::WithWords).filter(covers)
        {
            return Some(if runs.taken > taken { runs } else { plain });
        }
        let number = (!self.has_plain_board).then_some(self.tally.starts + 1);
        let below = || group(&mut self.rows, first + taken, Grouping::Plain).0;
        if rows.iter().all(|row| row.line == line)
            && let Some((found, margins)) =
                self.finder.without_extras(&rows, &plain.candidate, number, below)
        {
            let is_board = found.symbols.is_whole;
            return Some(Reading { candidate: found, taken, is_board, margins: Some(margins) });
        } else if plain.is_board {
            return Some(plain);
        }
        let (halves, height) = group(&mut self.rows, first, Grouping::LeftHalf);
        let pair = self.finder.side_by_side(&halves).map(|left| Reading::new(left, height));
        let marked = pair.or_else(|| self.read_as(first, Grouping::WithAnyText).filter(covers));
        marked.or(in_column).or(Some(plain))
    }

    /// Consumes the headings above the next board. Returns them with their line numbers, together
    /// with a reading of that board.
    fn take_headings(&mut self) -> (Vec<(Heading, usize)>, Option<Reading>) {
        let mut headings = Vec::new();
        loop {
            let here = if self.has_more() { self.read(0) } else { None };
            if headings.is_empty()
                && here.as_ref().is_some_and(|here| !here.is_board)
                && let Some(both) = self.size_and_count()
            {
                self.drop_row(Gap::Slash);
                headings.extend(both);
                continue;
            }
            let Some((heading, line)) = self.heading().filter(|_| headings.len() < MAX_HEADINGS)
            else {
                return (headings, here);
            };
            let declared_shape = self.finder.declared_shape;
            self.finder.declared_shape = heading.shape().or(declared_shape);
            if here
                .as_ref()
                .is_some_and(|here| self.is_first_row(heading, here, !headings.is_empty()))
            {
                self.finder.declared_shape = declared_shape;
                return (headings, here);
            }
            self.drop_row(Gap::Slash);
            headings.push((heading, line));
        }
    }

    /// Reads the first row of a file as both a size and a count, as in `4 4 2` or `2 4 4`, if a
    /// valid board of that size follows.
    fn size_and_count(&mut self) -> Option<[(Heading, usize); 2]> {
        let row = self.rows.peek(0).filter(|_| self.tally.boards == 0)?;
        let (line, numbers) = (row.line, Vec::from_iter(row.words().map(number)));
        let [Some(a), Some(b), Some(c)] = numbers[..] else { return None };
        [(a, b, c), (b, c, a)].into_iter().find_map(|(rows, columns, count)| {
            let shape = Some(Grid { rows, columns }).filter(|_| rows.max(columns) <= MAX_CELLS)?;
            self.finder.declared_shape = Some(shape);
            let fits = self
                .read(1)
                .is_some_and(|below| below.is_board && below.candidate.shape() == Ok(shape));
            self.finder.declared_shape.take_if(|_| !fits);
            fits.then_some([(Heading::Shape(shape), line), (Heading::Number(count), line)])
        })
    }

    /// The next row as a heading, with its line number, if it could be one.
    fn heading(&mut self) -> Option<(Heading, usize)> {
        let context = Arc::clone(&self.rows.context);
        let row = self.rows.peek(0).filter(|row| row.words().count() < SMALLEST_GRID)?.clone();
        let heading = Heading::of(&row, self.rows.peek(1).as_deref(), &context.alphabet)?;
        let is_narrow = context.family.shape().is_some_and(|shape| shape.columns == 1);
        (heading.can_follow(self.tally.boards) && !is_narrow).then_some((heading, row.line))
    }

    /// Whether the next row, which parses as `heading`, is really the first row of a board. For
    /// example, `2 1` could be a size, or the top of a 2x2 board. `here` is the reading that starts
    /// at this row, and `is_headed` says whether the board already has a heading.
    fn is_first_row(&mut self, heading: Heading, here: &Reading, is_headed: bool) -> bool {
        let boards = self.tally.boards;
        let is_described = |shape| heading.describes(shape, boards);
        let below =
            self.read(1).filter(|b| b.is_board && b.candidate.shape().is_ok_and(is_described));
        let [first, second] = [0, 1].map(|at| self.rows.peek(at).cloned().unwrap_or_default());
        match below {
            // Two different numbers above a row of two are more often a mistyped board than a size.
            None if !here.is_board => {
                let is_pair = matches!(Vec::from_iter(first.words())[..], [a, b] if a != b);
                is_pair && second.words().count() == 2
            }
            _ if !here.is_board || here.taken == 1 => false,
            // There is a valid board both with and without this row, so the row after it decides.
            Some(below) if here.taken <= below.taken => {
                let is_sure = is_headed || here.candidate.rows().len() == 1;
                let goes_on = |after: &mut Row| {
                    after.gap == Gap::Line && (is_sure || after.cells != first.cells)
                };
                (is_headed || !self.had_headings)
                    && self.rows.peek(1 + below.taken).is_some_and(goes_on)
            }
            _ => true,
        }
    }
}

impl Iterator for BoardParser {
    type Item = (Option<Role>, Result<Candidate, Error>);

    fn next(&mut self) -> Option<Self::Item> {
        let (headings, reading) = self.take_headings();
        let role = self.rows.peek(0).and_then(|row| row.role);
        let Some(Reading { candidate, taken, is_board, margins }) = reading else {
            let error = match (self.rows.next(), &headings[..]) {
                (Some(row), _) => row.err()?,
                // In programming contests, a size of 0 often marks the end of the input.
                (None, [(Heading::Number(0), _)]) if self.tally.boards > 0 => return None,
                _ => Error::input("no board follows this number").at_line(headings.first()?.1),
            };
            self.tally.boards += 1;
            return Some((role, Err(error)));
        };
        for row in Vec::from_iter(self.rows.by_ref().take(taken).flatten()) {
            match row.kind == RowKind::Comment
                && candidate.rows().iter().all(|own| own.line != row.line)
            {
                true => self.rows.lexer.notes.skip(row.line),
                false => self.above = row.text,
            }
        }
        let shape = candidate.shape().ok().filter(|_| candidate.symbols.is_whole);
        let is_last = &mut || self.rows.is_finished();
        let checked = shape.map_or(Ok(()), |shape| self.tally.check(&headings, shape, is_last));
        self.tally.boards += 1 + usize::from(candidate.beside.is_some());
        self.has_plain_board |= is_board && margins.is_none();
        self.finder.above = margins.or(self.finder.above.filter(|_| !is_board));
        self.had_headings = !headings.is_empty();
        Some((role, checked.map(|()| candidate)))
    }
}
