//! Decides which field of a record holds the start and which holds the goal. A record is one row of
//! a table or one object with keys. The fields' names decide where they can, and their contents
//! otherwise.
//!
//! This file also defines the options and the context that all stages of the board parser share.

use std::sync::Arc;

use super::alphabet::{Alphabet, SMALLEST_GRID, number};
use super::candidate::Candidate;
use super::row::{Gap, RecordInfo, Row, RowKind};
use super::{prose, scan};
use crate::base::error::Error;
use crate::base::words::quote;
use crate::board::puzzle::family::Family;
use crate::board::puzzle::goals::StandardGoal;
use crate::text::read_options::{ReadOptions, Tag};
use crate::text::vocabulary::{Column, NamedColumn, Role};

/// The puzzle and the options, which every stage of the parser needs.
pub(super) struct Context {
    pub family: Family,
    pub alphabet: Alphabet,
    pub options: ReadOptions,
}

impl Context {
    /// The role of the column or key `name`. A choice made with `--column` overrides the usual
    /// meaning of names.
    pub fn role_of(&self, name: &str) -> Option<Role> {
        let role_of = |named: &NamedColumn| match named.column {
            Column::Start => Role::Start,
            Column::Goal => Role::Goal,
            _ => Role::Metadata,
        };
        let columns = &self.options.columns;
        let user_role = columns.iter().find(|named| named.matches(name)).map(role_of);
        let is_taken = |role: Role| {
            columns.iter().map(role_of).any(|user_role| {
                user_role == role || user_role == Role::Start && role == Role::Board
            })
        };
        user_role.or_else(|| match Role::of(name)? {
            Role::Goals => Some(Role::Goal),
            role => Some(if is_taken(role) { Role::Metadata } else { role }),
        })
    }
}

pub(super) struct RecordField {
    pub name: String,
    pub role: Option<Role>,
    pub line: usize,
    pub rows: Vec<Row>,
    /// A table's cell, just as it was written.
    pub cell: Option<String>,
}

/// What a field holds, with its number of cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Other,
    /// Enough cells for a board, but not one whole board.
    Cells(usize),
    Board(usize),
}

impl RecordField {
    /// Parses the `text` of a table cell into rows. Text that gives no rows is kept as one cell, so
    /// that an error message can quote it.
    pub fn rows_of(text: &str, line: usize, context: &Context) -> Vec<Row> {
        let whole = || {
            vec![Row {
                kind: RowKind::MaybeText,
                ..Row::new(line, Gap::Boundary, vec![text.into()], text.into())
            }]
        };
        match scan::rows_of(text, line, &context.alphabet) {
            _ if prose::is_empty(text) => Vec::new(),
            Ok(rows) if !rows.is_empty() => rows,
            _ => whole(),
        }
    }

    pub fn content(&self, context: &Context) -> Content {
        if self.rows.is_empty() {
            return Content::Other;
        }
        let candidate = Candidate::new(&self.rows, &context.alphabet);
        let has_separate_cells =
            self.rows.iter().flat_map(Row::words).nth(SMALLEST_GRID - 1).is_some();
        let is_text = |row: &Row| {
            (row.kind != RowKind::Cells || row.lone_word().is_some_and(prose::is_word))
                && !prose::is_mostly_digits(&row.text)
        };
        match candidate.cells() {
            cells
                if candidate.is_whole
                    && (has_separate_cells || candidate.is_board(&context.family, None)) =>
            {
                Content::Board(cells)
            }
            cells @ SMALLEST_GRID.. if !is_text(&self.rows[0]) => Content::Cells(cells),
            _ => Content::Other,
        }
    }

    pub fn text(&self) -> &str {
        self.rows.first().map_or("", |row| &row.text)
    }

    /// The field's text, without the quotes and the comma around an object's value.
    fn written(&self) -> &str {
        self.cell.as_deref().unwrap_or_else(|| self.text().trim_matches([' ', ',', '"', '\'']))
    }

    pub fn is_start(&self) -> bool {
        matches!(self.role, Some(Role::Start | Role::Board))
    }

    /// The error for a field that should hold a board, and is empty.
    pub fn empty_error(&self) -> Error {
        let name = if self.name.is_empty() {
            "the board's".into()
        } else {
            format!("the {}", quote(&self.name))
        };
        Error::input(format!("{name} cell is empty; fill it in, or remove the row"))
            .at_line(self.line)
    }

    /// The field's rows, marked as cells and with a boundary in front, so that they cannot join the
    /// previous board.
    fn into_rows(self) -> Vec<Row> {
        let mut rows = self.rows;
        rows.iter_mut().for_each(|row| row.kind = RowKind::Cells);
        rows.iter_mut().take(1).for_each(|row| row.gap = Gap::Boundary);
        rows
    }
}

/// The fields of one row or object.
pub(super) struct BoardRecord<'a> {
    context: &'a Context,
    pub fields: Vec<RecordField>,
    pub contents: Vec<Content>,
}

impl<'a> BoardRecord<'a> {
    pub fn new(fields: Vec<RecordField>, context: &'a Context) -> Self {
        Self {
            context,
            contents: fields.iter().map(|field| field.content(context)).collect(),
            fields,
        }
    }

