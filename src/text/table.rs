//! The reader of tables, for files of boards, answer sheets, keys, rosters and saved results.
//!
//! `csv_core`, the parser of the `csv` crate, splits the lines into cells. This file finds the
//! header, which may stand below a title, and skips the rows that are not data.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::escape::from_csv;
use super::lines::Lines;
use super::notes::Notes;
use super::vocabulary::is_summary;
use crate::base::error::Error;
use crate::text::memory::ReadingMemory;

pub(crate) const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];
/// A header is looked for in this many lines, since titles and notes may stand above it.
pub(crate) const MAX_HEADER_LINE: usize = 100;
/// The score of a row that is certainly the header.
pub(crate) const SURE_HEADER: usize = 16;
/// A quote that stays open for this many lines is treated as never closed.
const MAX_QUOTED_LINES: usize = 20_000;
/// The most columns that a spreadsheet can have. The rest of a longer row stays in the last cell.
const MAX_CELLS: usize = 16_384;

thread_local! {
    /// A parser for each delimiter. Building one takes far longer than parsing a row.
    static PARSERS: RefCell<HashMap<char, Reader>> = RefCell::default();
}

/// One row of a table.
pub(crate) struct Record {
    pub line: usize,
    /// How many lines the row covers, since a quoted cell may contain line breaks.
    pub height: usize,
    pub delimiter: char,
    /// The cells, without their quotes and surrounding spaces. There is at least one.
    pub cells: Vec<String>,
}

impl Record {
    /// Parses the row that starts `ahead` lines after the next line, without consuming it.
    /// Returns `None` at the end of the text, or if a quote never closes.
    pub fn peek(lines: &mut Lines, ahead: usize, delimiter: char) -> Option<Self> {
        let mut record = Self { line: lines.number() + ahead, height: 0, delimiter, cells: vec![] };
        let (mut cell, mut filled) = (Vec::new(), 0);
        PARSERS.with_borrow_mut(|parsers| {
            let new_parser = || ReaderBuilder::new().delimiter(delimiter as u8).build();
            let parser = parsers.entry(delimiter).or_insert_with(new_parser);
            parser.reset();
            while record.height < MAX_QUOTED_LINES {
                let line = for_parser(lines.peek(ahead + record.height)?, delimiter, record.height);
                let mut unread = line.as_bytes();
                cell.resize(filled + unread.len() + 1, 0);
                record.height += 1;
                while !unread.is_empty() {
                    let (result, read, written) = parser.read_field(unread, &mut cell[filled..]);
                    (unread, filled) = (&unread[read..], filled + written);
                    let ReadFieldResult::Field { record_end } = result else { continue };
                    if !record_end && record.cells.len() == MAX_CELLS {
                        (cell[filled], filled) = (delimiter as u8, filled + 1);
                        continue;
                    }
                    let text = String::from_utf8_lossy(&cell[..std::mem::take(&mut filled)]);
                    record.cells.push(text.trim().to_owned());
                    if record_end {
                        return Some(record);
                    }
                }
            }
            None
        })
    }

    /// Parses one line by itself. Returns `None` if a quote does not close on it.
    pub fn of_line(line: &str, delimiter: char) -> Option<Self> {
        Self::peek(
            &mut Lines::of_rows(vec![line.into()], 1, ReadingMemory::UNLIMITED),
            0,
            delimiter,
        )
    }

    /// Finds the header, which is the row with the highest `score` among the next `within` lines,
    /// under any delimiter. A row that scores 0 is not a header. No line is consumed.
    pub fn find_header(
        lines: &mut Lines,
        within: usize,
        score: &dyn Fn(&Record, &mut Lines) -> usize,
    ) -> Option<Self> {
        let (mut best, mut best_score): (Option<Self>, _) = (None, 0);
        for (ahead, delimiter) in (0..within).flat_map(|ahead| DELIMITERS.map(|mark| (ahead, mark)))
        {
            let Some(row) = Self::peek(lines, ahead, delimiter) else { continue };
            // Below a possible header, a row with digits is data, even if its words score better.
            let is_data =
                best.as_ref().is_some_and(|best| best.line < row.line) && row.has_digits();
            let score = score(&row, lines);
            if score > best_score && (!is_data || score >= SURE_HEADER) {
                (best, best_score) = (Some(row), score);
            }
        }
        best
    }

    /// The text in column `at`, without the escapes that this program adds in writing a table.
    /// It is empty if there is no such column.
    pub fn cell(&self, at: impl Into<Option<usize>>) -> Cow<'_, str> {
        at.into().and_then(|at| self.cells.get(at)).map_or("".into(), |cell| from_csv(cell))
    }

    pub fn has_digits(&self) -> bool {
        self.cells.iter().any(|cell| cell.contains(char::is_numeric))
    }
}

/// Prepares a line of a row for the parser, which would skip an empty line, and which does not
/// expect the spaces that people type before an opening quote, as in `Ann, "5, 8"`.
fn for_parser(line: &str, delimiter: char, lines_above: usize) -> String {
    let opens_quote = |part: &&str| part.starts_with('"') && !part.starts_with("\"\"");
    let parts = line.split_inclusive(delimiter);
    let parts =
        parts.map(|part| Some(part.trim_start_matches(' ')).filter(opens_quote).unwrap_or(part));
    parts.chain([if line.is_empty() && lines_above == 0 { " \n" } else { "\n" }]).collect()
}

/// The rows below a header, without empty rows, comments, totals and repeats of the header.
/// An error ends the table, since the rows after it cannot be told apart.
pub(crate) struct Table {
    pub lines: Lines,
    pub header: Record,
    pub notes: Notes,
}

impl Table {
    /// The table below `header`, which [`Record::find_header`] has found in `lines`.
    pub fn below(header: Record, mut lines: Lines) -> Self {
        lines.skip_lines(header.line + header.height - lines.number());
        Self { lines, header, notes: Notes::default() }
    }

    /// The number of columns, up to the last one that has a heading.
    pub fn width(&self) -> usize {
        self.header.cells.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1)
    }
}

impl Iterator for Table {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let line = self.lines.number();
            let Some(row) = Record::peek(&mut self.lines, 0, self.header.delimiter) else {
                let unclosed = || Error::input("a quote is opened and never closed").at_line(line);
                return Some(Err(self.lines.next()?.err().unwrap_or_else(unclosed)));
            };
            self.lines.skip_lines(row.height);
            let (first, rest) = row.cells.split_first()?;
            let is_comment = first.starts_with('#') && self.width() > 1 || first.starts_with("```");
            let is_figure = |cell: &String| cell.is_empty() || cell.parse::<f64>().is_ok();
            // Canvas puts a row with each assignment's full marks below the header.
            let is_total =
                is_summary(first) && rest.iter().all(is_figure) || first == "Points Possible";
            // A Markdown table has a row of hyphens below its header.
            let is_rule = |cell: &String| cell.len() > 2 && cell.chars().all(|c| "-:".contains(c));
            if is_comment && rest.is_empty() || is_total {
                self.notes.skip(line);
            } else if row.cells != self.header.cells
                && row.cells.iter().any(|cell| !cell.is_empty() && !is_rule(cell))
            {
                return Some(Ok(row));
            }
        }
    }
}
