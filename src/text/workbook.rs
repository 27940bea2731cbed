//! Reads an Excel workbook (`.xlsx`) with calamine, as the lines of a table.

use std::fmt::Display;
use std::io::{self, BufRead, Cursor, Read};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::decode::{Source, unreadable};
use super::escape::between_tabs;
use super::lines::{Lines, MAX_INPUT_BYTES, check_length};
use super::memory::ReadingMemory;
use crate::base::error::Error;
use crate::base::words::quote;

/// Reads `source` as a workbook if it is a zip archive, as every workbook is, and otherwise as text.
pub(crate) fn workbook_or_text(mut source: Source, memory: ReadingMemory) -> Result<Lines, Error> {
    if !source.bytes.fill_buf().map_err(unreadable)?.starts_with(b"PK\x03\x04") {
        return Lines::new(source, memory);
    }
    let (max_bytes, mut packed) = (memory.line_bytes().min(MAX_INPUT_BYTES), Vec::new());
    source.bytes.take(max_bytes as u64 + 1).read_to_end(&mut packed).map_err(unreadable)?;
    check_length(packed.len(), max_bytes)?;
    check_unpacked_size(&packed, max_bytes)?;

    let mut book = Xlsx::new(Cursor::new(packed)).map_err(damaged)?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    for sheet in &sheets {
        let rows = rows_of(&mut book, &sheet.name, max_bytes)?;
        if !rows.is_empty() {
            if sheets.len() > 1 {
                (source.note)(format!("only the sheet {} is read", quote(&sheet.name)));
            }
            return Ok(Lines::of_rows(rows, 1, memory));
        }
    }
    Err(Error::input("the workbook is empty"))
}

/// The sizes that an archive states may be false, so this counts the bytes that really come out.
fn check_unpacked_size(packed: &[u8], max_bytes: usize) -> Result<(), Error> {
    let mut archive = ZipArchive::new(Cursor::new(packed)).map_err(damaged)?;
    let mut room = max_bytes as u64;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?.take(room + 1);
        let size = io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(|| too_large(max_bytes))?;
    }
    Ok(())
}

/// The rows of a sheet, with tabs between the cells. Cells are read one at a time, because a
/// rectangle around two distant cells would not fit in memory.
fn rows_of(
    book: &mut Xlsx<Cursor<Vec<u8>>>,
    sheet: &str,
    max_bytes: usize,
) -> Result<Vec<String>, Error> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
    let (mut rows, mut last, mut bytes, mut width) = (Vec::<String>::new(), (0, 0), 0, 0);
    let mut widths = Vec::new();
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (row, column) = (cell.get_position().0 as usize, cell.get_position().1 as usize);
        let text = Data::from(cell.get_value().clone()).to_string();
        if text.is_empty() {
            continue;
        } else if (row, column) < last {
            return Err(damaged("its cells are out of order"));
        }
        (last, width, bytes) = ((row, column), width.max(column), bytes + text.len());
        if bytes + (row + 1) * (width + size_of::<String>()) > max_bytes {
            return Err(too_large(max_bytes));
        }
        rows.resize(row + 1, String::new());
        widths.resize(row + 1, 0);
        rows[row] += &"\t".repeat(column - std::mem::replace(&mut widths[row], column));
        rows[row] += &between_tabs(&text);
    }
    // As in a saved CSV file, every row has as many cells as the widest.
    Ok(rows.into_iter().zip(widths).map(|(row, own)| row + &"\t".repeat(width - own)).collect())
}

fn too_large(max_bytes: usize) -> Error {
    let limit = max_bytes >> 20;
    Error::input(format!(
        "the workbook unpacks to more than the limit of {limit} MiB; save it as CSV"
    ))
}

fn damaged(cause: impl Display) -> Error {
    Error::input(format!(
        "this is not a readable .xlsx workbook ({cause}); save it as .xlsx or CSV"
    ))
}
