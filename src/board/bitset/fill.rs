//! Computes pieces of the next level's bitset, in a breadth-first search with one bit for each state. Each
//! *target* block of bits is the OR of its *sources*, the blocks one move away, with their bits reordered as
//! the move requires. The states in the result, and the moves from them, are also counted.
//!
//! A *segment* is a run of blocks, and a *chunk* is a part of a block. Empty and full chunks need no work on
//! their bits: an empty source adds nothing, and a full source makes its target full. The other chunks go to
//! the loops in `kernel.rs`.

use std::ops::{Add, Range, Sub};

use multiversion::multiversion;
use multiversion::target::target_cfg_f;
use serde::{Deserialize, Serialize};

use super::blocks::Blocks;
use super::kernel::{self, CHUNK_ROWS};
use super::segment::{Block, ChunkSlot, EMPTY, FULL, Segment, SegmentBuffer};
use super::shape::Shape;

/// The size of a set of states: the number of states, and the total number of moves from them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SetSize {
    pub states: u64,
    pub moves: u64,
}

impl Add for SetSize {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { states: self.states + other.states, moves: self.moves + other.moves }
    }
}

impl Sub for SetSize {
    type Output = Self;

    /// Saturates at zero, because a half can be smaller than an earlier one: if the start has no
    /// moves, then later halves do not contain it.
    fn sub(self, other: Self) -> Self {
        Self {
            states: self.states.saturating_sub(other.states),
            moves: self.moves.saturating_sub(other.moves),
        }
    }
}

/// The length of a *strip*, in chunks. Blocks that share sources take turns to compute one strip
/// each, so that the strips they read are still in the cache. (This is loop tiling.)
const STRIP_CHUNKS: usize = 48;

/// A segment that is being computed.
pub(super) struct TargetSegment<'a, 'pages> {
    pub blocks: Range<usize>,
    /// The same segment in the older half, or an empty segment if that is not kept. A block that
    /// was full then is still full, and needs no work.
    pub older: &'a Segment<'pages>,
    pub buffer: SegmentBuffer<'pages>,
    pub size: SetSize,
}

/// All the source segments that a batch of targets in `half` pulls from.
pub(super) struct SourceSegments<'a, 'pages, L> {
    pub space: &'a L,
    pub shape: &'a Shape,
    pub half: usize,
    pub held: &'a [&'a Segment<'pages>],
    /// Maps a source segment's number to its index in `held`.
    pub source_index: &'a [u32],
}

/// The partly filled blocks that one target block pulls from.
struct SourceBlocks<'a, Map> {
    /// The sources whose states keep their rows and bits.
    unchanged: Vec<Block<'a>>,
    reordered: Vec<(Block<'a>, Map)>,
    /// The indices in `reordered` of the sources that may add states to the current chunk.
    contributing: Vec<usize>,
}

/// Uses AVX2 if the processor turns out to have it.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn fill_vectorised<L: Blocks>(sources: &SourceSegments<L>, targets: &mut [TargetSegment]) {
    if const { target_cfg_f!(target_feature = "avx2") } {
        sources.fill_strips(targets)
    } else {
        sources.fill_portably(targets)
    }
}

