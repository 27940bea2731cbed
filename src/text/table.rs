//! Splits delimited text, such as CSV, into rows of cells, and parses numbers as spreadsheets write
//! them.
//!
//! The `csv` crate is not used here. It would add a dependency to the library when built without
//! features, and its line numbers leave out empty lines.

use std::borrow::Cow;
use std::sync::Arc;

use super::escape::from_csv;
use super::lines::Lines;
use super::plain::folded;
use crate::base::error::Error;

/// The possible delimiters, in the order in which they are tried.
pub(crate) const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];

/// A quote that stays open for this many lines is treated as never closed.
const MAX_QUOTED_LINES: usize = 20_000;
/// The most columns that a spreadsheet can have. The rest of a longer line stays in the last field.
const MAX_FIELDS: usize = 16_384;

pub(crate) struct DelimitedRow {
    /// The cells, without their quotes and surrounding spaces.
    pub cells: Vec<String>,
    /// How many lines the row covers.
    pub lines: usize,
}

/// Parses the row that starts `ahead` lines after the next line, without consuming it. A quoted
/// cell may contain the delimiter, a line break or a doubled quote. Returns `None` at the end of
/// the text, or if a quote never closes.
pub(crate) fn peek_fields(
    lines: &mut Lines,
    ahead: usize,
    delimiter: char,
) -> Option<DelimitedRow> {
    let (mut row, mut cell, mut is_quoted) =
        (DelimitedRow { cells: Vec::new(), lines: 0 }, String::new(), false);
    while row.lines < MAX_QUOTED_LINES {
        let mut characters = lines.peek(ahead + row.lines)?.chars().peekable();
        row.lines += 1;
        while let Some(character) = characters.next() {
            match character {
                '"' if is_quoted && characters.next_if_eq(&'"').is_some() => cell.push('"'),
                '"' if is_quoted || cell.trim_start_matches(' ').is_empty() => {
                    is_quoted = !is_quoted
                }
                _ if character == delimiter && !is_quoted && row.cells.len() < MAX_FIELDS => {
                    row.cells.push(std::mem::take(&mut cell).trim().to_owned());
                }
                _ => cell.push(character),
            }
        }
        if !is_quoted {
            row.cells.push(cell.trim().to_owned());
            return Some(row);
        }
        cell.push('\n');
    }
    None
}

/// Whether `cell` names a row that sums up those above it.
pub(crate) fn is_summary(cell: &str) -> bool {
    let cell = cell.trim_end_matches(':').to_lowercase();
    ["total", "totals", "sum", "mean", "average", "avg", "median"].contains(&cell.as_str())
}

/// The rows of a table whose columns have fixed names.
pub(crate) struct NamedRows {
    lines: Lines,
    delimiter: char,
    names: Arc<[String]>,
}

pub(crate) struct NamedRow {
    pub line: usize,
    names: Arc<[String]>,
    cells: Vec<String>,
}

impl NamedRows {
    /// Skips past the header, which is the first line that has all the `needed` names. Returns
    /// `None` if there is no such line near the top.
    pub fn new(mut lines: Lines, needed: &[&str]) -> Option<Self> {
        const MAX_TITLE_LINES: usize = 100;
        let mut headers =
            (0..MAX_TITLE_LINES).flat_map(|ahead| DELIMITERS.map(|delimiter| (ahead, delimiter)));
        let (below, delimiter, names) = headers.find_map(|(ahead, delimiter)| {
            let row = peek_fields(&mut lines, ahead, delimiter)?;
            let names: Arc<[String]> =
                row.cells.iter().map(|name| folded(name).replace(' ', "_")).collect();
            needed.iter().all(|&name| names.iter().any(|other| other == name)).then_some((
                ahead + row.lines,
                delimiter,
                names,
            ))
        })?;
        lines.skip_lines(below);
        Some(Self { lines, delimiter, names })
    }
}

impl Iterator for NamedRows {
    type Item = Result<NamedRow, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.lines.number();
        let Some(DelimitedRow { cells, lines }) = peek_fields(&mut self.lines, 0, self.delimiter)
        else {
            let unclosed =
                |_| Err(Error::input("a quote opens here and never closes").at_line(line));
            return Some(self.lines.next()?.and_then(unclosed));
        };
        self.lines.skip_lines(lines);
        Some(Ok(NamedRow { line, names: Arc::clone(&self.names), cells }))
    }
}

impl NamedRow {
    /// The cell in the column `name`, or an empty string if there is no such column.
    pub fn cell(&self, name: &str) -> Cow<'_, str> {
        let at = self.names.iter().position(|other| other == name);
        at.and_then(|at| self.cells.get(at)).map_or("".into(), |cell| from_csv(cell))
    }
}
