//! Reads boards from a table, such as a CSV file, with or without a header.
//!
//! Commas also separate the cells of a board, so a line with commas need not be a table row. This
//! file decides for each line whether it is one, and if so, which of its fields holds the start.

use super::alphabet::{Alphabet, SMALLEST_GRID, number};
use super::candidate::holds_board;
use super::header::Header;
use super::labels::split_leading;
use super::prose::{self, CLOSERS, OPENERS};
use super::record::{Field, likely_start, named_goal, start_rows};
use super::row::{Context, Gap, Row};
use crate::base::error::Error;
use crate::base::words::quote;
use crate::text::lines::Lines;
use crate::text::notes::Notes;
use crate::text::table::{DELIMITERS, Record};
use crate::text::vocabulary::{Role, is_summary};
use std::sync::Arc;

/// A longer line is not read as a table row. It may be a whole file of nested lists on one line.
const MAX_TABLE_LINE: usize = 1 << 20;

const BRACKETS: [char; 6] = ['[', '{', '(', ']', '}', ')'];

/// The rows of the board on one line of a table. A header or a line of totals has none.
type Taken = Result<Vec<Row>, Error>;

#[derive(Default)]
pub(super) struct TableReader {
    pub header: Option<Header>,
    /// The field that held the start of the last row. It is `None` until a row has shown that this
    /// is a table.
    start: Option<usize>,
    /// Whether some row has had a goal.
    has_goals: bool,
    /// In a table without a header, the delimiter and the number of fields.
    layout: Option<(char, usize)>,
}

impl TableReader {
    /// If the next line belongs to a table, consumes its row and returns the rows of its board.
    pub fn take(
        &mut self,
        lines: &mut Lines,
        context: &Arc<Context>,
        notes: &mut Notes,
    ) -> Option<Taken> {
        let is_row = |text: &&str| {
            text.len() <= MAX_TABLE_LINE && !prose::is_empty(text) && !prose::is_border(text)
        };
        let text = &lines.peek(0).filter(is_row)?.to_owned();
        let is_comment = prose::split_comment(text).0.trim().is_empty();
        let header = self.header.as_ref().filter(|h| text.contains(h.row.delimiter) && !is_comment);
        let under_header = header.and_then(|header| {
            let row = Record::peek(lines, 0, header.row.delimiter)?;
            let fields = header.fields(&row, false, context);
            let is_spilled =
                likely_start(&fields).is_none() && row.cells.len() > header.row.cells.len();
            Some((if is_spilled { header.fields(&row, true, context) } else { fields }, row))
        });
        if !under_header.iter().flat_map(|(fields, _)| fields).any(|field| field.is_board)
            && let Some(header) = Header::peek(text, lines, context)
            && (self.start.is_none() || header.named_start().is_some())
        {
            lines.skip_lines(header.row.height);
            self.finish(notes);
            self.header = Some(header);
            return Some(Ok(Vec::new()));
        }
        if let Some((fields, row)) = under_header
            && let Some(taken) = self.with_header(text, &row, &fields, context, notes)
        {
            lines.skip_lines(row.height);
            return Some(taken);
        } else if self.start.is_none() && !is_comment && !prose::is_prose(text, &context.alphabet) {
            self.finish(notes);
        }
        let may_be_row = !is_comment && !text.trim_start().starts_with(OPENERS);
        let marks = DELIMITERS.into_iter().chain([' ']);
        marks.filter(|&mark| may_be_row && text.contains(mark)).find_map(|mark| {
            let row = Record::peek(lines, 0, mark)?;
            self.without_header(text, &row, context, notes)
                .inspect(|_| lines.skip_lines(row.height))
        })
    }

    /// Ends the current table. If no row followed its header, the header is noted as skipped text.
    pub fn finish(&mut self, notes: &mut Notes) {
        if let Self { header: Some(header), start: None, .. } = std::mem::take(self) {
            notes.skip(header.row.line);
        }
    }

