//! The move between two neighbouring boards, by which an estimate is updated.

use crate::puzzle::packed::Packed;
use crate::puzzle::rules::Code;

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
