//! Reads boards from a table, such as a CSV file, with or without a header.
//!
//! Commas also separate the cells of a board, so a line with commas need not be a table row. This
//! file decides for each line whether it is one, and if so, which of its fields holds the start.

use super::alphabet::{Alphabet, SMALLEST_GRID, number};
use super::header::{MAX_TABLE_LINE, TableHeader};
use super::labels;
use super::prose::{self, CLOSERS, OPENERS};
use super::record::{BoardRecord, Content, Context, RecordField};
use super::row::{Gap, Row};
use crate::base::error::Error;
use crate::base::words::quote;
use crate::text::lines::Lines;
use crate::text::notes::Notes;
use crate::text::table::{DELIMITERS, Record};
use crate::text::vocabulary::is_summary;

/// The rows of the board on one line of a table. A header or a line of totals has none.
type Taken = Result<Vec<Row>, Error>;

/// The format of the table rows read so far, and which of their fields held the start and the goal.
#[derive(Clone, Copy)]
struct TableLayout {
    delimiter: char,
    fields: usize,
    start: usize,
    goal: Option<usize>,
}

#[derive(Default)]
pub(super) struct TableReader {
    header: Option<TableHeader>,
    /// `None` until a row has shown that this is a table.
    layout: Option<TableLayout>,
}

impl TableReader {
    /// If the next line belongs to a table, consumes it and returns the rows of its board. A quoted
    /// field may continue onto further lines, which are consumed too.
    pub fn take(
        &mut self,
        lines: &mut Lines,
        context: &Context,
        notes: &mut Notes,
    ) -> Option<Taken> {
        let line = lines.number();
        let text = lines.peek(0).filter(|text| text.len() <= MAX_TABLE_LINE)?.to_owned();
        if prose::is_empty(&text) || prose::is_border(&text) {
            return None;
        }
        let is_comment = prose::split_comment(&text).0.trim().is_empty();
        let delimiter = self
            .header
            .as_ref()
            .map(|header| header.delimiter)
            .filter(|&mark| text.contains(mark) && !is_comment);
        let under_header = delimiter.and_then(|delimiter| Record::peek(lines, 0, delimiter));
        let record = under_header.as_ref().and_then(|row| self.record(row, line, context));

        let has_board = record.as_ref().is_some_and(|record| {
            record.contents.iter().any(|content| matches!(content, Content::Board(_)))
        });
        if !has_board
            && let Some(header) = TableHeader::peek(lines, context)
            && (self.layout.is_none() || header.names_start())
        {
            lines.skip_lines(header.lines);
            self.finish(notes);
            self.header = Some(header);
            return Some(Ok(Vec::new()));
        }
        if let Some((row, record)) = under_header.zip(record)
            && (self.layout.is_some()
                || self.confirms_header(&text, &row, &record, &context.alphabet))
            && let Some(taken) = self.row_under_header(&row, record, &context.alphabet, notes)
        {
            lines.skip_lines(row.height);
            return Some(taken);
        }
        if self.layout.is_none() && !is_comment && !prose::is_prose(&text, &context.alphabet) {
            self.finish(notes);
        }
        let is_plain = is_comment || text.trim_start().starts_with(OPENERS);
        if is_plain {
            return None;
        }
        DELIMITERS.into_iter().chain([' ']).find_map(|delimiter| {
            let row = text.contains(delimiter).then(|| Record::peek(lines, 0, delimiter))??;
            let taken = self.row_without_header(&text, &row, delimiter, line, context, notes)?;
            lines.skip_lines(row.height);
            Some(taken)
        })
    }

    /// Ends the current table. If no row followed its header, the header is noted as skipped text.
    pub fn finish(&mut self, notes: &mut Notes) {
        if let (Some(header), None) = (self.header.take(), self.layout.take()) {
            notes.skip(header.line);
        }
    }

    pub fn header(&self) -> Option<&TableHeader> {
        self.header.as_ref()
    }

