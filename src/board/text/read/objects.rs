//! Reads boards from objects with keys, as written in JSON, Python and JavaScript. An example is
//! `{"id": 7, "start": [1, 2, 0, 3], "goal": [1, 2, 3, 0]}`.
//!
//! Keys may come in any order, so the rows inside an object are held back until the object closes.
//! Only then is it clear which key holds the start and which the goal.

use std::collections::VecDeque;

use super::alphabet::{SMALLEST_GRID, number};
use super::record::{BoardRecord, Content, Context, RecordField};
use super::row::{Gap, Row, RowKind};
use super::tokens::Token;
use crate::base::error::Error;
use crate::text::notes::Notes;
use crate::text::vocabulary::Role;

/// A key with more rows than this must hold a list of boards. They are passed on before the object
/// ends, which bounds the memory used.
const MAX_HELD_ROWS: usize = 16_384;

struct OpenObject {
    depth: usize,
    fields: Vec<RecordField>,
    /// Whether any boards from this object, or from an object inside it, have been passed on.
    has_boards: bool,
}

/// Holds back the rows inside an object until it closes, and lets all other rows through.
#[derive(Default)]
pub(super) struct Objects {
    open: Vec<OpenObject>,
    pub has_keys: bool,
}

type Ready = VecDeque<Result<Row, Error>>;

impl Objects {
    pub fn take(&mut self, token: Token, context: &Context, ready: &mut Ready, notes: &mut Notes) {
        match token {
            Token::Error(error) => ready.push_back(Err(error)),
            Token::Text { line } => notes.skip(line),
            Token::Key { name, line, depth } => {
                if self.open.last().is_none_or(|object| object.depth != depth) {
                    self.open.push(OpenObject { depth, fields: Vec::new(), has_boards: false });
                }
                if self.held_rows() > MAX_HELD_ROWS {
                    self.pass_on(context, ready);
                }
                self.has_keys = true;
                let role = context.role_of(&name);
                self.open.iter_mut().rev().take(1).for_each(|object| {
                    object.fields.push(RecordField {
                        role,
                        name: name.clone(),
                        line,
                        rows: Vec::new(),
                        cell: None,
                    });
                });
            }
            Token::Row(row) => {
                if row.gap != Gap::Slash && self.held_rows() > MAX_HELD_ROWS {
                    self.pass_on_list(context, ready);
                }
                match self.open.last_mut().and_then(|object| object.fields.last_mut()) {
                    Some(field) => field.rows.push(row),
                    None => ready.push_back(Ok(row)),
                }
            }
            Token::Close { depth }
                if self.open.last().is_some_and(|object| object.depth == depth) =>
            {
                let line = self
                    .open
                    .last()
                    .and_then(|object| object.fields.first())
                    .map(|field| field.line);
                self.pass_on(context, ready);
                match (
                    self.open.pop().is_some_and(|object| object.has_boards),
                    self.open.last_mut(),
                ) {
                    (has_boards, Some(outer)) => outer.has_boards |= has_boards,
                    (false, None) => line.into_iter().for_each(|line| notes.skip(line)),
                    (true, None) => {}
                }
            }
            Token::Close { .. } => {}
        }
    }

    fn held_rows(&self) -> usize {
        self.open.last().map_or(0, |object| {
            object.fields.len() + object.fields.last().map_or(0, |field| field.rows.len())
        })
    }

    /// Passes on the rows of the last key so far, and keeps the key open.
    fn pass_on_list(&mut self, context: &Context, ready: &mut Ready) {
        let Some(OpenObject { fields, has_boards, .. }) = self.open.last_mut() else { return };
        let goal = goal_among(fields);
        let Some(list) = fields.last_mut() else { return };
        let field = RecordField {
            name: list.name.clone(),
            rows: std::mem::take(&mut list.rows),
            cell: None,
            ..*list
        };
        if field.role.is_none() || field.is_start() {
            let gap = field.rows.first().map_or(Gap::Boundary, |row| row.gap);
            let mut rows = BoardRecord::new(vec![field], context).into_rows(&[0], goal);
            rows.iter_mut().take(1).for_each(|row| row.gap = gap);
            ready.extend(rows.into_iter().map(Ok));
            *has_boards = true;
        }
    }

