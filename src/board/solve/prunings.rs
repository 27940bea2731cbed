//! Computes the move pruning for a puzzle, and caches it for later boards.
//!
//! Move pruning lets IDA* (iterative-deepening A*) skip a sequence of moves if another sequence, which is no
//! longer, has the same effect. For example, a move followed by its inverse is never needed.

use std::sync::Arc;

use crate::base::report::Stop;
use crate::board::puzzle::Board;
use crate::board::puzzle::packed::{Packed, with_packing};
use crate::board::puzzle::packed_puzzle::PackedPuzzle;
use crate::board::puzzle::rules::{Code, Rules};
use crate::engine::{Limits, Monitor, MovePruning, PruningState, RecentCache, Reservation, TwoWay};
use crate::solver::Preparation;

/// A cache of the move prunings that a solver has used recently. Clones share it.
#[derive(Clone, Default)]
pub(super) struct Prunings(RecentCache<(Preparation, Arc<Rules>), MovePruning>);

impl Prunings {
    /// Returns the move pruning for the puzzle of `start`, and the pruning's state at `start`. A
    /// search also works without pruning, so this is `None` if a limit stops the computation.
    pub fn get(
        &self,
        start: &Board,
        preparation: Preparation,
        limits: Limits,
    ) -> Option<(Arc<MovePruning>, PruningState)> {
        let sequences = match preparation {
            Preparation::None => return None,
            Preparation::Light => 30_000,
            Preparation::Full => 500_000,
        };
        let pruning = self.0.get((preparation, Arc::clone(&start.rules)), || {
            let monitor = Monitor::new(&limits);
            with_packing!(start.cells.len(), B => work_out::<B>(&monitor, start, sequences))
        });
        Some((pruning.ok()?, start.blank().unwrap_or(0) as PruningState))
    }
}

/// Finds the redundant sequences of moves. They are compared on a board whose labels all differ, so
/// the result holds for any labels.
fn work_out<B: Packed>(
    monitor: &Monitor,
    sample: &Board,
    sequences: usize,
) -> Result<MovePruning, Stop> {
    const MAX_BYTES: usize = 8 << 20;
    let cells = sample.cells.len();
    let (sites, moves) =
        (if sample.rules.has_blank() { cells } else { 1 }, sample.rules.most_moves());
    let origin = |site| {
        let mut codes: Vec<Code> = (0..cells).map(|code| code as Code).collect();
        codes.swap(0, site);
        B::pack(&codes)
    };
    let site_of = |board: &B| if sites > 1 { board.blank() } else { 0 };
    // Allow at least enough sequences to compare every pair of moves, which finds inverses and
    // moves that commute.
    let (origins, most) = (
        (0..sites).map(origin).collect(),
        sequences.max(2 * moves * moves).min(MAX_BYTES / size_of::<B>()),
    );
    MovePruning::new(
        &Reservation::new(monitor, 0),
        &TwoWay(&PackedPuzzle::new(sample)),
        origins,
        site_of,
        moves,
        most,
    )
}
