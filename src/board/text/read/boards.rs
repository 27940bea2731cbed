//! The second stage of parsing a board file: it turns rows into candidate boards, one at a time.
//!
//! The same rows can often be read in several ways, so this stage tries the readings in order until
//! one gives a valid board. It also separates each board from its *headings*, which are lines such
//! as `3x3` or `12` that give a size, a count or the board's number, and checks them against the
//! board.

use std::sync::Arc;

use super::alphabet::SMALLEST_GRID;
use super::candidate::Candidate;
use super::extras::{ExtrasFinder, FoundBoards, Margins, side_by_side};
use super::grouping::{GroupingMode, RowGroup, column, group_rows};
use super::headings::Heading;
use super::prose::resembles;
use super::row::{Gap, Row, RowKind};
use super::rows::Rows;
use crate::base::error::Error;
use crate::board::puzzle::graph::Grid;
use crate::text::vocabulary::Role;

/// A board can have a count, its own number, a height and a width above it.
const MAX_HEADINGS: usize = 4;

/// A board, or the error in its place, with the role that its label gave it.
pub(super) struct ParsedBoard {
    pub role: Option<Role>,
    pub found: Result<FoundBoards, Error>,
}

/// One way to read the next rows.
struct Reading {
    found: FoundBoards,
    /// How many rows this reading would consume.
    taken: usize,
    /// Whether the reading gives a valid board. If not, it is kept only to report an error.
    is_board: bool,
    margins: Option<Margins>,
}

/// A number above the first board that may be the number of boards in the file. It is checked at
/// the end of the input.
pub(super) struct CountHeading {
    pub number: usize,
    pub line: usize,
    /// The shape of the first board.
    pub shape: Grid,
    /// Whether the number must be a count, because it is not the first board's size or number.
    pub is_sure: bool,
}

/// An iterator over the boards of a text.
pub(super) struct BoardParser {
    pub rows: Rows,
    pub boards_read: usize,
    /// How many of the boards were starts. The next stage updates this, since only it can tell.
    pub starts_read: usize,
    /// The shape from the latest size line. It applies to later boards that are written as one row.
    pub declared_shape: Option<Grid>,
    pub count: Option<CountHeading>,
    /// The text of the previous board's last row.
    above: Option<Arc<str>>,
    /// Where the extras were on the most recent line that had any. A valid board without extras
    /// clears this.
    margins: Option<Margins>,
    /// Whether a valid board without extras has been read.
    has_plain_board: bool,
    /// Whether the previous board had headings.
    had_headings: bool,
}

impl BoardParser {
    pub fn new(rows: Rows) -> Self {
        Self {
            rows,
            boards_read: 0,
            starts_read: 0,
            declared_shape: None,
            count: None,
            above: None,
            margins: None,
            has_plain_board: false,
            had_headings: false,
        }
    }

    /// Skips any text, and returns whether a row or an error remains.
    pub fn has_more(&mut self) -> bool {
        while self.rows.peek(0).is_some_and(|row| row.kind != RowKind::Cells)
            && !self.is_board_after_all()
        {
            let Some(Ok(text)) = self.rows.next() else { break };
            self.rows.lexer.notes.skip(text.line);
            if let Some(next) = self.rows.peek(0) {
                next.role = next.role.or(text.role);
                next.gap = next.gap.max(if text.kind == RowKind::Comment {
                    text.gap
                } else {
                    Gap::Boundary
                });
            }
        }
        !self.rows.is_finished()
    }

    /// Whether a label says that the next board is a goal. This normally reads no further than that
    /// board's first row, so that a stream is not kept waiting.
    pub fn is_goal_next(&mut self) -> bool {
        for ahead in 0..=MAX_HEADINGS {
            let Some(row) = self.rows.peek(ahead) else { break };
            let may_be_heading =
                row.words().nth(2).is_none() && row.words().all(|word| word.len() < SMALLEST_GRID);
            if row.role.is_some() || row.kind == RowKind::Cells && !may_be_heading {
                return row.role == Some(Role::Goal)
                    && (ahead < 2
                        || !self
                            .read(0)
                            .is_some_and(|reading| reading.is_board && reading.taken <= ahead));
            }
        }
        false
    }

    /// Whether the next row, which looks like text or a comment, really begins a board or is a
    /// mistyped board. If so, the row is changed to `RowKind::Cells`.
    fn is_board_after_all(&mut self) -> bool {
        let Some(row) = self.rows.peek(0).cloned() else { return false };
        let is_run = row.kind == RowKind::MaybeText && row.lone_word().is_some();
        let is_board = match is_run {
            true => self.read(0).is_some_and(|reading| reading.is_board),
            // The row's word, `#` or `%` is the blank only if the rows below are not a board
            // without this row, or if this row of text is a board by itself.
            false => self
                .read_as(0, GroupingMode::WithAnyText)
                .filter(|marked| marked.is_board)
                .is_some_and(|marked| {
                    self.read_as(1, GroupingMode::Plain).is_none_or(|below| {
                        !below.is_board && below.taken < marked.taken
                            || marked.taken == 1 && row.kind == RowKind::MaybeText
                    })
                }),
        };
        let is_like = |neighbour: &str| resembles(&row.text, neighbour);
        let is_mistyped = row.kind == RowKind::MaybeText
            && (self.above.as_deref().is_some_and(is_like)
                || self.rows.peek(1).is_some_and(|below| {
                    (below.kind == RowKind::Cells || is_capitals(&row) && is_capitals(below))
                        && is_like(&below.text)
                }));
        if let Some(first) = self.rows.peek(0).filter(|_| is_board || is_mistyped) {
            first.cells = first.with_comment_mark.take().unwrap_or(row.cells);
            first.kind = RowKind::Cells;
        }
        is_board || is_mistyped
    }

