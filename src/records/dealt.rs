//! The record of a randomly dealt instance, and its row in an answer key.

use serde::Serialize;

use super::schema::as_text;
use super::table::Column;
use crate::solver::{AnyState, InstanceRef};

#[derive(Serialize)]
pub(crate) struct DealtRecord<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'a str>,
    pub puzzle: &'a str,
    #[serde(serialize_with = "as_text")]
    pub start: &'a dyn AnyState,
    pub goal: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    pub seed: u64,
}

pub(crate) struct KeyRow {
    pub name: String,
    pub instance: InstanceRef,
    /// A shortest solution.
    pub moves: Vec<String>,
}

impl KeyRow {
    pub const COLUMNS: [Column; 5] = [
        Column::Text("name"),
        Column::Text("start"),
        Column::Number("length"),
        Column::Text("moves"),
        Column::Text("goal"),
    ];

    pub fn row(self) -> [String; 5] {
        let Self { name, instance, moves } = self;
        [
            name,
            instance.start().to_string(),
            moves.len().to_string(),
            moves.join(" "),
            instance.goal_text(),
        ]
    }
}
