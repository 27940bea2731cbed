//! The first stage of parsing a board file: it turns lines into rows of cells, on demand.
//!
//! Each line is first offered to the table reader, and otherwise goes to the lexer. Where the lexer
//! meets a `{` that begins valid JSON, the whole object is read as a record.

use std::sync::Arc;

use super::cells::verbatim_rows;
use super::objects;
use super::row::{Context, Row};
use super::scan::Lexer;
use super::scan::rows_of;
use super::scrambles::scrambled;
use super::table::TableReader;
use crate::base::error::Error;
use crate::text::json::{MAX_OBJECT_BYTES, peek_object};
use crate::text::lines::Lines;

/// Once this many bytes have turned out not to be JSON, no more objects are looked for.
const MAX_BYTES_IN_VAIN: usize = 8 * MAX_OBJECT_BYTES;

/// An iterator over the rows of a text, with lookahead.
pub(super) struct Rows {
    pub context: Arc<Context>,
    pub lexer: Lexer,
    /// `None` if the text should be a single board, which is never read as a table.
    pub table: Option<TableReader>,
    /// Whether a JSON object has been read.
    pub has_objects: bool,
    lines: Lines,
    bytes_in_vain: usize,
    has_ended: bool,
}

impl Rows {
    pub fn new(lines: Lines, context: Context, table: Option<TableReader>) -> Self {
        let (lexer, context) = (Lexer::new(&context.alphabet), Arc::new(context));
        let (has_objects, bytes_in_vain, has_ended) = Default::default();
        Self { context, lexer, table, has_objects, lines, bytes_in_vain, has_ended }
    }

    /// Looks `ahead` rows past the next one, without consuming any. Returns `None` if the text ends
    /// before that row or has an error in its place.
    pub fn peek(&mut self, ahead: usize) -> Option<&mut Row> {
        while self.lexer.rows.len() <= ahead && !self.has_ended {
            self.read_more();
        }
        self.lexer.rows.get_mut(ahead)?.as_mut().ok()
    }

    /// Whether neither a row nor an error is left.
    pub fn is_finished(&mut self) -> bool {
        self.peek(0).is_none() && self.lexer.rows.is_empty()
    }

    /// Reads one more piece of the current line, or starts the next line.
    fn read_more(&mut self) {
        if self.take_object().is_some()
            || self.lexer.scan_piece()
            || self.take_table_row().is_some()
        {
            return;
        }
        let number = self.lines.number();
        match self.lines.next() {
            Some(Ok(line)) => self.start_line(number, &line),
            Some(Err(error)) => self.lexer.rows.push_back(Err(error)),
            None => {
                self.has_ended = true;
                self.lexer.finish();
                self.table.iter_mut().for_each(|table| table.finish(&mut self.lexer.notes));
            }
        }
    }

    fn start_line(&mut self, number: usize, line: &str) {
        let solved = self.context.solved.as_ref().filter(|_| self.lexer.is_between_values());
        match solved.and_then(|solved| scrambled("", line, solved)) {
            Some(Ok(board)) => {
                self.lexer
                    .notes
                    .remark(number, "the moves are read as a scramble, made from the goal");
                self.lexer.push_record(
                    rows_of(&board, number, &self.context.alphabet).into_iter().map(Ok).collect(),
                );
            }
            Some(Err(error)) => self.lexer.push_record(vec![Err(error.at_line(number))]),
            None => self.lexer.start_line(number, line),
        }
    }

    fn take_object(&mut self) -> Option<()> {
        let (line, first) =
            self.lexer.open_object().filter(|_| self.bytes_in_vain < MAX_BYTES_IN_VAIN)?;
        // What fails within a few bytes, as `{1, 2}` does, is cheap enough not to count.
        let object = peek_object(first, &mut self.lines)
            .map_err(|bytes| self.bytes_in_vain += bytes & !0xFF)
            .ok()?;
        let (height, last) = object.get().split('\n').enumerate().last()?;
        let last_line = self.lines.by_ref().take(height).flatten().last();
        self.lexer.close_object(last.len(), last_line.map(|text| (line + height, text)));
        let rows = objects::rows_of(&object, line, &self.context);
        if rows.is_empty() {
            self.lexer.notes.skip(line);
        }
        self.has_objects = true;
        self.lexer.push_record(rows);
        Some(())
    }

    fn take_table_row(&mut self) -> Option<()> {
        let table = self.table.as_mut().filter(|_| self.lexer.is_between_values())?;
        self.lines.peek(0).filter(|line| verbatim_rows(line, &self.context.alphabet).is_none())?;
        let taken = table.take(&mut self.lines, &self.context, &mut self.lexer.notes)?;
        let rows = taken.map_or_else(|e| vec![Err(e)], |rows| rows.into_iter().map(Ok).collect());
        self.lexer.push_record(rows);
        Some(())
    }
}

impl Iterator for Rows {
    type Item = Result<Row, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.peek(0);
        self.lexer.rows.pop_front()
    }
}