    fn read_group(&self, RowGroup { rows, taken }: RowGroup) -> Option<Reading> {
        let context = &self.rows.context;
        let candidate = (!rows.is_empty()).then(|| Candidate::new(&rows, &context.alphabet))?;
        let is_board = candidate.is_board(&context.family, self.declared_shape);
        Some(Reading {
            found: FoundBoards { candidate, right_board: None },
            taken,
            is_board,
            margins: None,
        })
    }

    fn read_as(&mut self, first: usize, mode: GroupingMode) -> Option<Reading> {
        let group = group_rows(&mut self.rows, first, mode);
        self.read_group(group)
    }

    /// Tries each way to read the board that begins `first` rows ahead, without consuming rows.
    /// Returns the first reading that gives a valid board, or else the simplest one.
    ///
    /// The order is: one tile a line, rows of letters without spaces, one line with extras, plain
    /// rows, two boards side by side, and a word or a comment mark as the blank.
    fn read(&mut self, first: usize) -> Option<Reading> {
        let context = Arc::clone(&self.rows.context);
        let shape = context.family.shape().or(self.declared_shape);
        let tiles = column(&mut self.rows, first, shape.map(Grid::cells))
            .filter(|_| shape.is_none_or(|shape| shape.columns > 1));
        let in_column = tiles.and_then(|tiles| self.read_group(tiles));
        if in_column.as_ref().is_some_and(|reading| reading.is_board) {
            return in_column;
        }
        let RowGroup { rows, taken } = group_rows(&mut self.rows, first, GroupingMode::Plain);
        let plain = self.read_group(RowGroup { rows: rows.clone(), taken })?;
        let covers = |reading: &Reading| reading.is_board && reading.taken >= taken;
        if self.rows.peek(first + taken).is_some_and(|next| next.kind == RowKind::MaybeText)
            && let Some(runs) = self.read_as(first, GroupingMode::WithWords).filter(covers)
        {
            return Some(runs).filter(|runs| runs.taken > taken).or(Some(plain));
        }
        if rows.iter().all(|row| row.line == rows[0].line) {
            let first_number = (!self.has_plain_board).then_some(self.starts_read + 1);
            let extras = ExtrasFinder {
                context: &context,
                declared_shape: self.declared_shape,
                above: self.margins,
                first_number,
            };
            let below = || group_rows(&mut self.rows, first + taken, GroupingMode::Plain).rows;
            if let Some((found, margins)) = extras.find(&rows, &plain.found.candidate, below) {
                let is_board = found.candidate.is_whole;
                return Some(Reading { found, taken, is_board, margins: Some(margins) });
            }
        }
        if plain.is_board {
            return Some(plain);
        }
        let halves = group_rows(&mut self.rows, first, GroupingMode::LeftHalf);
        let pair = side_by_side(&halves.rows, &context, self.declared_shape).map(|found| Reading {
            found,
            taken: halves.taken,
            is_board: true,
            margins: None,
        });
        pair.or_else(|| self.read_as(first, GroupingMode::WithAnyText).filter(covers))
            .or(in_column)
            .or(Some(plain))
    }

    /// Consumes the headings above the next board. Returns them with their line numbers, together
    /// with a reading of that board.
    fn take_headings(&mut self) -> (Vec<(Heading, usize)>, Option<Reading>) {
        let mut headings = Vec::new();
        loop {
            let here = if self.has_more() { self.read(0) } else { None };
            let heading = self.heading().filter(|_| headings.len() < MAX_HEADINGS);
            let Some(heading) = heading.filter(|&heading| {
                !self.is_first_row(heading, here.as_ref(), !headings.is_empty())
            }) else {
                return (headings, here);
            };
            if let Heading::Shape(shape) = heading {
                self.declared_shape = Some(shape);
            }
            let Some(Ok(row)) = self.rows.next() else { return (headings, None) };
            self.rows.peek(0).into_iter().for_each(|next| next.role = next.role.or(row.role));
            headings.push((heading, row.line));
        }
    }

    /// The next row as a heading, if it could be one.
    fn heading(&mut self) -> Option<Heading> {
        let context = Arc::clone(&self.rows.context);
        let row =
            self.rows.peek(0).filter(|row| row.words().nth(SMALLEST_GRID - 1).is_none())?.clone();
        let heading = Heading::of(&row, self.rows.peek(1).as_deref(), &context.alphabet)?;
        let rows_are_single_cells = context.family.shape().is_some_and(|shape| shape.columns == 1);
        (heading.can_follow(self.boards_read) && !rows_are_single_cells).then_some(heading)
    }

