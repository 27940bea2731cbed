//! Reads boards from a JSON object, such as `{"id": 7, "start": [1, 2, 0, 3], "goal": "1230"}`.

use serde_json::value::RawValue;
use std::sync::Arc;

use super::alphabet::{SMALLEST_GRID, number};
use super::record::{Field, likely_start, named_goal, start_rows};
use super::row::{Context, Row};
use super::scan::MAX_NESTING;
use crate::base::error::Error;
use crate::text::json::{cell_of, members, objects_in};
use crate::text::vocabulary::Role;

/// The rows of the boards in `object`, which begins on `line`, and in the objects inside it.
pub(super) fn rows_of(
    object: &RawValue,
    line: usize,
    context: &Arc<Context>,
) -> Vec<Result<Row, Error>> {
    let breaks = Vec::from_iter(object.get().matches('\n').map(str::as_ptr));
    let line_of = |value: &RawValue| line + breaks.partition_point(|&at| at < value.get().as_ptr());
    ObjectReader { context, line_of: &line_of }.read(object, None, MAX_NESTING)
}

struct ObjectReader<'a> {
    context: &'a Arc<Context>,
    line_of: &'a dyn Fn(&RawValue) -> usize,
}

impl ObjectReader<'_> {
    /// `outer_goal` is the goal of an object that surrounds this one. Objects inside this one are
    /// read up to the given `depth`.
    fn read(
        &self,
        object: &RawValue,
        outer_goal: Option<&Field>,
        depth: usize,
    ) -> Vec<Result<Row, Error>> {
        let (context, mut fields, mut nested) = (self.context, Vec::new(), Vec::new());
        for (name, value) in members(object) {
            let (role, line) = (context.options.role_of(&name), (self.line_of)(value));
            match (role, if depth > 0 { objects_in(value) } else { Vec::new() }) {
                (_, inner) if inner.is_empty() => {
                    fields.push(Field::new(&name, role, line, &cell_of(value), context))
                }
                (Some(Role::Commentary | Role::Metadata), _) => {}
                // A start or a goal may itself be an object: `"goal": {"tiles": […]}`.
                (Some(Role::Start | Role::Goal), _) if value.get().starts_with('{') => {
                    let rows = self.read(value, None, depth - 1).into_iter().flatten().collect();
                    fields.push(Field::with_rows(&name, role, line, rows, context));
                }
                (_, inner) => nested.extend(inner),
            }
        }
        let own_goal = named_goal(&fields).map(|at| &fields[at]);
        let read = |inner| self.read(inner, own_goal.or(outer_goal), depth - 1);
        let mut rows = Vec::from_iter(nested.into_iter().flat_map(read));
        let starts = starts_among(&fields);
        if !starts.is_empty() {
            rows.extend(start_rows(&fields, &starts, outer_goal, context).into_iter().map(Ok));
        } else if !rows.is_empty() {
            return rows;
        } else if let Some(empty) =
            fields.iter().find(|field| field.is_start() && field.rows.is_empty())
        {
            rows.push(Err(empty.empty_error()));
        } else if let Some(goal) = own_goal {
            // A goal without a start is for the boards that follow.
            let mut role = Some(Role::Goal);
            rows.extend(
                goal.board_rows().into_iter().map(|row| Ok(Row { role: role.take(), ..row })),
            );
        }
        rows
    }
}

/// The fields that hold starts: the most likely one, and any others with the same role, as in
/// `{"easy": […], "hard": […]}`.
fn starts_among(fields: &[Field]) -> Vec<usize> {
    let role = likely_start(fields).and_then(|at| fields[at].role);
    let is_start = |field: &Field| {
        // A lone number under an unknown key is more likely an id, unless it is a large board.
        let is_one_word = matches!(&field.rows[..], [row] if row.lone_word().is_some());
        let is_large = field.is_board && field.cells > SMALLEST_GRID;
        field.role == role && field.cells > 0 && (role.is_some() || !is_one_word || is_large)
    };
    // A field that is named as the start is kept even if it is mistyped, so that this is reported.
    let is_mistyped = |field: &Field| {
        field.is_start()
            && field.rows.iter().flat_map(Row::words).filter_map(number).nth(1).is_some()
    };
    let wanted: &dyn Fn(&Field) -> bool =
        if fields.iter().any(is_start) { &is_start } else { &is_mistyped };
    (0..fields.len()).filter(|&at| wanted(&fields[at])).collect()
}
