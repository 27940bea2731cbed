//! A row of delimited text, as spreadsheets save it.
//!
//! The `csv` crate would add to the bare library's crates, and its line numbers pass over empty lines.

use super::decode::{Lines, to_plain};

/// In the order in which they are tried.
pub(super) const DELIMITERS: [char; 4] = ['\t', ',', ';', '|'];

/// How far a quote may stay open before it counts as never closed.
const MAX_QUOTED_LINES: usize = 20_000;
/// A spreadsheet has no more columns. The rest of a longer line stays in the last field.
const MAX_FIELDS: usize = 16_384;

pub(super) struct Fields {
    /// Without their quotes and padding.
    pub cells: Vec<String>,
    /// How many lines they stand on.
    pub lines: usize,
}

/// The row that starts `ahead` lines after the next; `None` at the end, or if a quote never closes.
/// A quoted cell may hold the delimiter, a line break or a doubled quote.
pub(super) fn peek_fields(lines: &mut Lines, ahead: usize, delimiter: char) -> Option<Fields> {
    let (mut row, mut cell, mut is_quoted) =
        (Fields { cells: Vec::new(), lines: 0 }, String::new(), false);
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
pub(super) fn is_summary(cell: &str) -> bool {
    let cell = cell.trim_end_matches(':').to_lowercase();
    ["total", "totals", "sum", "mean", "average", "avg", "median"].contains(&cell.as_str())
}

/// A cell such as `20`, or `20.0` or `2E+01` as a spreadsheet may save it.
pub(crate) fn whole_number(cell: &str) -> Option<u32> {
    let value: f64 = cell.chars().filter_map(to_plain).collect::<String>().trim().parse().ok()?;
    (value.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&value)).then_some(value as u32)
}
