//! One line of a *trace*, which logs each expansion of a search: the expanded state, its g, h and f, and the
//! size of the frontier. It is output as JSON or as a row of CSV.

use serde::Serialize;

use super::table::Column::{Number, Text};
use super::table::{Column, cell};
use crate::base::amount::Amount;
use crate::engine::{Expansion, OpenNode};
use crate::solver::StateRef;

#[derive(Serialize)]
pub(crate) struct Step {
    /// The number of the expansion, counted from 1.
    step: u64,
    side: &'static str,
    board: String,
    g: Amount,
    h: Option<Amount>,
    f: Option<Amount>,
    frontier: usize,
    /// The state from which this one was reached, unless it is a root.
    parent: Option<String>,
}

impl Step {
    pub const COLUMNS: [Column; 8] = [
        Number("step"),
        Text("side"),
        Text("board"),
        Number("g"),
        Number("h"),
        Number("f"),
        Number("frontier"),
        Text("parent"),
    ];

    pub fn new(step: u64, expansion: Expansion<StateRef>) -> Self {
        let OpenNode { state, parent, .. } = &expansion.node;
        Self {
            board: state.to_string(),
            parent: parent.as_ref().map(ToString::to_string),
            ..Self::unnamed(step, &expansion)
        }
    }

    /// The figures of a step, without the text of its states.
    pub fn unnamed(
        step: u64,
        Expansion { side, node, frontier, .. }: &Expansion<StateRef>,
    ) -> Self {
        let (h, f) = node.estimate.map(|(h, f)| (Amount::new(h), Amount::new(f))).unzip();
        Self {
            step,
            side: side.name(),
            board: String::new(),
            g: Amount::new(node.g),
            h,
            f,
            frontier: *frontier,
            parent: None,
        }
    }

    pub fn cells(self) -> [String; 8] {
        let Self { step, side, board, g, h, f, frontier, parent } = self;
        [
            step.to_string(),
            side.into(),
            board,
            g.to_string(),
            cell(h),
            cell(f),
            frontier.to_string(),
            cell(parent),
        ]
    }
}
