//! Reads the rows of a sheet one at a time, skipping comments, totals and repeated headers.

use std::collections::VecDeque;

use super::columns::{Columns, Header, IsState, SheetKind};
use crate::base::error::Error;
use crate::base::words::quote;
use crate::text::escape::from_csv;
use crate::text::lines::Lines;
use crate::text::memory::ReadingMemory;
use crate::text::notes::Notes;
use crate::text::table::{is_summary, peek_fields};
use crate::text::vocabulary::{NamedColumn, is_among};

/// This many rows are read ahead, to tell what the columns hold.
const SAMPLE_ROWS: usize = 50;

#[derive(Default)]
pub(crate) struct SheetRow {
    pub line: usize,
    pub name: String,
    /// The moves exactly as they were typed, not yet parsed.
    pub moves: String,
    pub start: Option<String>,
    pub goal: Option<String>,
    /// The length of a shortest solution, which an answer key gives.
    pub length: Option<String>,
    pub cost: Option<String>,
    /// What makes the row unreadable, if anything does.
    pub fault: Option<String>,
}

/// A row's line number and its cells.
type Cells = (usize, Vec<String>);

pub(crate) struct Sheet {
    lines: Lines,
    header: Header,
    /// The number of columns, up to the last one that has a heading.
    width: usize,
    columns: Columns,
    sample: VecDeque<Result<Cells, Error>>,
    notes: Notes,
}

impl Sheet {
    /// Finds the header and chooses the columns. Fails unless there is a header with a row below it.
    pub fn open(
        mut lines: Lines,
        kind: SheetKind,
        is_state: IsState,
        said: &[NamedColumn],
    ) -> Result<Self, Error> {
        let header = Header::take(&mut lines, kind, said)?.ok_or_else(|| {
            Error::input(match kind {
                SheetKind::Key => "no header row with the columns `name` and `start`; `generate --key` writes one",
                _ => "no header row with the columns `name` and `moves`; add one, such as: name,moves, or pass --column moves=HEADER",
            })
        })?;
        Self::below(header, lines, is_state, said)
    }

    pub(super) fn below(
        header: Header,
        lines: Lines,
        is_state: IsState,
        said: &[NamedColumn],
    ) -> Result<Self, Error> {
        let width =
            header.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        let mut sheet = Self {
            lines,
            header,
            width,
            columns: Columns::default(),
            sample: VecDeque::new(),
            notes: Notes::new(),
        };
        let mut sample: VecDeque<_> =
            std::iter::from_fn(|| sheet.read_row()).take(SAMPLE_ROWS).collect::<Result<_, _>>()?;
        if let Some((line, _)) =
            sample.front().filter(|(_, cells)| cells.iter().all(|cell| is_unit(cell)))
        {
            sheet.notes.skip(*line);
            sample.pop_front();
        }
        if sample.is_empty() {
            return Err(Error::input("there are no answers or names below the header"));
        }
        let rows: Vec<&[String]> = sample.iter().map(|(_, cells)| cells.as_slice()).collect();
        sheet.columns = Columns::new(&sheet.header, &rows, is_state, said)?;
        sheet.sample = sample.into_iter().map(Ok).collect();
        Ok(sheet)
    }

    pub fn memory(&self) -> ReadingMemory {
        self.lines.memory
    }

    pub fn has_names(&self) -> bool {
        !self.columns.name.is_empty()
    }

    /// The heading of the column of start boards, if there is one.
    pub fn start_column(&self) -> Option<&str> {
        self.columns.start.map(|at| self.header.names[at].as_str())
    }

    /// Warnings about columns that are not used, but perhaps should be.
    pub fn warnings(&self) -> &[String] {
        &self.columns.warnings
    }

    /// A sentence for each thing that was skipped or filled in. Call this after the last row.
    pub fn notes(&mut self) -> Vec<String> {
        self.notes.sentences()
    }

    /// Reads the next row that is not empty, a comment, a Markdown rule or a repeat of the header.
    fn read_row(&mut self) -> Option<Result<Cells, Error>> {
        loop {
            let line = self.lines.number();
            let Some(row) = peek_fields(&mut self.lines, 0, self.header.delimiter) else {
                let fault = self
                    .lines
                    .next()?
                    .err()
                    .unwrap_or_else(|| Error::input("a quote is opened and never closed"));
                return Some(Err(fault.at_line(line)));
            };
            self.lines.skip_lines(row.lines);
            let is_rule = |cell: &String| {
                cell.is_empty() || cell.len() > 2 && cell.chars().all(|c| "-:".contains(c))
            };
            if row.cells.len() == 1 && self.width > 1 && row.cells[0].starts_with('#')
                || row.cells[0].starts_with("```") && row.cells.len() == 1
            {
                self.notes.skip(line);
            } else if !row.cells.iter().all(is_rule) && row.cells != self.header.names {
                return Some(Ok((line, row.cells)));
            }
        }
    }

    fn answer(&mut self, line: usize, cells: &[String]) -> SheetRow {
        let cell = |at: usize| from_csv(cells.get(at).map_or("", String::as_str));
        let filled =
            |at: Option<usize>| at.map(cell).filter(|cell| !cell.is_empty()).map(String::from);
        let Columns { name, moves, start, goal, length, cost, .. } = &self.columns;
        for at in
            [name.first().copied(), *goal].into_iter().flatten().filter(|&at| cell(at).is_empty())
        {
            self.notes
                .remark(line, &format!("the {} cell is empty", quote(&self.header.names[at])));
        }
        // Moves typed with commas and no quotes spill into further cells. If the moves are the last
        // column, the extra cells can only be more moves. Otherwise the later cells have been
        // shifted, and the row is unreadable.
        let spilled: Vec<&str> = cells
            .iter()
            .map(String::as_str)
            .skip(self.width)
            .filter(|cell| !cell.is_empty())
            .collect();
        let is_shifted = !spilled.is_empty() && *moves != Some(self.width - 1);
        let fault = || {
            format!(
                "line {line} has more cells than the header; put quotes around a cell that holds the delimiter"
            )
        };
        let names: Vec<_> = name.iter().map(|&at| cell(at)).collect();
        SheetRow {
            line,
            name: if names.is_empty() {
                format!("line {line}")
            } else {
                names.join(" ").trim().into()
            },
            moves: moves
                .and_then(|at| cells.get(at))
                .map(String::as_str)
                .into_iter()
                .chain(spilled)
                .collect::<Vec<_>>()
                .join(" "),
            start: filled(*start),
            goal: filled(*goal),
            length: filled(*length),
            cost: filled(*cost),
            fault: is_shifted.then(fault),
        }
    }
}

/// Whether `cell` could belong to a row of units or types below the header, as `(tiles)` could.
fn is_unit(cell: &str) -> bool {
    let is_bracketed = cell.starts_with(['(', '[']) && cell.ends_with([')', ']']);
    let is_kind =
        is_among(&cell.to_lowercase(), "text string tiles moves board units count number");
    !cell.contains(char::is_numeric)
        && (is_bracketed || is_kind || cell.chars().all(|c| c.is_ascii_punctuation()))
}

/// An error ends the sheet, since the rows after it cannot be told apart.
impl Iterator for Sheet {
    type Item = Result<SheetRow, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.sample.pop_front().or_else(|| self.read_row())? {
                Ok((line, cells))
                    if is_summary(&cells[0])
                        && cells[1..]
                            .iter()
                            .all(|cell| cell.is_empty() || cell.parse::<f64>().is_ok()) =>
                {
                    self.notes.skip(line)
                }
                row => return Some(row.map(|(line, cells)| self.answer(line, &cells))),
            }
        }
    }
}
