//! The result of grading one student's answer, as JSON or as a row of a table: its verdict (optimal, valid,
//! incomplete, illegal or invalid), the reason, and its length beside the shortest.

use serde::Serialize;

use super::schema::{as_text, as_text_or_null};
use super::table::Column::{self, Number, Text};
use super::table::cell;
use crate::base::amount::Amount;
use crate::base::named::named_enum;
use crate::base::report::Stop;
use crate::solver::Style;

named_enum! {
    /// The result of checking an answer.
    pub enum Verdict as "verdict" {
        /// The answer is a shortest solution (with costs, a cheapest one), or it rightly claims that there is no solution.
        Optimal = "optimal",
        /// The answer solves the instance, but a shorter solution exists or the shortest length is
        /// not known.
        Valid = "valid",
        /// Every move is legal but the answer does not end at the goal, or it wrongly claims that
        /// there is no solution.
        Incomplete = "incomplete",
        /// A move cannot be made.
        Illegal = "illegal",
        /// The answer cannot be graded, for example because its start cannot be read or the key is
        /// wrong.
        Invalid = "invalid",
        /// The answer key has this name, and the sheet has no answer under it.
        Absent = "absent",
    }
}

#[derive(Serialize)]
pub(crate) struct Mark {
    pub name: String,
    #[serde(serialize_with = "as_text")]
    pub verdict: Verdict,
    pub length: Option<usize>,
    pub optimal_length: Option<usize>,
    pub cost: Option<Amount>,
    pub optimal_cost: Option<Amount>,
    #[serde(skip)]
    pub has_costs: bool,
    pub reason: String,
    pub start: Option<String>,
    pub goal: Option<String>,
    /// The form in which the answer was written.
    #[serde(serialize_with = "as_text_or_null")]
    pub notation: Option<Style>,
    /// The limit that stopped the search for the shortest length, if the verdict depends on that
    /// length.
    #[serde(skip)]
    pub stop: Option<Stop>,
}

impl Mark {
    pub const COLUMNS: [Column; 8] = [
        Text("name"),
        Text("verdict"),
        Number("length"),
        Number("optimal_length"),
        Text("reason"),
        Text("notation"),
        Number("cost"),
        Number("optimal_cost"),
    ];

    pub fn invalid(name: &str, reason: String) -> Self {
        Self {
            name: name.into(),
            verdict: Verdict::Invalid,
            length: None,
            optimal_length: None,
            cost: None,
            optimal_cost: None,
            has_costs: false,
            reason,
            start: None,
            goal: None,
            notation: None,
            stop: None,
        }
    }

    pub fn row(&self) -> [String; 8] {
        [
            self.name.clone(),
            self.verdict.to_string(),
            cell(self.length),
            cell(self.optimal_length),
            self.reason.clone(),
            cell(self.notation),
            cell(self.cost),
            cell(self.optimal_cost),
        ]
    }
}