    /// The index of the field that most likely holds the start, which is the one with the largest
    /// board. A field whose name says that it is the start counts as one cell larger, and qualifies
    /// even if it has a missing or wrong cell.
    pub fn likely_start(&self) -> Option<usize> {
        let score = |at: usize| {
            let field = &self.fields[at];
            let naming =
                usize::from(field.is_start()) + usize::from(field.role == Some(Role::Start));
            match (self.contents[at], field.role) {
                (Content::Board(cells), None) => Some((cells, 0)),
                (Content::Board(cells) | Content::Cells(cells), _) if field.is_start() => {
                    Some((cells + 1, naming))
                }
                _ => None,
            }
        };
        let scores = (0..self.fields.len()).rev().filter_map(|at| Some((score(at)?, at)));
        scores.max_by_key(|&(score, _)| score).map(|(_, at)| at)
    }

    /// The field that is named as a goal, and holds one.
    pub fn goal(&self) -> Option<usize> {
        let holds_goal = |at: usize| {
            self.contents[at] != Content::Other
                || self.fields[at].text().trim().parse::<StandardGoal>().is_ok()
        };
        (0..self.fields.len())
            .find(|&at| self.fields[at].role == Some(Role::Goal) && holds_goal(at))
    }

    /// Returns the rows of the fields in `starts`. Each row carries the record's goal, or
    /// `outer_goal` if the record has none.
    pub fn into_rows(mut self, starts: &[usize], outer_goal: Option<Vec<Row>>) -> Vec<Row> {
        let second = self.second_board(starts).filter(|_| self.goal().is_none());
        let ambiguity = second.map(|at| {
            let RecordField { name, line, .. } = &self.fields[at];
            let place = if name.is_empty() { "this line".into() } else { quote(name) };
            Error::input(format!(
                "{place} holds a second board; pass --pairs if it is the goal, or --goal \
                 if it is not"
            ))
            .at_line(*line)
        });
        let goal = self.goal().or(second);
        let others = self
            .fields
            .iter()
            .enumerate()
            .filter(|&(at, _)| !starts.contains(&at) && Some(at) != goal);
        let tag = Tag::of(
            others.map(|(_, field)| (field.name.as_str(), field.written())),
            &self.context.options.columns,
        );
        let mut take = |at: usize| {
            RecordField {
                rows: std::mem::take(&mut self.fields[at].rows),
                name: String::new(),
                cell: None,
                ..self.fields[at]
            }
            .into_rows()
        };
        let goal = goal.map(&mut take).or(outer_goal);
        let mut rows: Vec<Row> = starts.iter().flat_map(|&at| take(at)).collect();
        if let ([flat], Some(columns)) = (&rows[..], self.columns()) {
            rows = in_columns(flat, columns, &self.context.alphabet);
        }
        // In a row such as `goal,123450`, one field acts as the board's label.
        let role = self.fields.iter().find_map(|field| {
            Role::of_bare(field.text(), false)
                .filter(|_| field.rows.len() == 1 && field.rows[0].lone_word().is_some())
        });
        let record_info = Arc::new(RecordInfo { goal, ambiguity, tag });
        rows.iter_mut().for_each(|row| row.record_info = Some(Arc::clone(&record_info)));
        rows.iter_mut().take(1).for_each(|row| row.role = role);
        rows
    }

    /// Finds a second board of the same size as the start. It may be the goal, so it is never
    /// silently skipped.
    fn second_board(&self, starts: &[usize]) -> Option<usize> {
        let (Content::Board(cells) | Content::Cells(cells)) = self.contents[*starts.first()?]
        else {
            return None;
        };
        let is_second = |at: usize| {
            self.contents[at] == Content::Board(cells)
                || self.context.options.pairs && self.contents[at] == Content::Cells(cells)
        };
        (0..self.fields.len()).find(|&at| !starts.contains(&at) && is_second(at))
    }

    /// The width of the board, if other fields give its size.
    fn columns(&self) -> Option<usize> {
        let first_number =
            |field: &RecordField| prose::pieces(field.text()).next().and_then(number);
        let of = |role| self.fields.iter().filter(move |field| field.role == Some(role));
        let in_size = |field: &RecordField| {
            number(field.text().rsplit_once('x')?.1.trim_matches(|c: char| !c.is_ascii_digit()))
        };
        of(Role::Rows)
            .find_map(first_number)
            .and(of(Role::Columns).find_map(first_number))
            .or_else(|| of(Role::Size).find_map(in_size))
    }
}

fn in_columns(flat: &Row, columns: usize, alphabet: &Alphabet) -> Vec<Row> {
    let cells = if flat.lone_word().is_some() {
        alphabet.symbols(&flat.cells)
    } else {
        flat.cells.iter().map(String::as_str).collect()
    };
    let mut rows: Vec<Row> =
        cells.chunks(columns.max(1)).map(|cells| flat.with_cells(cells.iter().copied())).collect();
    rows.iter_mut().skip(1).for_each(|row| row.gap = Gap::Slash);
    rows
}
