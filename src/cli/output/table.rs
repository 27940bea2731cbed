//! Writes a table as aligned text for a terminal, or as CSV, either whole or a row at a time.

use std::io::Write;

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use super::file::OutputFile;
use crate::records::table::{Column, Table};
use crate::text::escape;

/// How CSV files are written.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct CsvStyle {
    /// Start CSV files with a byte-order mark, which Excel needs to read accented letters
    #[arg(long)]
    pub bom: bool,
}

/// A cell wider than this overflows its column, instead of widening it for every other row.
const MAX_WIDTH: usize = 60;

/// Pads the cells of each row so that they line up under their headings.
pub struct Aligner {
    columns: Vec<(Column, usize)>,
}

impl Aligner {
    /// Makes each column wide enough for its heading and its cells in `table`.
    pub fn new(table: &Table) -> Self {
        let width = |at: usize| {
            let cells = table
                .rows
                .iter()
                .map(|row| escape::line(&row[at]).width())
                .filter(|&width| width <= MAX_WIDTH);
            cells.fold(escape::line(table.columns[at].heading()).width(), usize::max)
        };
        Self {
            columns: table
                .columns
                .iter()
                .enumerate()
                .map(|(at, &column)| (column, width(at)))
                .collect(),
        }
    }

    pub fn line(&self, cells: impl IntoIterator<Item: AsRef<str>>) -> String {
        let mut line = String::new();
        for (cell, &(column, width)) in cells.into_iter().zip(&self.columns) {
            let cell = escape::line(cell.as_ref());
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            line.extend(if let Column::Number(_) = column {
                [&padding, &cell, "  "]
            } else {
                [&cell, &padding, "  "]
            });
        }
        line.truncate(line.trim_end().len());
        line
    }
}

pub fn aligned(table: &Table) -> String {
    let aligner = Aligner::new(table);
    let heading = aligner.line(table.columns.iter().map(|column| column.heading()));
    std::iter::once(heading)
        .chain(table.rows.iter().map(|row| aligner.line(row)))
        .collect::<Vec<_>>()
        .join("\n")
}

/// A CSV file that is written a row at a time.
pub struct CsvFile<W: Write = OutputFile>(csv::Writer<W>);

impl<W: Write> CsvFile<W> {
    pub fn new(mut file: W, columns: &[Column], style: CsvStyle) -> Result<Self> {
        if style.bom {
            file.write_all("\u{feff}".as_bytes())?;
        }
        let mut csv = Self::continuing(file);
        csv.push(columns.iter().map(|column| column.heading()))?;
        Ok(csv)
    }

    /// Goes on with a file that has its headings.
    pub fn continuing(file: W) -> Self {
        Self(csv::Writer::from_writer(file))
    }

    pub fn push(&mut self, row: impl IntoIterator<Item: AsRef<str>>) -> Result<()> {
        Ok(self.0.write_record(row.into_iter().map(|cell| escape::csv(cell.as_ref())))?)
    }

    pub fn into_file(self) -> Result<W> {
        Ok(self.0.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}

impl CsvFile {
    /// Starts a CSV file, and writes the headings and every row of `table` to it.
    pub fn of(file: OutputFile, table: &Table, style: CsvStyle) -> Result<Self> {
        let mut csv = Self::new(file, &table.columns, style)?;
        table.rows.iter().try_for_each(|row| csv.push(row))?;
        Ok(csv)
    }

    pub fn commit(self) -> Result<()> {
        self.into_file()?.commit()
    }
}
