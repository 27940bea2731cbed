//! Decides which field of a record holds the start, and which holds the goal.
//!
//! A record is one row of a table, or one JSON object. The names of its fields decide where they
//! can, and their contents otherwise.

use std::sync::Arc;

use super::alphabet::{SMALLEST_GRID, number};
use super::candidate::Candidate;
use super::row::{Context, Gap, RecordInfo, Row, RowKind};
use super::scrambles::scrambled;
use super::{prose, scan};
use crate::base::error::Error;
use crate::base::words::quote;
use crate::board::puzzle::goals::StandardGoal;
use crate::text::read_options::Tag;
use crate::text::vocabulary::Role;

pub(super) struct Field {
    pub name: String,
    pub role: Option<Role>,
    pub line: usize,
    /// The field just as it was written.
    pub text: String,
    pub rows: Vec<Row>,
    /// The number of cells, or 0 if the field is text or has too few for a board.
    pub cells: usize,
    /// Whether the cells are one whole board.
    pub is_board: bool,
}

impl Field {
    /// Parses `text`. If that gives no rows, it is kept as one cell, which an error can quote.
    pub fn new(
        name: &str,
        role: Option<Role>,
        line: usize,
        text: &str,
        context: &Arc<Context>,
    ) -> Self {
        let solved =
            context.solved.as_ref().filter(|_| matches!(role, Some(Role::Start | Role::Board)));
        let board = solved.and_then(|solved| scrambled(name, text, solved)?.ok());
        let mut rows = scan::rows_of(board.as_deref().unwrap_or(text), line, &context.alphabet);
        if rows.is_empty() && !prose::is_empty(text) {
            rows.push(Row { kind: RowKind::MaybeText, ..Row::new(line, vec![text.into()], text) });
        }
        Self { text: text.into(), ..Self::with_rows(name, role, line, rows, context) }
    }

    pub fn with_rows(
        name: &str,
        role: Option<Role>,
        line: usize,
        rows: Vec<Row>,
        context: &Arc<Context>,
    ) -> Self {
        let (mut cells, mut is_board) = (0, false);
        if let Some(first) = rows.first() {
            let candidate = Candidate::new(&rows, None, context);
            let is_spaced = rows.iter().flat_map(Row::words).nth(SMALLEST_GRID - 1).is_some();
            let is_word =
                first.kind != RowKind::Cells || first.lone_word().is_some_and(prose::is_word);
            let is_text = is_word && !prose::is_mostly_digits(&first.text);
            is_board = candidate.symbols.is_whole && is_spaced || candidate.is_board();
            let is_cells = is_board || candidate.cells() >= SMALLEST_GRID && !is_text;
            cells = if is_cells { candidate.cells() } else { 0 };
        }
        Self { name: name.into(), role, line, text: String::new(), rows, cells, is_board }
    }

    pub fn is_start(&self) -> bool {
        matches!(self.role, Some(Role::Start | Role::Board))
    }

    /// The error for a field that should hold a board, and is empty.
    pub fn empty_error(&self) -> Error {
        let name = if self.name.is_empty() { "board's".into() } else { quote(&self.name) };
        Error::input(format!("the {name} cell is empty; fill it in, or remove the row"))
            .at_line(self.line)
    }

    /// The field's rows, marked so that they are neither skipped nor joined to the board before.
    pub fn board_rows(&self) -> Vec<Row> {
        let mut rows =
            Vec::from_iter(self.rows.iter().map(|row| Row { kind: RowKind::Cells, ..row.clone() }));
        rows.iter_mut().take(1).for_each(|first| first.gap = Gap::Boundary);
        rows
    }
}

/// The field that most likely holds the start, which is the first with the largest board. A field
/// that is named as the start counts as one cell larger, and may have a missing or wrong cell.
pub(super) fn likely_start(fields: &[Field]) -> Option<usize> {
    let score = |field: &Field| match field.role {
        None if field.is_board => Some((field.cells, 0)),
        Some(Role::Board) if field.cells > 0 => Some((field.cells + 1, 1)),
        Some(Role::Start) if field.cells > 0 => Some((field.cells + 1, 2)),
        _ => None,
    };
    let best = fields.iter().filter_map(score).max()?;
    fields.iter().position(|field| score(field) == Some(best))
}

/// The field that is named as a goal, and holds one.
pub(super) fn named_goal(fields: &[Field]) -> Option<usize> {
    let holds_goal =
        |field: &Field| field.cells > 0 || field.text.trim().parse::<StandardGoal>().is_ok();
    fields.iter().position(|field| field.role == Some(Role::Goal) && holds_goal(field))
}

/// The rows of the fields in `starts`, of which there is at least one. Each row carries the goal of
/// the record, or else `outer_goal`.
pub(super) fn start_rows(
    fields: &[Field],
    starts: &[usize],
    outer_goal: Option<&Field>,
    context: &Arc<Context>,
) -> Vec<Row> {
    let (start, options) = (&fields[starts[0]], &context.options);
    let others = || (0..fields.len()).filter(|at| !starts.contains(at));
    // A second board of the same size may be the goal, so it is never skipped in silence.
    let is_second =
        |field: &Field| (field.is_board || options.pairs) && field.cells == start.cells.max(1);
    let named = named_goal(fields);
    let own_goal = named.or_else(|| others().find(|&at| is_second(&fields[at])));
    let goal = own_goal.map(|at| &fields[at]).or(outer_goal);
    let facts = others()
        .filter(|&at| Some(at) != own_goal)
        .map(|at| (&*fields[at].name, &*fields[at].text));
    let record = Arc::new(RecordInfo {
        tag: Tag::of(&Vec::from_iter(facts), &options.columns),
        start_name: start.name.clone(),
        goal: goal.map(|goal| (goal.name.clone(), goal.board_rows())),
        is_goal_unnamed: own_goal != named,
    });

    let mut rows = Vec::from_iter(starts.iter().flat_map(|&at| fields[at].board_rows()));
    if let ([flat], Some(columns @ 1..)) = (&rows[..], columns(fields)) {
        let cells = flat.lone_word().map(|_| context.alphabet.symbols(&flat.cells));
        let cells = cells.unwrap_or_else(|| flat.cells.iter().map(String::as_str).collect());
        rows = cells.chunks(columns).map(|cells| flat.with_cells(cells.iter().copied())).collect();
        rows.iter_mut().skip(1).for_each(|row| row.gap = Gap::Slash);
    }
    // In a row such as `goal,123450`, one field acts as the board's label.
    let label =
        |field: &Field| Role::of_bare(field.rows.first()?.lone_word().map(|_| &field.text)?, false);
    let mut role = others().find_map(|at| label(&fields[at]));
    rows.iter_mut()
        .for_each(|row| (row.role, row.record) = (role.take(), Some(Arc::clone(&record))));
    rows
}

/// The width of the board, if other fields give its size.
fn columns(fields: &[Field]) -> Option<usize> {
    let text =
        |role| fields.iter().find(|field| field.role == Some(role)).map(|field| field.text.trim());
    let in_size = || number(text(Role::Size)?.rsplit_once('x')?.1.trim());
    text(Role::Rows).and_then(number).and(text(Role::Columns).and_then(number)).or_else(in_size)
}
