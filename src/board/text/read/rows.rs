//! The first stage of parsing a board file: it turns lines into rows of cells, on demand.
//!
//! Each line is first offered to the table reader. A line that does not belong to a table goes to
//! the lexer.

use std::collections::VecDeque;
use std::sync::Arc;

use super::cells::verbatim_rows;
use super::objects::Objects;
use super::record::Context;
use super::row::{Gap, Row};
use super::scan::Scanner;
use super::table::TableReader;
use crate::base::error::Error;
use crate::text::lines::Lines;
use crate::text::notes::Notes;

/// An iterator over the rows of a text, with lookahead.
pub(super) struct Rows {
    pub context: Arc<Context>,
    pub notes: Notes,
    lines: Lines,
    /// `None` if the text should be a single board, which is never read as a table.
    pub table: Option<TableReader>,
    scanner: Scanner,
    objects: Objects,
    is_finished: bool,
    ready: VecDeque<Result<Row, Error>>,
}

impl Rows {
    pub fn new(lines: Lines, context: Context, table: Option<TableReader>) -> Self {
        Self {
            scanner: Scanner::new(context.alphabet.clone()),
            context: Arc::new(context),
            notes: Notes::new(),
            lines,
            table,
            objects: Objects::default(),
            is_finished: false,
            ready: VecDeque::new(),
        }
    }

    /// Looks `ahead` rows past the next one, without consuming any. Returns `None` if the text ends
    /// before that row or has an error in its place.
    pub fn peek(&mut self, ahead: usize) -> Option<&mut Row> {
        while self.ready.len() <= ahead && self.read_more() {}
        self.ready.get_mut(ahead)?.as_mut().ok()
    }

    /// Whether neither a row nor an error is left.
    pub fn is_finished(&mut self) -> bool {
        self.peek(0).is_none() && self.ready.is_empty()
    }

    /// Whether an object with keys, as in JSON, has been seen so far.
    pub fn has_keys(&self) -> bool {
        self.objects.has_keys
    }

    /// Processes one more token or line, which may add to `ready`. Returns false at the end of the
    /// text.
    fn read_more(&mut self) -> bool {
        if let Some(token) = self.scanner.next() {
            self.objects.take(token, &self.context, &mut self.ready, &mut self.notes);
            return true;
        } else if self.is_finished {
            return false;
        }
        if let Some(taken) = self.take_table_row() {
            self.scanner.widen_gap(Gap::Boundary);
            match taken {
                Ok(rows) => self.ready.extend(rows.into_iter().map(Ok)),
                Err(error) => self.ready.push_back(Err(error)),
            }
            return true;
        }
        let number = self.lines.number();
        match self.lines.next() {
            Some(Ok(line)) => self.scanner.start_line(number, &line),
            Some(Err(error)) => self.ready.push_back(Err(error)),
            None => {
                self.is_finished = true;
                self.scanner.finish();
                self.table.iter_mut().for_each(|table| table.finish(&mut self.notes));
            }
        }
        true
    }

    /// Consumes the next line and returns the rows of its board, if the line belongs to a table.
    fn take_table_row(&mut self) -> Option<Result<Vec<Row>, Error>> {
        let table = self.table.as_mut().filter(|_| !self.scanner.is_in_brackets())?;
        if verbatim_rows(self.lines.peek(0)?, &self.context.alphabet).is_some()
            || self.scanner.is_skipping()
        {
            return None;
        }
        let mut taken = table.take(&mut self.lines, &self.context, &mut self.notes)?;
        // A label such as `Goal:` on an earlier line applies to the board in this table row.
        if let Some(first) = taken.iter_mut().flatten().next() {
            first.role = first.role.or(self.scanner.take_role());
        }
        Some(taken)
    }
}

impl Iterator for Rows {
    type Item = Result<Row, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.peek(0);
        self.ready.pop_front()
    }
}
