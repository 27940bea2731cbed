//! One table of text, written for a terminal, a spreadsheet or a Markdown page.

use anyhow::Result;
use comfy_table::{CellAlignment, presets};

use super::escape;

/// A column's heading and alignment.
#[derive(Clone, Copy)]
pub enum Column {
    Text(&'static str),
    Number(&'static str),
}

impl Column {
    fn heading(self) -> &'static str {
        let (Self::Text(heading) | Self::Number(heading)) = self;
        heading
    }
}

pub struct Table {
    columns: Vec<Column>,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new<const N: usize>(
        columns: [Column; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        Self { columns: columns.into(), rows: rows.into_iter().map(Vec::from).collect() }
    }

    /// Adds a column that is the same in every row.
    pub fn with_column(mut self, heading: &'static str, value: &str) -> Self {
        self.columns.push(Column::Text(heading));
        self.rows.iter_mut().for_each(|row| row.push(value.into()));
        self
    }

    pub fn text(&self) -> String {
        let mut table = comfy_table::Table::new();
        table
            .load_style(presets::NOTHING)
            .set_header(self.columns.iter().map(|column| column.heading()));
        table.add_rows(self.rows.iter().map(|row| row.iter().map(|cell| escape::line(cell))));
        for (drawn, column) in table.column_iter_mut().zip(&self.columns) {
            drawn.set_padding((0, 2));
            if let Column::Number(_) = column {
                drawn.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.trim_fmt()
    }

    pub fn csv(&self) -> Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(self.columns.iter().map(|column| column.heading()))?;
        for row in &self.rows {
            writer.write_record(row.iter().map(|cell| escape::csv(cell)))?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }

    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let rule = |column: &Column| {
            if let Column::Number(_) = column { "--:".into() } else { "---".into() }
        };
        let mut page = line(self.columns.iter().map(|column| column.heading().into()).collect());
        page += &line(self.columns.iter().map(rule).collect());
        page.extend(
            self.rows
                .iter()
                .map(|row| line(row.iter().map(|cell| escape::markdown(cell)).collect())),
        );
        page
    }
}

/// An empty cell for `None`.
pub fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
