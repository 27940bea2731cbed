//! What the sweep needs to know of a space: its blocks, and which of them pull from which.

use super::kernel::Chunks;

/// A state's bit: its half, and its index there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BitAddress {
    pub half: usize,
    pub bit: u64,
}

/// The sizes of a space's blocks.
#[derive(Clone, Copy)]
pub(crate) struct Geometry {
    /// In each half.
    pub blocks: [usize; 2],
    /// In each half, runs of this many blocks pull mostly from the same few.
    pub batch_blocks: [usize; 2],
    /// Words in a block.
    pub rows: usize,
    /// Rows that are skipped, stored or worked on together.
    pub chunk_rows: usize,
    /// States in a word.
    pub bits: usize,
    /// Whether both halves have room for every state, so that each level is copied across.
    pub is_cumulative: bool,
}

/// A space whose states lie in equal blocks, in two halves. Each move maps a whole block of one
/// half onto a block of the other.
pub(crate) trait Blocks: Sync {
    /// How the words of one block lead to those of another.
    type Map<'a>: Copy
    where
        Self: 'a;

    fn geometry(&self) -> Geometry;

    /// The moves of each state in a block.
    fn moves(&self, half: usize, block: usize) -> usize;

    /// Calls `visit` with each block of the other half from which a move leads to this one.
    /// There is no map where each word leads to the same word.
    fn sources<'a>(
        &'a self,
        half: usize,
        block: usize,
        visit: impl FnMut(usize, Option<Self::Map<'a>>),
    );

    /// The chunks from which `map` takes the rows of `chunk`, unless that is the same chunk alone.
    fn source_chunks<'a>(map: Self::Map<'a>, chunk: usize) -> Option<&'a [u32]>
    where
        Self: 'a;

    /// ORs into `target`, the rows of a chunk, their images in each of the blocks `sources`.
    fn pull<'a: 's, 's, C: Chunks + 's>(
        &'a self,
        target: &mut [u64],
        chunk: usize,
        sources: impl Iterator<Item = &'s (C, Self::Map<'a>)>,
    );
}
