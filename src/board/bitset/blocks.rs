//! The interface between a state space and the bitset BFS, a breadth-first search with one bit for each
//! state.
//!
//! The states must lie in equal *blocks* of bits, such that a move takes all the states of one block to the
//! same other block. The search needs to know only how large the blocks are, which are one move apart, and
//! how a move reorders their bits. Puzzles implement [`Blocks`] in `layout.rs`, and so does the code that
//! builds the tables of the pattern database heuristic.

use super::kernel::Chunks;

/// Where a state's bit is: which of the two halves holds it, and its index in that half.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BitAddress {
    pub half: usize,
    pub bit: u64,
}

/// The number and size of a space's blocks.
#[derive(Clone, Copy)]
pub(crate) struct Geometry {
    /// The number of blocks in each half.
    pub blocks: [usize; 2],
    /// For each half, how many consecutive blocks have mostly the same few sources, and so are best
    /// computed together.
    pub batch_blocks: [usize; 2],
    /// The number of rows in a block. A row is one 64-bit word.
    pub rows: usize,
    /// The number of rows in a chunk, which is the unit that is skipped, stored or computed.
    pub chunk_rows: usize,
    /// How many of a row's 64 bits stand for states.
    pub bits: usize,
    /// Whether each half has a bit for every state. If so, the states reached so far are copied
    /// into the next half at every level.
    pub is_cumulative: bool,
}

/// A state space that is cut into blocks of equal size, in two halves. Each move maps a whole block
/// of one half onto a block of the other.
pub(crate) trait Blocks: Sync {
    /// Describes how a move reorders the states of a block.
    type Map<'a>: Copy
    where
        Self: 'a;

    fn geometry(&self) -> Geometry;

    /// The number of moves from each state of `block`. All its states have the same number.
    fn moves(&self, half: usize, block: usize) -> usize;

    /// Calls `visit` with each block of the other half from which a move leads to `block`, and with
    /// that move's map. The map is `None` if every state keeps its row and its bit.
    fn sources<'a>(
        &'a self,
        half: usize,
        block: usize,
        visit: impl FnMut(usize, Option<Self::Map<'a>>),
    );

    /// The chunks of the source block from which `map` takes the rows of `chunk`. `None` means that
    /// they all come from the chunk with the same number.
    fn source_chunks<'a>(map: Self::Map<'a>, chunk: usize) -> Option<&'a [u32]>
    where
        Self: 'a;

    /// Reorders each block of `sources` by its map, and ORs chunk number `chunk` of the result into
    /// the rows of `target`.
    fn pull<'a: 's, 's, C: Chunks + 's>(
        &'a self,
        target: &mut [u64],
        chunk: usize,
        sources: impl Iterator<Item = &'s (C, Self::Map<'a>)>,
    );
}