    /// Splits `row` into the header's fields. A board such as `1,2,3,0` that was written without
    /// quotes spills into extra cells, which are joined again here.
    fn record<'a>(
        &self,
        row: &Record,
        line: usize,
        context: &'a Context,
    ) -> Option<BoardRecord<'a>> {
        let header = self.header.as_ref()?;
        let plain = BoardRecord::new(header.fields(&row.cells, line, context, false), context);
        let is_spilled = plain.likely_start().is_none() && row.cells.len() > header.width();
        Some(if is_spilled {
            BoardRecord::new(header.fields(&row.cells, line, context, true), context)
        } else {
            plain
        })
    }

    /// Whether `row` confirms that the supposed header really is one, and not a title above boards
    /// in some other layout.
    fn confirms_header(
        &self,
        text: &str,
        row: &Record,
        record: &BoardRecord,
        alphabet: &Alphabet,
    ) -> bool {
        let Some(header) = &self.header else { return false };
        let start = record.likely_start().or(header.named_start());
        let is_cell = |cell: &String| {
            prose::pieces(cell).nth(1).is_none()
                && !cell.contains(OPENERS)
                && !cell.contains(CLOSERS)
        };
        match start {
            Some(at) if header.is_tile_columns(at) => {
                row.cells.len() == header.width()
                    && record.fields[at].rows.iter().flat_map(|row| &row.cells).all(is_cell)
                    && record.fields[at].rows.len() <= 1
            }
            Some(at) if matches!(record.contents[at], Content::Board(_)) => {
                !is_one_board(text, alphabet)
                    || row.cells.iter().filter(|cell| !cell.is_empty()).count() == 1
            }
            _ => {
                !splits_brackets(&row.cells)
                    && !is_one_board(labels::split_leading(text, alphabet).1, alphabet)
            }
        }
    }

    fn row_under_header(
        &mut self,
        row: &Record,
        record: BoardRecord,
        alphabet: &Alphabet,
        notes: &mut Notes,
    ) -> Option<Taken> {
        let header = self.header.as_ref()?;
        let line = record.fields.first()?.line;
        let is_lined_up = row.cells.len() == header.width();
        let known = self
            .layout
            .filter(|layout| layout.fields == record.fields.len())
            .map(|layout| layout.start);
        let start = known
            .filter(|_| is_lined_up)
            .or_else(|| record.likely_start())
            .or_else(|| header.named_start().filter(|_| is_lined_up))?;
        let mut surplus = row.cells.iter().skip(header.width());
        let is_read =
            |cell: &str| record.fields.iter().any(|field| field.text().trim() == cell.trim());
        if surplus.any(|cell| prose::has_enough_cells(cell, alphabet) && !is_read(cell)) {
            return Some(Err(Error::input(
                "the row has more cells than the header, and a board among them",
            )
            .at_line(line)));
        }
        let is_tile_columns = header.is_tile_columns(start);
        if record.contents[start] == Content::Other {
            let is_units = line == header.line + header.lines
                && !row.cells.iter().any(|cell| cell.contains(char::is_numeric));
            if is_units || row.cells.iter().take(1).any(|cell| is_summary(cell)) {
                notes.skip(line);
                return Some(Ok(Vec::new()));
            } else if record.fields[start].rows.is_empty() {
                return Some(Err(record.fields[start].empty_error()));
            } else if self.layout.is_none() && !is_tile_columns {
                return None;
            }
        }
        let had_goal = self.layout.and_then(|layout| layout.goal);
        let goal = record
            .goal()
            .or(had_goal)
            .or_else(|| header.named_goal().filter(|&at| record.fields[at].rows.is_empty()));
        self.layout = Some(TableLayout {
            delimiter: header.delimiter,
            fields: record.fields.len(),
            start,
            goal: had_goal.or(record.goal()),
        });
        if let Some(field) = goal.filter(|_| record.goal().is_none()).map(|at| &record.fields[at]) {
            if !field.rows.is_empty() {
                return Some(Err(
                    Error::input(format!("{} is not a goal", quote(field.text()))).at_line(line)
                ));
            }
            notes.remark(
                line,
                &format!("the {} cell is empty, so the usual goal is taken", quote(&field.name)),
            );
        }
        let mut rows = Ok(record.into_rows(&[start], None));
        // With a column for each tile, a line may be just one row of a board, so no boundary is
        // forced.
        rows.iter_mut()
            .flatten()
            .take(1)
            .filter(|_| is_tile_columns)
            .for_each(|row| row.gap = Gap::Line);
        Some(rows)
    }

    /// Reads a line as a table row without a header. One field must be a whole board, and the other
    /// fields must not look like more rows of that board.
    fn row_without_header(
        &mut self,
        text: &str,
        row: &Record,
        delimiter: char,
        line: usize,
        context: &Context,
        notes: &mut Notes,
    ) -> Option<Taken> {
        let cells: Vec<&String> = row
            .cells
            .iter()
            .take_while(|cell| !cell.starts_with('#') && !cell.starts_with("//"))
            .filter(|cell| delimiter != ' ' || !cell.is_empty())
            .collect();
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        let known = self.layout.filter(|layout| {
            (layout.delimiter, layout.fields) == (delimiter, cells.len()) && self.header.is_none()
        });
        let has_label = labels::split_leading(
            if delimiter == ' ' { text } else { cells.first()? },
            &context.alphabet,
        )
        .0
        .is_some_and(|name| {
            delimiter == ' ' || number(name.trim()).is_none() && !name.ends_with(char::is_numeric)
        });
        let has_arrow = delimiter == ' '
            && (text.contains(['>', '→', '(', '[', '{']) || text.contains(labels::TERMINATORS));
        let may_be_board = |cell: &&String| cell.len() >= SMALLEST_GRID || known.is_some();
        if has_label
            || splits_brackets(&row.cells[..])
            || has_arrow
            || filled < 2 && known.is_none()
            || !cells.iter().any(may_be_board)
            || known.is_none() && is_one_board(text, &context.alphabet)
        {
            return None;
        }
        let field = |cell: &&String| RecordField {
            name: String::new(),
            role: None,
            cell: None,
            line,
            rows: RecordField::rows_of(cell, line, context),
        };
        let record = BoardRecord::new(cells.iter().map(field).collect(), context);
        let is_board_field = |at: usize| {
            let Content::Board(size) = record.contents[at] else { return false };
            let has_words = cells.iter().any(|cell| prose::is_word(cell));
            let has_more_rows =
                record.contents.contains(&Content::Cells(size)) && !context.options.pairs;
            size >= filled
                && !has_more_rows
                && !(delimiter == ' ' && has_words && size == SMALLEST_GRID)
        };
        let is_board_like =
            |&at: &usize| record.contents[at] != Content::Other || cells[at].is_empty();
        let start = known
            .map(|layout| layout.start)
            .filter(is_board_like)
            .or_else(|| record.likely_start().filter(|&at| is_board_field(at)))?;
        let is_passed_over =
            |at: usize| at != start && matches!(record.contents[at], Content::Cells(_));
        if known.is_none() && (0..cells.len()).any(is_passed_over) && !context.options.pairs {
            notes.remark(
                line,
                "from here on, one field is read as the board and the others are skipped",
            );
        }
        (self.header, self.layout) =
            (None, Some(TableLayout { delimiter, fields: cells.len(), start, goal: None }));
        Some(if cells[start].is_empty() {
            Err(record.fields[start].empty_error())
        } else {
            Ok(record.into_rows(&[start], None))
        })
    }
}

/// Whether the whole line is a board, with or without what looks like a comment.
fn is_one_board(text: &str, alphabet: &Alphabet) -> bool {
    let (code, comment) = prose::split_comment(text);
    labels::holds_board(text, alphabet)
        || !comment.is_empty() && labels::holds_board(code, alphabet)
}

/// Whether the line was split inside brackets, as in `[1,2]`. Such a delimiter does not separate
/// fields.
fn splits_brackets(cells: &[String]) -> bool {
    let mut before_comment = cells.iter().take_while(|cell| !cell.starts_with('#'));
    before_comment.any(|cell| cell.matches(OPENERS).count() != cell.matches(CLOSERS).count())
}
