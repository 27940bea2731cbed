//! How a half is cut up: into segments, blocks, chunks and rows.

use std::ops::Range;

use super::blocks::Geometry;

/// A page holds 17 chunks of 120 rows or 3 of 672, and is a whole number of cache lines.
const PAGE_WORDS: usize = 2040;
/// Small blocks are stored and sent in segments of about this many words, and of fewer in a small space.
const SEGMENT_WORDS: Range<usize> = 1024..32768;
/// A peer is sent a whole segment for any one of its blocks, so a cluster keeps them smaller.
const SHARED_SEGMENT_WORDS: usize = 8192;
const SEGMENTS_WANTED: usize = 128;

/// It follows from the geometry and the number of processes alone, since checkpoints and peers rely on it.
#[derive(Clone)]
pub(crate) struct Shape {
    pub geometry: Geometry,
    pub chunk_rows: usize,
    /// In a block.
    pub chunks: usize,
    /// A segment has 2 to this power blocks.
    pub block_bits: u32,
    pub chunks_per_page: usize,
    /// The rows of an empty chunk, and then those of a full one.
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
        // Pages divide a segment evenly, so that its last is not mostly waste.
        let pages = (chunks << block_bits).div_ceil(PAGE_WORDS / chunk_rows);
        let chunks_per_page = (chunks << block_bits).div_ceil(pages);
        let uniform_rows = [0, u64::MAX >> (64 - bits)].map(|row| vec![row; chunk_rows]).concat();
        Self { geometry, chunk_rows, chunks, block_bits, chunks_per_page, uniform_rows }
    }

    pub fn segments(&self, half: usize) -> usize {
        self.geometry.blocks[half].div_ceil(1 << self.block_bits)
    }

    /// How many segments of `half` are best worked out together, while their sources are in the cache.
    pub fn batch_segments(&self, half: usize) -> usize {
        if self.block_bits == 0 {
            self.geometry.batch_blocks[half].clamp(1, 16)
        } else {
            (self.segments(half) / 24).clamp(1, 8)
        }
    }

    /// The targets that a process asks its peers to supply before it gets to them. With fewer, its
    /// letters are more, and each wakes several threads.
    pub fn lookahead(&self) -> usize {
        ((24 << 20) / self.segment_bytes() as usize).clamp(16, 768)
    }

    pub fn blocks_of(&self, half: usize, segment: usize) -> Range<usize> {
        segment << self.block_bits..self.geometry.blocks[half].min((segment + 1) << self.block_bits)
    }

    /// The last chunk of a block may be short.
    #[inline(always)]
    pub fn rows_of(&self, chunk: usize) -> usize {
        self.chunk_rows.min(self.geometry.rows - chunk * self.chunk_rows)
    }

    /// The index in its half of a chunk's first bit.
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

    /// The pages of a segment whose chunks are all partly filled.
    pub fn segment_bytes(&self) -> u64 {
        (self.pages_per_segment() * self.page_words() * size_of::<u64>()) as u64
    }

    /// What a segment takes beside its pages.
    pub fn index_bytes(&self) -> u64 {
        (self.chunks_per_segment() * size_of::<u32>()
            + self.pages_per_segment() * size_of::<&[u64]>()) as u64
    }
}
