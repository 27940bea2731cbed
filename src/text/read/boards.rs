//! The boards of a text, one at a time, each with its headings checked.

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
use crate::puzzle::graph::Grid;
use crate::text::roles::Role;

/// A count, a board's number, and its height and width.
const MAX_HEADINGS: usize = 4;

/// A board as it was written, or the error in its place.
pub(super) struct ParsedBoard {
    pub role: Option<Role>,
    pub found: Result<FoundBoards, Error>,
}

/// One way to read the next rows.
struct Reading {
    found: FoundBoards,
    taken: usize,
    is_board: bool,
    margins: Option<Margins>,
}

/// A number above the first board that may be the count, to be checked at the end.
pub(super) struct CountHeading {
    pub number: usize,
    pub line: usize,
    /// The first board's.
    pub shape: Grid,
    /// Whether it could be nothing else.
    pub is_sure: bool,
}

pub(super) struct BoardParser {
    pub rows: Rows,
    pub boards_read: usize,
    /// How many of them were starts, which the next stage knows.
    pub starts_read: usize,
    /// The last size line, which shapes the flat boards below it.
    pub declared_shape: Option<Grid>,
    pub count: Option<CountHeading>,
    /// The text of the last row of a board.
    above: Option<Arc<str>>,
    margins: Option<Margins>,
    has_plain_board: bool,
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

    /// Whether anything but text is left.
    pub fn has_more(&mut self) -> bool {
        while self.rows.peek(0).is_some_and(|row| row.kind != RowKind::Cells)
            && !self.is_board_after_all()
        {
            let Some(Ok(text)) = self.rows.next() else { break };
            self.rows.notes.skip(text.line);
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

    /// Whether a label says that the next board is a goal. It reads no further than that board's first row.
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

    /// Whether the next row, which looks like text, begins a board or is a mistyped one.
    fn is_board_after_all(&mut self) -> bool {
        let Some(row) = self.rows.peek(0).cloned() else { return false };
        let is_run = row.kind == RowKind::MaybeText && row.lone_word().is_some();
        let is_board = match is_run {
            true => self.read(0).is_some_and(|reading| reading.is_board),
            // Its word or its mark is the blank only if the rows below lack one.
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

    /// The first reading of the rows from `first` on that gives a board, or else the plainest.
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

    /// Takes the headings above the next board, each with its line, and reads that board.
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

    fn heading(&mut self) -> Option<Heading> {
        let context = Arc::clone(&self.rows.context);
        let row =
            self.rows.peek(0).filter(|row| row.words().nth(SMALLEST_GRID - 1).is_none())?.clone();
        let heading = Heading::of(&row, self.rows.peek(1).as_deref(), &context.alphabet)?;
        let rows_are_single_cells = context.family.shape().is_some_and(|shape| shape.columns == 1);
        (heading.can_follow(self.boards_read) && !rows_are_single_cells).then_some(heading)
    }

    /// Whether a row that could be `heading` is rather the first of the board `here`.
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
            // Two different numbers above two more are more often a mistyped board than a size.
            _ if !here.is_board => !is_described && self.is_narrow_row(),
            _ if here.taken == 1 => false,
            Some(below) if here.taken <= below.taken && is_described => {
                // The rows make a board both with and without it, so what follows them decides.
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

    fn is_narrow_row(&mut self) -> bool {
        let is_pair =
            |row: &mut Row| matches!(row.words().collect::<Vec<_>>()[..], [a, b] if a != b);
        self.rows.peek(0).is_some_and(is_pair)
            && self.rows.peek(1).is_some_and(|row| row.words().count() == 2)
    }

    /// Fails at a heading that gives neither the size, the number nor the count.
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
                // Judges end their input with a size of 0.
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
                    self.rows.notes.skip(row.line)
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