    /// Whether the next row, which parses as `heading`, is really the first row of a board. For
    /// example, `2 1` could be a size, or the top of a 2x2 board. `here` is the reading that starts
    /// at this row, and `is_headed` says whether the board already has a heading.
    fn is_first_row(&mut self, heading: Heading, here: Option<&Reading>, is_headed: bool) -> bool {
        let Some(here) = here else { return false };
        let declared_shape = self.declared_shape;
        if let Heading::Shape(shape) = heading {
            self.declared_shape = Some(shape);
        }
        let below = self.read(1).filter(|below| below.is_board);
        let shape = below.as_ref().and_then(|below| {
            below.found.candidate.shape_in(&self.rows.context.family, self.declared_shape).ok()
        });
        self.declared_shape = declared_shape;
        let is_described = shape.is_some_and(|shape| heading.describes(shape, self.boards_read));
        match below {
            // Two different numbers above a row of two are more often a mistyped board than a size.
            _ if !here.is_board => !is_described && self.is_narrow_row(),
            _ if here.taken == 1 => false,
            Some(below) if here.taken <= below.taken && is_described => {
                // There is a valid board both with and without this row, so the row after the board
                // decides.
                let cells = self.rows.peek(0).map(|row| row.cells.clone());
                let is_column = here.found.candidate.is_flat();
                (is_headed || !self.had_headings)
                    && self.rows.peek(1 + below.taken).is_some_and(|after| {
                        after.gap == Gap::Line
                            && (is_column || is_headed || Some(&after.cells) != cells.as_ref())
                    })
            }
            _ => true,
        }
    }

    /// Whether the next row is two different words, and the row below it has two words too.
    fn is_narrow_row(&mut self) -> bool {
        let is_pair =
            |row: &mut Row| matches!(row.words().collect::<Vec<_>>()[..], [a, b] if a != b);
        self.rows.peek(0).is_some_and(is_pair)
            && self.rows.peek(1).is_some_and(|row| row.words().count() == 2)
    }

    /// Checks that each heading gives the size or the number of `candidate`. A number above the
    /// first board may be the count instead, and is saved to be checked at the end.
    fn check_headings(
        &mut self,
        headings: &[(Heading, usize)],
        candidate: &Candidate,
    ) -> Result<(), Error> {
        let Some(shape) = candidate
            .shape_in(&self.rows.context.family, self.declared_shape)
            .ok()
            .filter(|_| candidate.is_whole)
        else {
            return Ok(());
        };
        for &(heading, line) in headings {
            let is_described = [self.boards_read, self.starts_read]
                .iter()
                .any(|&before| heading.describes(shape, before));
            let may_be_count =
                self.boards_read == 0 && self.count.as_ref().is_none_or(|count| !count.is_sure);
            match heading {
                Heading::Number(number)
                    if may_be_count && (is_described || !self.rows.is_finished()) =>
                {
                    if !is_described || self.count.is_none() {
                        self.count =
                            Some(CountHeading { number, line, shape, is_sure: !is_described });
                    }
                }
                _ if is_described => {}
                _ => return Err(heading.mismatch(shape, self.boards_read + 1).at_line(line)),
            }
        }
        Ok(())
    }
}

fn is_capitals(row: &Row) -> bool {
    row.lone_word().is_some_and(|word| !word.contains(char::is_lowercase))
}

impl Iterator for BoardParser {
    type Item = ParsedBoard;

    fn next(&mut self) -> Option<ParsedBoard> {
        let (headings, reading) = self.take_headings();
        let role = self.rows.peek(0).and_then(|row| row.role);
        let Some(Reading { found, taken, is_board, margins }) = reading else {
            let error = match (self.rows.next(), &headings[..]) {
                (Some(row), _) => row.err()?,
                (None, []) => return None,
                // In programming contests, a size of 0 often marks the end of the input.
                (None, [(Heading::Number(0), _)]) if self.boards_read > 0 => return None,
                (None, [(_, line), ..]) => {
                    Error::input("no board follows this number").at_line(*line)
                }
            };
            self.boards_read += 1;
            return Some(ParsedBoard { role, found: Err(error) });
        };
        for row in self.rows.by_ref().take(taken).flatten().collect::<Vec<_>>() {
            match row.kind {
                RowKind::Comment if !found.candidate.has_line(row.line) => {
                    self.rows.lexer.notes.skip(row.line)
                }
                _ => self.above = Some(row.text),
            }
        }
        let checked = self.check_headings(&headings, &found.candidate);
        self.boards_read += 1 + usize::from(found.right_board.is_some());
        self.has_plain_board |= is_board && margins.is_none();
        self.margins = margins.or(self.margins.filter(|_| !is_board));
        self.had_headings = !headings.is_empty();
        Some(ParsedBoard { role, found: checked.map(|()| found) })
    }
}