    fn with_header(
        &mut self,
        text: &str,
        row: &Record,
        fields: &[Field],
        context: &Arc<Context>,
        notes: &mut Notes,
    ) -> Option<Taken> {
        let (header, alphabet) = (self.header.as_ref()?, &context.alphabet);
        let refuse = |fault: &str| Some(Err(Error::input(fault).at_line(row.line)));
        let is_lined_up = row.cells.len() == header.row.cells.len();
        let at = self.start.filter(|_| is_lined_up).or(likely_start(fields));
        let at = at.or(header.named_start().filter(|_| is_lined_up))?;
        let (start, is_tile_columns) = (&fields[at], header.groups[at].width > 1);
        // The first row must show that the header is one, and not a title above some other layout.
        let is_tile = |cell: &String| prose::pieces(cell).count() < 2 && !cell.contains(BRACKETS);
        let is_tiles = |row: &Row| start.rows.len() == 1 && row.cells.iter().all(is_tile);
        let confirms_header = || match split_leading(text, alphabet).1 {
            _ if is_tile_columns => is_lined_up && start.rows.iter().all(is_tiles),
            _ if start.is_board => !is_one_board(text, alphabet) || filled(&row.cells) == 1,
            unlabelled => !splits_brackets(&row.cells) && !is_one_board(unlabelled, alphabet),
        };
        let is_read = |cell: &String| fields.iter().any(|field| field.text == *cell);
        let is_unread = |cell: &String| prose::has_enough_cells(cell, alphabet) && !is_read(cell);
        let is_units = row.line == header.row.line + header.row.height && !row.has_digits();
        if self.start.is_none() && !confirms_header() {
            return None;
        } else if row.cells.iter().skip(header.row.cells.len()).any(is_unread) {
            return refuse("the row has more cells than the header, and a board among them");
        } else if start.cells == 0 && (is_units || is_summary(&row.cells[0])) {
            notes.skip(row.line);
            return Some(Ok(Vec::new()));
        } else if start.rows.is_empty() {
            return Some(Err(start.empty_error()));
        } else if start.cells == 0 && self.start.is_none() && !is_tile_columns {
            return None;
        }
        (self.start, self.has_goals) = (Some(at), self.has_goals || named_goal(fields).is_some());
        let unusable = header.with_role(Role::Goal).filter(|_| named_goal(fields).is_none());
        match unusable.map(|at| (&fields[at], quote(&fields[at].name))) {
            Some((goal, name)) if goal.rows.is_empty() => {
                notes.remark(
                    row.line,
                    &format!("the {name} cell is empty, so the usual goal is taken"),
                );
            }
            Some((goal, _)) if self.has_goals => {
                return refuse(&format!("{} is not a goal", quote(&goal.text)));
            }
            _ => {}
        }
        let mut rows = start_rows(fields, &[at], None, context);
        // With a column for each tile, a line may be just one row of a board.
        rows[0].gap = if is_tile_columns { Gap::Line } else { Gap::Boundary };
        Some(Ok(rows))
    }

    /// Reads `row` as a table row without a header. One field must be a whole board, and the other
    /// fields must not look like more rows of that board.
    fn without_header(
        &mut self,
        text: &str,
        row: &Record,
        context: &Arc<Context>,
        notes: &mut Notes,
    ) -> Option<Taken> {
        let (alphabet, is_spaced) = (&context.alphabet, row.delimiter == ' ');
        let cells =
            row.cells.iter().take_while(|cell| !cell.starts_with('#') && !cell.starts_with("//"));
        let cells = Vec::from_iter(cells.filter(|cell| !is_spaced || !cell.is_empty()).cloned());
        let layout = Some((row.delimiter, cells.len()));
        let known = self.start.filter(|_| self.layout == layout);
        let is_label =
            |name: &str| number(name.trim()).is_none() && !name.ends_with(char::is_numeric);
        let is_code = match is_spaced {
            true => text.contains(['>', '→', '[', '{', '(', ':', '=']),
            false => split_leading(cells.first()?, alphabet).0.is_some_and(is_label),
        };
        let is_wide = filled(&cells) > 1 && cells.iter().any(|cell| cell.len() >= SMALLEST_GRID);
        let may_be_row = || known.is_some() || is_wide && !is_one_board(text, alphabet);
        if is_code || splits_brackets(&row.cells) || !may_be_row() {
            return None;
        }
        let fields =
            Vec::from_iter(cells.iter().map(|cell| Field::new("", None, row.line, cell, context)));
        let has_other_cells = |is_size: &dyn Fn(usize) -> bool| {
            !context.options.pairs
                && fields.iter().any(|field| !field.is_board && is_size(field.cells))
        };
        // In a sentence, four digits are more often a year than a board.
        let is_sentence = is_spaced && cells.iter().any(|cell| prose::is_word(cell));
        let is_start = |&at: &usize| {
            let (size, is_year) =
                (fields[at].cells, is_sentence && fields[at].cells == SMALLEST_GRID);
            size >= filled(&cells) && !has_other_cells(&|other| other == size) && !is_year
        };
        let at = known.filter(|&at| fields[at].cells > 0 || cells[at].is_empty());
        let at = at.or_else(|| likely_start(&fields).filter(is_start))?;
        if known.is_none() && has_other_cells(&|size| size > 0) {
            let remark = "from here on, one field is read as the board and the others are skipped";
            notes.remark(row.line, remark);
        }
        *self = Self { start: Some(at), layout, ..Self::default() };
        let rows = (!cells[at].is_empty()).then(|| start_rows(&fields, &[at], None, context));
        Some(rows.ok_or_else(|| fields[at].empty_error()))
    }
}

fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// Whether the whole line is a board, with or without what looks like a comment.
fn is_one_board(text: &str, alphabet: &Alphabet) -> bool {
    let (code, comment) = prose::split_comment(text);
    holds_board(text, alphabet) || !comment.is_empty() && holds_board(code, alphabet)
}

/// Whether the line was split inside brackets, as in `[1,2]`, where no field can end.
fn splits_brackets(cells: &[String]) -> bool {
    let mut before_comment = cells.iter().take_while(|cell| !cell.starts_with('#'));
    before_comment.any(|cell| cell.matches(OPENERS).count() != cell.matches(CLOSERS).count())
}
