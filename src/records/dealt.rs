//! The output for one randomly generated (*dealt*) exercise: its start and goal as JSON, and its row in an
//! answer key, which adds a shortest solution.

use serde::Serialize;

use super::route::Route;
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
    /// Whether the goal was dealt too, so that the start alone does not say what the exercise is.
    #[serde(skip)]
    pub is_goal_own: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    pub seed: u64,
}

pub(crate) struct KeyRow {
    pub name: String,
    pub instance: InstanceRef,
    /// A shortest solution or, if moves have costs, a cheapest one.
    pub route: Route,
}

impl KeyRow {
    pub const COLUMNS: [Column; 6] = [
        Column::Text("name"),
        Column::Text("start"),
        Column::Number("length"),
        Column::Text("moves"),
        Column::Text("goal"),
        Column::Number("cost"),
    ];

    pub fn row(self) -> [String; 6] {
        let Self { name, instance, route } = self;
        [
            name,
            instance.start().to_string(),
            (route.states().len() - 1).to_string(),
            route.to_string(),
            instance.goal_text(),
            route.cost.to_string(),
        ]
    }
}
