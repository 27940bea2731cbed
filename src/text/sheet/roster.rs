//! Reads a roster: the names of a class, either one a line or as a column of a sheet.

use std::collections::HashMap;

use super::columns::{SheetKind, find_header, with_headers};
use super::reader::Sheet;
use crate::base::error::Error;
use crate::base::words::{grouped, quote};
use crate::text::json::objects_as_table;
use crate::text::lines::Lines;
use crate::text::plain::folded;
use crate::text::table::{Record, Table};
use crate::text::vocabulary::NamedColumn;

/// The most lines that may stand above a header whose words are not known.
const MAX_TITLE_LINES: usize = 4;

/// Reads the names. Fails if there are none, if there are more than `most`, or if two are the same
/// apart from case, spacing and look-alike characters.
pub(crate) fn read_roster(
    lines: Lines,
    said: &[NamedColumn],
    most: usize,
) -> Result<Vec<String>, Error> {
    /// The bytes that a name takes in the list and in the hash table, which both grow by doubling.
    const BYTES_PER_NAME: usize = 200;
    let (mut memory, mut lines) = (lines.memory, objects_as_table(lines)?);
    let rows: Box<dyn Iterator<Item = Result<(usize, String), Error>>> =
        match find_header(&mut lines, SheetKind::Roster, said)? {
            Some(header) if header.cells.len() > 1 => {
                let sheet = Sheet::new(Table::below(header, lines), &|_| false, said)?;
                Box::new(sheet.map(|row| row.map(|row| (row.line, row.name))))
            }
            // With one column, a comma is part of the name.
            header => {
                header.as_ref().map_or_else(|| check_is_not_table(&mut lines), |_| Ok(()))?;
                lines.skip_lines(header.map_or(0, |header| header.line));
                let rows = (lines.number()..)
                    .zip(lines)
                    .map(|(line, text)| Ok((line, plain_name(&text?))));
                let is_skipped =
                    |(_, name): &(_, String)| name.is_empty() || name.starts_with(['#', '`']);
                Box::new(rows.filter(move |row| !row.as_ref().is_ok_and(is_skipped)))
            }
        };
    let (mut names, mut lines_of) = (Vec::new(), HashMap::new());
    for row in rows {
        let (line, name) = row?;
        memory.keep(BYTES_PER_NAME + 2 * name.len()).map_err(|error| error.at_line(line))?;
        let fault = match lines_of.insert(folded(&name), line) {
            _ if name.is_empty() => "the name is empty; fill it in, or remove the row".into(),
            _ if names.len() == most => format!("a roster has at most {} names", grouped(most)),
            Some(first) => {
                format!("{} is on line {first} too; each name must be different", quote(&name))
            }
            None => {
                names.push(name.split_whitespace().collect::<Vec<_>>().join(" "));
                continue;
            }
        };
        return Err(Error::input(fault).at_line(line));
    }
    if names.is_empty() {
        Err(Error::input("there are no names; write one a line"))
    } else {
        Ok(names)
    }
}

/// Fails if `lines` are a table with headings that are not known. Its first row then has several
/// cells and no digit, and the next has as many cells, with a number or an email address in one.
fn check_is_not_table(lines: &mut Lines) -> Result<(), Error> {
    let score = |row: &Record, lines: &mut Lines| {
        let below = Record::peek(lines, row.line + row.height - lines.number(), row.delimiter);
        let is_data = |cell: &String| cell.contains('@') || cell.contains(char::is_numeric);
        let is_lined_up =
            |below: Record| below.cells.len() == row.cells.len() && below.cells.iter().any(is_data);
        let names = row.cells.iter().filter(|cell| !cell.is_empty()).count();
        usize::from(names > 1 && !row.cells.iter().any(is_data) && below.is_some_and(is_lined_up))
    };
    let refuse =
        |header| Err(with_headers(&header, "name the column of names with --column name=HEADER"));
    Record::find_header(lines, MAX_TITLE_LINES, &score).map_or(Ok(()), refuse)
}

/// Strips from a line the quotes and empty cells that a spreadsheet adds: `"Ann Lee",,` is `Ann Lee`.
fn plain_name(line: &str) -> String {
    let name = line.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c));
    name.strip_prefix('"')
        .and_then(|name| name.strip_suffix('"'))
        .map_or_else(|| name.into(), |name| name.replace("\"\"", "\""))
}
