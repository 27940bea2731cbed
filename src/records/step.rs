//! One line of a search's trace: the expanded state, its g, h and f, and the size of the frontier.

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
}

impl Step {
    pub const COLUMNS: [Column; 7] = [
        Number("step"),
        Text("side"),
        Text("board"),
        Number("g"),
        Number("h"),
        Number("f"),
        Number("frontier"),
    ];

    pub fn new(
        step: u64,
        Expansion { side, node: OpenNode { state, g, estimate, .. }, frontier, .. }: Expansion<
            StateRef,
        >,
    ) -> Self {
        let (h, f) = estimate.map(|(h, f)| (Amount::new(h), Amount::new(f))).unzip();
        Self {
            step,
            side: side.name(),
            board: state.to_string(),
            g: Amount::new(g),
            h,
            f,
            frontier,
        }
    }

    pub fn cells(self) -> [String; 7] {
        let Self { step, side, board, g, h, f, frontier } = self;
        [
            step.to_string(),
            side.into(),
            board,
            g.to_string(),
            cell(h),
            cell(f),
            frontier.to_string(),
        ]
    }
}
