//! What the sweep needs to know of a space: its blocks, and which of them pull from which.

use super::kernel::RowMap;

/// A state's bit: its half, and its index there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub half: usize,
    pub bit: u64,
}

/// The sizes of a space's blocks.
#[derive(Clone, Copy)]
pub(crate) struct Geometry {
    /// In each half.
    pub blocks: [usize; 2],
    /// Words in a block.
    pub rows: usize,
    /// States in a word.
    pub bits: usize,
    /// Whether both halves have room for every state, so that each level is copied across.
    pub carries: bool,
}

/// A space whose states lie in equal blocks, in two halves. Each move maps a whole block of one
/// half onto a block of the other.
pub(crate) trait Blocks: Sync {
    /// How the words of one block lead to those of another.
    type Map<'a>: Copy
    where
        Self: 'a;

    /// Rows that are skipped or worked on together.
    const CHUNK_ROWS: usize;

    fn geometry(&self) -> Geometry;

    /// The moves of each state in a block.
    fn moves(&self, half: usize, block: usize) -> usize;

    /// Calls `visit` with each block of the other half from which a move leads to this one.
    fn sources<'a>(&'a self, half: usize, block: usize, visit: impl FnMut(usize, Self::Map<'a>));

    /// The reordering by which `map` takes rows from one chunk to another, if it does.
    fn across_chunks<'a>(map: Self::Map<'a>) -> Option<&'a RowMap>
    where
        Self: 'a;

    /// ORs into `target`, the rows of a block from `first_row` on, their images in `source`.
    fn pull<'a>(&'a self, target: &mut [u64], first_row: usize, source: &[u64], map: Self::Map<'a>);
}
