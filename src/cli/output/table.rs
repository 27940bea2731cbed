//! A table, written for a terminal or a spreadsheet.

use anyhow::Result;
use comfy_table::{CellAlignment, presets};

use crate::records::table::{Column, Table};
use crate::text::escape;

pub fn aligned(source: &Table) -> String {
    let mut table = comfy_table::Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(source.columns.iter().map(|column| column.heading()));
    table.add_rows(source.rows.iter().map(|row| row.iter().map(|cell| escape::line(cell))));
    for (drawn, column) in table.column_iter_mut().zip(&source.columns) {
        drawn.set_padding((0, 2));
        if let Column::Number(_) = column {
            drawn.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

pub fn csv(source: &Table) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(source.columns.iter().map(|column| column.heading()))?;
    for row in &source.rows {
        writer.write_record(row.iter().map(|cell| escape::csv(cell)))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
