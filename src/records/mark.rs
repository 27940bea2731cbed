//! The verdict on one answer.

use serde::Serialize;

use super::schema::{as_text, as_text_or_null};
use super::table::Column::{self, Number, Text};
use super::table::cell;
use crate::base::named::named_enum;
use crate::base::report::Stop;
use crate::solver::Style;

named_enum! {
    /// What a checked answer is worth.
    pub enum Verdict as "verdict" {
        /// It solves the board, and no solution is shorter.
        Optimal = "optimal",
        /// It solves the board, but is longer, or the shortest length is not known.
        Valid = "valid",
        /// Every move is legal, and it does not end at the goal.
        Incomplete = "incomplete",
        /// A move cannot be made.
        Illegal = "illegal",
        /// The row itself cannot be used.
        Invalid = "invalid",
    }
}

#[derive(Serialize)]
pub(crate) struct Mark {
    pub name: String,
    #[serde(serialize_with = "as_text")]
    pub verdict: Verdict,
    pub length: Option<usize>,
    pub optimal_length: Option<usize>,
    pub reason: String,
    pub start: Option<String>,
    pub goal: Option<String>,
    /// How the answer was read.
    #[serde(serialize_with = "as_text_or_null")]
    pub notation: Option<Style>,
    /// The limit that kept the answer from being compared with the shortest.
    #[serde(skip)]
    pub stop: Option<Stop>,
}

impl Mark {
    pub const COLUMNS: [Column; 6] = [
        Text("name"),
        Text("verdict"),
        Number("length"),
        Number("optimal_length"),
        Text("reason"),
        Text("notation"),
    ];

    pub fn invalid(name: &str, reason: String) -> Self {
        Self {
            name: name.into(),
            verdict: Verdict::Invalid,
            length: None,
            optimal_length: None,
            reason,
            start: None,
            goal: None,
            notation: None,
            stop: None,
        }
    }

    pub fn row(&self) -> [String; 6] {
        [
            self.name.clone(),
            self.verdict.to_string(),
            cell(self.length),
            cell(self.optimal_length),
            self.reason.clone(),
            cell(self.notation),
        ]
    }
}
