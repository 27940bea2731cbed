//! Heuristics for one blank on a graph. All are consistent, and updated by the move.

mod conflict;
mod distance;
pub(crate) mod pdb;

pub(crate) use conflict::Conflict;
pub(crate) use distance::Distance;

use crate::named::named_enum;
use crate::puzzle::packed::Packed;
use crate::puzzle::rules::Code;

named_enum! {
    /// A built-in heuristic for boards, from weakest to strongest.
    pub enum BoardHeuristic as "heuristic" {
        /// Each tile's distance from its goal cell, on any graph: Manhattan distance on a grid.
        Distance = "distance",
        /// `distance` plus linear conflicts, on grids.
        Conflict = "conflict",
        /// Additive pattern databases that build in under a second, on grids of up to 25 cells.
        Pdb = "pdb",
        /// Larger pattern databases: 7 and 8 tiles on the 15-puzzle.
        PdbLarge = "pdb-large",
    }
}

/// The move between two neighbouring boards.
#[derive(Clone, Copy)]
struct Step {
    tile: Code,
    from: usize,
    to: usize,
}

impl Step {
    #[inline(always)]
    fn between<B: Packed>(before: &B, after: &B) -> Self {
        let from = after.blank();
        Self { tile: before.get(from), from, to: before.blank() }
    }
}
