//! One line of a search's trace: the expanded state, its g, h and f, and the size of the frontier.

use serde::Serialize;

use super::table::Column::{self, Number, Text};
use super::table::cell;
use crate::engine::{Expansion, OpenNode};
use crate::solver::StateRef;

#[derive(Serialize)]
pub(crate) struct Step {
    /// The number of the expansion, counted from 1.
    step: u64,
    side: &'static str,
    board: String,
    g: usize,
    h: Option<u64>,
    #[serde(serialize_with = "as_plain_number")]
    f: Option<f64>,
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
        Expansion { side, node: OpenNode { state, moves, estimate, .. }, frontier, .. }: Expansion<
            StateRef,
        >,
    ) -> Self {
        let (h, f) = estimate.unzip();
        Self { step, side: side.name(), board: state.to_string(), g: moves, h, f, frontier }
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

/// Writes a whole number without `.0`. The value f has a fraction only in a weighted search.
fn as_plain_number<S: serde::Serializer>(number: &Option<f64>, out: S) -> Result<S::Ok, S::Error> {
    match *number {
        Some(number) if number.fract() == 0.0 => out.serialize_u64(number as u64),
        number => number.serialize(out),
    }
}
