//! Reads the rows of a sheet one at a time, each as a name, its moves and its boards.

use super::columns::{Columns, IsState, SheetKind, find_header};
use crate::base::error::Error;
use crate::base::words::quote;
use crate::text::json::objects_as_table;
use crate::text::lines::Lines;
use crate::text::numbers::whole_number;
use crate::text::table::{Record, Table};
use crate::text::vocabulary::{NamedColumn, is_among};

/// This many rows are read ahead, to tell what the columns hold.
const SAMPLE_ROWS: usize = 50;

#[derive(Default)]
pub(crate) struct SheetRow {
    pub line: usize,
    pub name: String,
    /// The moves exactly as they were typed, not yet parsed.
    pub moves: String,
    /// The number of moves that the student claims in a column of its own.
    pub count: Option<u32>,
    pub start: Option<String>,
    pub goal: Option<String>,
    /// The length of a shortest solution, which an answer key gives.
    pub length: Option<String>,
    pub cost: Option<String>,
    /// Whether the row has more cells than the header, so that its cells may be in the wrong places.
    pub is_shifted: bool,
}

pub(crate) struct Sheet {
    pub table: Table,
    pub columns: Columns,
    /// The rows that were read ahead, and have not been taken yet.
    pub(super) sample: std::vec::IntoIter<Record>,
}

impl Sheet {
    /// Finds the header and chooses the columns. Fails unless there is a header with a row below it.
    pub fn open(
        lines: Lines,
        kind: SheetKind,
        is_state: IsState,
        said: &[NamedColumn],
    ) -> Result<Self, Error> {
        let mut lines = objects_as_table(lines)?;
        let wanted = match kind {
            SheetKind::Key => "`start`; `generate --key` writes one",
            _ => "`moves`; add one, such as: name,moves, or pass --column moves=HEADER",
        };
        let missing =
            || Error::input(format!("no header row with the columns `name` and {wanted}"));
        let header = find_header(&mut lines, kind, said)?.ok_or_else(missing)?;
        Self::new(Table::below(header, lines), is_state, said)
    }

    pub(super) fn new(
        mut table: Table,
        is_state: IsState,
        said: &[NamedColumn],
    ) -> Result<Self, Error> {
        let mut sample: Vec<Record> = table.by_ref().take(SAMPLE_ROWS).collect::<Result<_, _>>()?;
        if sample.first().is_some_and(|row| row.cells.iter().all(|cell| is_unit(cell))) {
            table.notes.skip(sample.remove(0).line);
        }
        if sample.is_empty() {
            return Err(Error::input("there are no answers or names below the header"));
        }
        let columns = Columns::new(&table.header, &sample, is_state, said)?;
        Ok(Self { table, columns, sample: sample.into_iter() })
    }

    /// The heading of column `at`, in quotes.
    pub fn heading(&self, at: usize) -> String {
        quote(&self.table.header.cells[at])
    }

    /// Reads `row`, with its moves in the column `moves`.
    pub(super) fn row(&self, row: &Record, moves: Option<usize>) -> SheetRow {
        let Columns { name, count, start, goal, length, cost, .. } = &self.columns;
        let filled =
            |at: &Option<usize>| Some(row.cell(*at).into_owned()).filter(|cell| !cell.is_empty());
        // Moves that were typed with commas and no quotes spill into further cells. If the moves
        // are the last column, those cells can only be more moves.
        let width = self.table.width();
        let spilled = || row.cells.iter().skip(width).filter(|cell| !cell.is_empty());
        let typed = moves.and_then(|at| row.cells.get(at)).into_iter().chain(spilled());
        let names = Vec::from_iter(name.iter().map(|&at| row.cell(at))).join(" ");
        SheetRow {
            line: row.line,
            name: if name.is_empty() { format!("line {}", row.line) } else { names.trim().into() },
            moves: Vec::from_iter(typed.map(String::as_str)).join(" "),
            count: whole_number(&row.cell(*count)),
            start: filled(start),
            goal: filled(goal),
            length: filled(length),
            cost: filled(cost),
            is_shifted: spilled().next().is_some() && moves != Some(width - 1),
        }
    }
}

impl SheetRow {
    /// An answer that is given by itself, and not in a sheet.
    pub fn of(moves: String) -> Self {
        Self { name: "answer".into(), moves, ..Self::default() }
    }

    /// Fails if the row's cells may be in the wrong columns.
    pub fn check_cells(&self) -> Result<(), Error> {
        let fault = "the row has more cells than the header; put quotes around a cell that holds the delimiter";
        if self.is_shifted { Err(Error::input(fault).at_line(self.line)) } else { Ok(()) }
    }
}

/// Whether `cell` could belong to a row of units or types below the header, as `(tiles)` could.
fn is_unit(cell: &str) -> bool {
    let is_bracketed = cell.starts_with(['(', '[']) && cell.ends_with([')', ']']);
    let is_kind =
        is_among(&cell.to_lowercase(), "text string tiles moves board units count number");
    let is_mark = cell.chars().all(|c| c.is_ascii_punctuation());
    !cell.contains(char::is_numeric) && (is_bracketed || is_kind || is_mark)
}

impl Iterator for Sheet {
    type Item = Result<SheetRow, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = self.sample.next().map(Ok).or_else(|| self.table.next())?;
        Some(row.map(|row| {
            let needed = self.columns.name.first().into_iter().chain(&self.columns.goal);
            for &at in needed.filter(|&&at| row.cell(at).is_empty()) {
                let remark = format!("the {} cell is empty", self.heading(at));
                self.table.notes.remark(row.line, &remark);
            }
            self.row(&row, self.columns.moves)
        }))
    }
}
