//! Checks the results of a comparison against the lengths or costs that its input file expects.

use super::rank::bounds;
use crate::base::amount::Amount;
use crate::base::words::{counted, quote};
use crate::records::measurement::Measurement;
use crate::records::search::{Record, Status};
use crate::text::read_options::{Expected, Tag};

/// Counts the instances whose expected length was confirmed, contradicted or left open.
#[derive(Default)]
pub(crate) struct Checks {
    confirmed: usize,
    pub differing: usize,
    /// The number of instances for which no method proved the length or ruled out the expected one.
    open: usize,
}

impl Checks {
    pub fn add(&mut self, rows: &[Measurement], mismatch: Option<&str>) {
        let is_proved =
            rows.iter().any(|row| matches!(row.record.status, Status::Solved | Status::Unsolvable));
        if rows.iter().any(|row| row.known.expected.is_some()) {
            *match (mismatch, is_proved) {
                (Some(_), _) => &mut self.differing,
                (None, true) => &mut self.confirmed,
                (None, false) => &mut self.open,
            } += 1;
        }
    }

    /// Reports the counts in a sentence. Returns `None` if no instance had an expected length.
    pub fn sentence(&self) -> Option<String> {
        let counts =
            [(self.confirmed, "confirmed"), (self.differing, "wrong"), (self.open, "not proved")];
        let parts: Vec<String> = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!("{count} {word}"))
            .collect();
        (!parts.is_empty()).then(|| format!("Expected lengths: {}.", parts.join(", ")))
    }
}

/// Describes the first result that rules out the `expected` cost, if any does.
pub(super) fn mismatch(rows: &[Measurement], tag: &Tag, expected: Expected) -> Option<String> {
    let (least, most) = expected.range().into_inner();
    let rules_out = |record: &&Record| bounds(record)[0].0 > most || bounds(record)[1].0 < least;
    let record = rows.iter().map(|row| &row.record).find(rules_out)?;
    let [bound, cost] = bounds(record);
    let wanted = match Amount(expected.cost) {
        Amount(f64::INFINITY) => "no solution".into(),
        cost if record.has_costs || cost.0.fract() > 0.0 => format!("a cost of {cost}"),
        moves => counted(moves, "move"),
    };
    let found = match record.status {
        Status::Unsolvable => "it is unsolvable".into(),
        Status::Solved if record.has_costs => format!("its cheapest solution costs {cost}"),
        Status::Solved => format!("its shortest solution has {cost}"),
        _ if cost.0 < least => format!("it has a solution of {cost}"),
        _ => format!("it needs at least {bound}"),
    };
    let board = tag.id.as_deref().map_or_else(|| record.start.clone(), quote);
    Some(format!("board {board}: expected {wanted}, but {found}"))
}
