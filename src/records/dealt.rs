//! A board that was dealt, and its row in an answer key.

use serde::Serialize;

use super::schema::as_text;
use super::table::{Column, Table};
use crate::puzzle::{Board, Goal, Instance};

#[derive(Serialize)]
pub(crate) struct DealtRecord<'a> {
    pub puzzle: &'a str,
    #[serde(serialize_with = "as_text")]
    pub start: &'a Board,
    #[serde(serialize_with = "as_text")]
    pub goal: &'a Goal,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    pub seed: u64,
}

pub(crate) struct KeyRow {
    pub name: String,
    pub instance: Instance,
    /// A shortest solution.
    pub moves: Vec<String>,
}

/// An answer key, for spreadsheets and for grading.
pub(crate) fn key_table(rows: impl IntoIterator<Item = KeyRow>) -> Table {
    let row = |KeyRow { name, instance: Instance { start, goal }, moves }| {
        [name, start.to_string(), moves.len().to_string(), moves.join(" "), goal.to_string()]
    };
    Table::new(
        ["name", "start", "length", "moves", "goal"].map(Column::Text),
        rows.into_iter().map(row),
    )
}
