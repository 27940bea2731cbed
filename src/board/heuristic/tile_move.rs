//! Works out which tile moved between two neighbouring boards, so that a heuristic can update its
//! estimate instead of computing it again.

use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::rules::Code;

#[derive(Clone, Copy)]
pub(super) struct TileMove {
    pub tile: Code,
    pub from: usize,
    pub to: usize,
}

impl TileMove {
    #[inline(always)]
    pub fn between<B: Packed>(before: &B, after: &B) -> Self {
        let from = after.blank();
        Self { tile: before.get(from), from, to: before.blank() }
    }
}
