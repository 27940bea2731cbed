//! Computes the sizes of the pieces into which a breadth-first search with one bit for each state cuts its
//! bitsets, and the memory that each piece needs.
//!
//! A bitset (called a *half*) consists of *segments*, which are stored and sent as units. A segment consists
//! of *blocks*, each of which a move maps onto one other block. A block consists of *chunks*, which are
//! stored only if partly filled, and a chunk of *rows*, which are 64-bit words.

use std::ops::Range;

use super::blocks::Geometry;

/// The largest size of a page. It holds 17 chunks of 120 rows, or 3 chunks of 672 rows as in the
/// largest pattern database, and is a whole number of cache lines.
const PAGE_WORDS: usize = 2040;
/// Small blocks are grouped into segments of about this many words. The smaller the space, the
/// smaller its segments.
const SEGMENT_WORDS: Range<usize> = 1024..32768;
/// The upper limit in a cluster. It is lower because a peer that needs one block is sent that
/// block's whole segment.
const SHARED_SEGMENT_WORDS: usize = 8192;
/// Within those limits, a half is cut into about this many segments.
const SEGMENTS_WANTED: usize = 128;

/// How the halves of one space are cut up. This depends only on the geometry and the number of
/// processes, because a resumed run and every peer must arrive at the same shape.
#[derive(Clone)]
pub(crate) struct Shape {
    pub geometry: Geometry,
    pub chunk_rows: usize,
    /// The number of chunks in a block.
    pub chunks: usize,
    /// A segment has `1 << block_bits` blocks.
    pub block_bits: u32,
    pub chunks_per_page: usize,
    /// The rows of an empty chunk, followed by the rows of a full chunk.
    pub(super) uniform_rows: Vec<u64>,
}

impl Shape {
    pub fn new(geometry: Geometry, processes: usize) -> Self {
        let Geometry { blocks, rows, bits, .. } = geometry;
        let chunk_rows = geometry.chunk_rows.min(rows);
        let chunks = rows.div_ceil(chunk_rows);
        let most = if processes > 1 { SHARED_SEGMENT_WORDS } else { SEGMENT_WORDS.end };
        let words =
            (blocks[0].max(blocks[1]) * rows / SEGMENTS_WANTED).clamp(SEGMENT_WORDS.start, most);
        let block_bits = (words / rows).max(1).ilog2();
        // Spread a segment's chunks evenly over its pages, so that the last page is not mostly
        // wasted.
        let pages = (chunks << block_bits).div_ceil(PAGE_WORDS / chunk_rows);
        let chunks_per_page = (chunks << block_bits).div_ceil(pages);
        let uniform_rows = [0, u64::MAX >> (64 - bits)].map(|row| vec![row; chunk_rows]).concat();
        Self { geometry, chunk_rows, chunks, block_bits, chunks_per_page, uniform_rows }
    }

    pub fn segments(&self, half: usize) -> usize {
        self.geometry.blocks[half].div_ceil(1 << self.block_bits)
    }

    /// How many consecutive segments of `half` are best computed together, while the sources that
    /// they share are in the cache.
    pub fn batch_segments(&self, half: usize) -> usize {
        if self.block_bits == 0 {
            self.geometry.batch_blocks[half].clamp(1, 16)
        } else {
            (self.segments(half) / 24).clamp(1, 8)
        }
    }

    /// How many targets in advance a process asks its peers for sources. A smaller number would
    /// mean more messages, and each message wakes several threads.
    pub fn lookahead(&self) -> usize {
        ((24 << 20) / self.segment_bytes() as usize).clamp(16, 768)
    }

    pub fn blocks_of(&self, half: usize, segment: usize) -> Range<usize> {
        segment << self.block_bits..self.geometry.blocks[half].min((segment + 1) << self.block_bits)
    }

    /// The number of rows in `chunk`. The last chunk of a block may be shorter than the others.
    #[inline(always)]
    pub fn rows_of(&self, chunk: usize) -> usize {
        self.chunk_rows.min(self.geometry.rows - chunk * self.chunk_rows)
    }

    /// The index, within its half, of the first bit of a chunk.
    pub fn first_bit(&self, block: usize, chunk: usize) -> u64 {
        (block * self.geometry.rows + chunk * self.chunk_rows) as u64 * 64
    }

    pub(super) fn full_row(&self) -> u64 {
        self.uniform_rows[self.chunk_rows]
    }

    pub fn page_words(&self) -> usize {
        (self.chunks_per_page * self.chunk_rows).next_multiple_of(8)
    }

    pub fn chunks_per_segment(&self) -> usize {
        self.chunks << self.block_bits
    }

    pub fn pages_per_segment(&self) -> usize {
        self.chunks_per_segment().div_ceil(self.chunks_per_page)
    }

    /// The bytes of pages that a segment needs at most, which is when every chunk is partly filled.
    pub fn segment_bytes(&self) -> u64 {
        (self.pages_per_segment() * self.page_words() * size_of::<u64>()) as u64
    }

    /// The bytes of a segment's index: a slot for each chunk and a reference to each page.
    pub fn index_bytes(&self) -> u64 {
        (self.chunks_per_segment() * size_of::<u32>()
            + self.pages_per_segment() * size_of::<&[u64]>()) as u64
    }
}
