//! The rows of a text, cut as they are asked for.

use std::collections::VecDeque;
use std::sync::Arc;

use super::cells::verbatim_rows;
use super::objects::Objects;
use super::record::Context;
use super::row::{Gap, Row};
use super::scan::Scanner;
use super::table::TableReader;
use crate::base::error::Error;
use crate::text::decode::Lines;
use crate::text::notes::Notes;

pub(super) struct Rows {
    pub context: Arc<Context>,
    pub notes: Notes,
    lines: Lines,
    /// `None` in a text that is one board, and so no table.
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

    /// The row that is `ahead` rows from the next one, unless the text ends or is faulty there.
    pub fn peek(&mut self, ahead: usize) -> Option<&mut Row> {
        while self.ready.len() <= ahead && self.read_more() {}
        self.ready.get_mut(ahead)?.as_mut().ok()
    }

    /// Whether neither a row nor an error is left.
    pub fn is_finished(&mut self) -> bool {
        self.peek(0).is_none() && self.ready.is_empty()
    }

    /// Whether an object has been read.
    pub fn has_keys(&self) -> bool {
        self.objects.has_keys
    }

    /// False at the end of the text.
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

    fn take_table_row(&mut self) -> Option<Result<Vec<Row>, Error>> {
        let table = self.table.as_mut().filter(|_| !self.scanner.is_in_brackets())?;
        if verbatim_rows(self.lines.peek(0)?, &self.context.alphabet).is_some()
            || self.scanner.is_skipping()
        {
            return None;
        }
        let mut taken = table.take(&mut self.lines, &self.context, &mut self.notes)?;
        // A label above the row is for its board.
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
