//! What IDA* is given beforehand, beyond its heuristic, so that it expands fewer boards.

use std::sync::{Arc, Mutex};

use crate::engine::{Account, History, Limits, Meter, Pruning};
use crate::platform::threads::lock;
use crate::puzzle::Board;
use crate::puzzle::packed::{Packed, with_packing};
use crate::puzzle::packing::PackedPuzzle;
use crate::puzzle::rules::{Code, Moves, Rules};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Preparation {
    /// Nothing, so that its counts are the textbook's.
    None,
    /// A pruning that takes a few milliseconds to work out.
    Light,
    /// For a search of seconds or more: a longer pruning, and every partition of the tiles.
    Full,
}

/// The prunings that a solver has used lately. Clones share them.
#[derive(Clone, Default)]
pub(super) struct Prunings(Arc<Mutex<Vec<Known>>>);

struct Known {
    rules: Arc<Rules>,
    preparation: Preparation,
    pruning: Arc<Pruning>,
}

impl Prunings {
    const KEPT: usize = 8;

    /// The pruning for the puzzle of `start`, and its site. A search can do without, so it is
    /// `None` if a limit is in the way.
    pub fn get(
        &self,
        start: &Board,
        preparation: Preparation,
        limits: Limits,
    ) -> Option<(Arc<Pruning>, History)> {
        let sequences = match preparation {
            Preparation::None => return None,
            Preparation::Light => 30_000,
            Preparation::Full => 500_000,
        };
        let is_it = |known: &&Known| known.preparation == preparation && known.rules == start.rules;
        let known = lock(&self.0).iter().find(is_it).map(|known| Arc::clone(&known.pruning));
        let pruning = known.or_else(|| {
            let limits = Limits { max_expanded: None, ..limits };
            let meter = Meter::new(&limits);
            let pruning = Arc::new(
                with_packing!(start.cells.len(), B => work_out::<B>(&meter, start, sequences))?,
            );
            let mut all = lock(&self.0);
            all.truncate(Self::KEPT - 1);
            all.insert(
                0,
                Known {
                    rules: Arc::clone(&start.rules),
                    preparation,
                    pruning: Arc::clone(&pruning),
                },
            );
            Some(pruning)
        })?;
        Some((pruning, start.blank().unwrap_or(0) as History))
    }
}

/// What a sequence does is read off a board whose labels all differ, and so holds for any labels.
fn work_out<B: Packed>(meter: &Meter, sample: &Board, sequences: usize) -> Option<Pruning> {
    const MAX_BYTES: usize = 8 << 20;
    let cells = sample.cells.len();
    let (sites, moves) = match &sample.rules.moves {
        Moves::Slide(graph) => (cells, (0..cells).map(|cell| graph.neighbours(cell).len()).max()?),
        Moves::Permute(moves) => (1, moves.len()),
    };
    let origin = |site| {
        let mut codes: Vec<Code> = (0..cells).map(|code| code as Code).collect();
        codes.swap(0, site);
        B::pack(&codes)
    };
    let site_of = |board: &B| if sites > 1 { board.blank() } else { 0 };
    let (origins, most) =
        ((0..sites).map(origin).collect(), sequences.min(MAX_BYTES / size_of::<B>()));
    Pruning::new(&Account::new(meter, 0), &PackedPuzzle::new(sample), origins, site_of, moves, most)
        .ok()
}