    /// Passes on the boards of the innermost object.
    fn pass_on(&mut self, context: &Context, ready: &mut Ready) {
        let Some((object, outer)) = self.open.split_last_mut() else { return };
        let record = BoardRecord::new(std::mem::take(&mut object.fields), context);
        let outer_goal = outer.iter().rev().find_map(|object| goal_among(&object.fields));
        let empty_error =
            record.fields.iter().find(|field| is_empty_start(field)).map(RecordField::empty_error);
        let mut rows = match (starts_of(&record), record.goal()) {
            (starts, _) if !starts.is_empty() => Ok(record.into_rows(&starts, outer_goal)),
            _ if empty_error.is_some() && !object.has_boards => {
                empty_error.map_or(Ok(Vec::new()), Err)
            }
            // A goal without a start applies to the boards that follow, unless boards nested in
            // this object have already used it.
            (_, Some(goal)) if !object.has_boards || goal + 1 == record.fields.len() => Ok(record
                .fields[goal]
                .rows
                .iter()
                .enumerate()
                .map(|(at, row)| Row {
                    role: (at == 0).then_some(Role::Goal),
                    kind: RowKind::Cells,
                    ..row.clone()
                })
                .collect()),
            _ => return,
        };
        object.has_boards = true;
        let key = outer
            .last_mut()
            .and_then(|outer| Some((outer.fields.last_mut()?, outer.depth + 1 == object.depth)));
        match (key, &mut rows) {
            (Some((key, _)), _) if matches!(key.role, Some(Role::Commentary | Role::Metadata)) => {}
            // A nested object may be the value of a start or a goal: `"goal": {"tiles": […]}`.
            (Some((key, true)), Ok(rows)) if matches!(key.role, Some(Role::Start | Role::Goal)) => {
                key.rows.append(rows)
            }
            (_, Ok(rows)) => ready.extend(rows.drain(..).map(Ok)),
            (_, Err(error)) => ready.push_back(Err(error.clone())),
        }
    }
}

fn goal_among(fields: &[RecordField]) -> Option<Vec<Row>> {
    fields
        .iter()
        .find(|field| field.role == Some(Role::Goal) && !field.rows.is_empty())
        .map(|field| field.rows.clone())
}

/// Whether a key that should hold the start holds nothing.
fn is_empty_start(field: &RecordField) -> bool {
    let is_null =
        field.rows.iter().flat_map(Row::words).all(|word| ["null", "None"].contains(&word));
    is_null && field.is_start()
}

/// The fields that hold starts: the most likely one, and any others with the same role, as in
/// `{"easy": […], "hard": […]}`.
fn starts_of(record: &BoardRecord) -> Vec<usize> {
    let role = record.likely_start().and_then(|at| record.fields[at].role);
    let is_start = |&at: &usize| {
        let field = &record.fields[at];
        let is_one_word = matches!(&field.rows[..], [row] if row.lone_word().is_some());
        field.role == role
            && match record.contents[at] {
                Content::Other => false,
                Content::Cells(_) => role.is_some() || !is_one_word,
                Content::Board(cells) => role.is_some() || !is_one_word || cells > SMALLEST_GRID,
            }
    };
    // A key that is named as the start is kept even if its cells are mistyped, so that the error is
    // reported.
    let is_mistyped = |&at: &usize| {
        let field = &record.fields[at];
        field.is_start()
            && field.rows.iter().flat_map(Row::words).filter_map(number).nth(1).is_some()
    };
    let starts: Vec<usize> = (0..record.fields.len()).filter(is_start).collect();
    if starts.is_empty() { (0..record.fields.len()).filter(is_mistyped).collect() } else { starts }
}