impl<'a, L: Blocks> SourceSegments<'a, '_, L> {
    pub fn fill(&self, targets: &mut [TargetSegment], simd: bool) {
        if simd { fill_vectorised(self, targets) } else { self.fill_portably(targets) }
    }

    #[inline(never)]
    fn fill_portably(&self, targets: &mut [TargetSegment]) {
        self.fill_strips(targets);
    }

    #[inline(always)]
    fn fill_strips(&self, targets: &mut [TargetSegment]) {
        let chunks = self.shape.chunks;
        // A segment's chunks must be added in order, so targets can take turns only if each is a
        // single block. Otherwise one strip covers the whole block.
        let all_uniform = || self.held.iter().all(|segment| !matches!(segment, Segment::Mixed(_)));
        let strip = if self.shape.block_bits > 0 || all_uniform() { chunks } else { STRIP_CHUNKS };
        let mut source_blocks =
            SourceBlocks { unchanged: Vec::new(), reordered: Vec::new(), contributing: Vec::new() };
        for first in (0..chunks).step_by(strip) {
            for target in &mut *targets {
                self.fill_strip(target, first..chunks.min(first + strip), &mut source_blocks);
            }
        }
    }

    /// Computes the range `chunks` of each block of `target`. `source_blocks` is scratch space.
    #[inline(always)]
    fn fill_strip(
        &self,
        target: &mut TargetSegment,
        chunks: Range<usize>,
        source_blocks: &mut SourceBlocks<'a, L::Map<'a>>,
    ) {
        let (TargetSegment { blocks, older, buffer, size }, shape) = (target, self.shape);
        for (nth, block) in blocks.clone().enumerate() {
            let mut states = 0;
            if older.block(nth).err() == Some(FULL) || self.find_sources(block, source_blocks) {
                buffer.push_uniform(FULL, chunks.len());
                let rows = shape.geometry.rows.min(chunks.end * shape.chunk_rows)
                    - chunks.start * shape.chunk_rows;
                states = (rows * shape.geometry.bits) as u64;
            } else if source_blocks.unchanged.is_empty() && source_blocks.reordered.is_empty() {
                buffer.push_uniform(EMPTY, chunks.len());
                continue;
            } else {
                for chunk in chunks.clone() {
                    states += match shape.rows_of(chunk) {
                        // Passing the length as a constant lets the compiler unroll the loops.
                        CHUNK_ROWS => self.fill_chunk(chunk, CHUNK_ROWS, source_blocks, buffer),
                        rows => self.fill_chunk(chunk, rows, source_blocks, buffer),
                    };
                }
            }
            *size = *size
                + SetSize { states, moves: states * self.space.moves(self.half, block) as u64 };
        }
    }

    /// Puts the partly filled sources of `block` in `source_blocks`. Returns whether any source is
    /// full, in which case `block` is full too.
    #[inline(always)]
    fn find_sources(&self, block: usize, source_blocks: &mut SourceBlocks<'a, L::Map<'a>>) -> bool {
        source_blocks.unchanged.clear();
        source_blocks.reordered.clear();
        let mut is_full =
            self.shape.geometry.is_cumulative && self.add_source(block, None, source_blocks);
        self.space.sources(
            self.half,
            block,
            #[inline(always)]
            |source, map| is_full |= self.add_source(source, map, source_blocks),
        );
        is_full
    }

    /// Adds block `source` to `source_blocks` if it is partly filled. Returns whether it is full.
    #[inline(always)]
    fn add_source(
        &self,
        source: usize,
        map: Option<L::Map<'a>>,
        source_blocks: &mut SourceBlocks<'a, L::Map<'a>>,
    ) -> bool {
        let bits = self.shape.block_bits;
        match (
            self.held[self.source_index[source >> bits] as usize].block(source % (1 << bits)),
            map,
        ) {
            (Ok(block), Some(map)) => source_blocks.reordered.push((block, map)),
            (Ok(block), None) => source_blocks.unchanged.push(block),
            (Err(slot), _) => return slot == FULL,
        }
        false
    }

    /// Computes one chunk, appends it to `buffer`, and returns the number of states in it.
    #[inline(always)]
    fn fill_chunk(
        &self,
        chunk: usize,
        rows: usize,
        SourceBlocks { unchanged, reordered, contributing }: &mut SourceBlocks<'a, L::Map<'a>>,
        buffer: &mut SegmentBuffer,
    ) -> u64 {
        let full = (rows * self.shape.geometry.bits) as u64;
        let (mut is_full, mut is_empty) = (false, true);
        for block in unchanged.iter() {
            is_full |= block.slots[chunk] == FULL;
            is_empty &= block.slots[chunk] == EMPTY;
        }
        contributing.clear();
        for (nth, (block, map)) in reordered.iter().enumerate() {
            if is_full {
                break;
            }
            match L::source_chunks(*map, chunk)
                .map_or(block.slots[chunk], |source_chunks| common_slot(block, source_chunks))
            {
                EMPTY => {}
                FULL => is_full = true,
                _ => contributing.push(nth),
            }
        }
        if is_full || is_empty && contributing.is_empty() {
            buffer.push_uniform(if is_full { FULL } else { EMPTY }, 1);
            return if is_full { full } else { 0 };
        }
        let next_rows = buffer.next_rows(rows);
        kernel::unite(next_rows, chunk, unchanged);
        self.space.pull(next_rows, chunk, contributing.iter().map(|&nth| &reordered[nth]));
        let states = kernel::count(next_rows);
        match states {
            0 => buffer.push_uniform(EMPTY, 1),
            _ if states == full => buffer.push_uniform(FULL, 1),
            _ => buffer.push_partial(),
        }
        states
    }
}

/// Returns [`EMPTY`] if all of `chunks` are empty, [`FULL`] if all are full, and otherwise 0.
#[inline(always)]
fn common_slot(block: &Block, chunks: &[u32]) -> ChunkSlot {
    let first = block.slots[chunks[0] as usize];
    let is_common =
        first >= EMPTY && chunks[1..].iter().all(|&chunk| block.slots[chunk as usize] == first);
    if is_common { first } else { 0 }
}
