//! Stores one *segment*: a piece of the bitset of a breadth-first search with one bit for each state. A
//! segment is computed, stored and sent as a unit. This file builds segments, compares them, and writes and
//! reads them as bytes.
//!
//! A segment is cut into *chunks*, short runs of 64-bit words. A chunk that is empty or full is only marked
//! as such. Only partly filled chunks have their words stored, in pages of memory borrowed from a pool.

use std::io::{self, Read, Write};
use std::ops::Range;
use std::sync::Arc;

use super::encoding::Encoding;
use super::kernel::Chunks;
use super::pool::{Page, Pool};
use super::shape::Shape;
use crate::base::report::Stop;

/// Says where a chunk's rows are. It is [`EMPTY`], [`FULL`], or a page number followed by
/// [`OFFSET_BITS`] bits that give an offset in that page.
pub(super) type ChunkSlot = u32;
const OFFSET_BITS: u32 = 11;
/// `EMPTY` and `FULL` refer to no page. Their lowest bit selects the empty or the full chunk in
/// [`Shape::uniform_rows`].
pub(super) const EMPTY: ChunkSlot = ChunkSlot::MAX - 1;
pub(super) const FULL: ChunkSlot = ChunkSlot::MAX;

pub(crate) enum Segment<'a> {
    Empty,
    Full,
    Mixed(SegmentBuffer<'a>),
}

/// The storage of a segment. It is built by appending one chunk after another.
pub(crate) struct SegmentBuffer<'a> {
    pool: Arc<Pool<'a>>,
    shape: &'a Shape,
    slots: Vec<ChunkSlot>,
    pages: Vec<Page<'a>>,
    /// The page and offset at which the next partly filled chunk will go.
    next: (usize, usize),
}

/// A view of one block of a segment.
#[derive(Clone, Copy)]
pub(crate) struct Block<'s> {
    shape: &'s Shape,
    pub(super) slots: &'s [ChunkSlot],
    pages: &'s [Page<'s>],
}

impl Chunks for Block<'_> {
    #[inline(always)]
    fn chunk(&self, chunk: usize) -> &[u64] {
        let slot = self.slots[chunk] as usize;
        match self.pages.get(slot >> OFFSET_BITS) {
            Some(page) => &page[slot % (1 << OFFSET_BITS)..],
            None => &self.shape.uniform_rows[slot % 2 * self.shape.chunk_rows..],
        }
    }
}

impl<'a> SegmentBuffer<'a> {
    /// Takes enough pages for a whole segment, or returns `None` if the pool cannot supply them.
    pub(super) fn new(pool: &Arc<Pool<'a>>, shape: &'a Shape) -> Option<Self> {
        let pages = pool.allocate(shape.pages_per_segment())?;
        let slots = Vec::with_capacity(shape.chunks_per_segment());
        Some(Self { pool: Arc::clone(pool), shape, slots, pages, next: (0, 0) })
    }

    /// Appends `count` chunks that are all [`EMPTY`] or all [`FULL`].
    #[inline(always)]
    pub(super) fn push_uniform(&mut self, slot: ChunkSlot, count: usize) {
        self.slots.extend(std::iter::repeat_n(slot, count));
    }

    /// The space in which to write the next chunk's rows. It may still contain old data.
    #[inline(always)]
    pub(super) fn next_rows(&mut self, rows: usize) -> &mut [u64] {
        &mut self.pages[self.next.0][self.next.1..][..rows]
    }

    /// Appends the partly filled chunk whose rows go in [`next_rows`](Self::next_rows).
    #[inline(always)]
    pub(super) fn push_partial(&mut self) {
        let (page, offset) = self.next;
        self.slots.push((page << OFFSET_BITS | offset) as ChunkSlot);
        let is_last = offset == (self.shape.chunks_per_page - 1) * self.shape.chunk_rows;
        self.next = if is_last { (page + 1, 0) } else { (page, offset + self.shape.chunk_rows) };
    }

    /// Turns the buffer into a segment, and releases the pages that it did not use.
    pub(super) fn finish(mut self) -> Segment<'a> {
        if self.slots.iter().all(|&slot| slot == EMPTY) {
            return Segment::Empty;
        } else if self.slots.iter().all(|&slot| slot == FULL) {
            return Segment::Full;
        }
        // Keep at least one page, so that the pool still counts this segment and its index.
        let pages = self.next.0 + usize::from(self.next.1 > 0);
        self.pool.release(&mut self.pages, pages.max(1));
        Segment::Mixed(self)
    }

    /// The number of words in use on each page.
    fn words_by_page(&self) -> impl Iterator<Item = usize> + use<> {
        let whole = self.shape.chunks_per_page * self.shape.chunk_rows;
        std::iter::repeat_n(whole, self.next.0).chain((self.next.1 > 0).then_some(self.next.1))
    }

    /// Reads what [`Segment::write_to`] wrote.
    pub fn read_from(
        mut self,
        source: &mut impl Read,
        encoding: Encoding,
    ) -> io::Result<Segment<'a>> {
        let mut count = [0; 4];
        source.read_exact(&mut count)?;
        let count = u32::from_le_bytes(count) as usize;
        if count > self.shape.chunks_per_segment() {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut kinds = vec![0; count];
        source.read_exact(&mut kinds)?;
        for kind in kinds {
            match kind {
                0 => self.push_uniform(EMPTY, 1),
                1 => self.push_uniform(FULL, 1),
                _ => self.push_partial(),
            }
        }
        for (words, page) in self.words_by_page().zip(&mut self.pages) {
            encoding.read(&mut page[..words], self.shape.full_row(), source)?;
        }
        Ok(self.finish())
    }
}

impl Drop for SegmentBuffer<'_> {
    fn drop(&mut self) {
        self.pool.release(&mut self.pages, 0);
    }
}

impl<'a> Segment<'a> {
    /// Builds the segment that covers `blocks`, in a half where exactly the bits listed in `bits`
    /// are set. That list must be sorted. `buffer` is called only if the segment is not empty.
    pub(super) fn of_bits(
        shape: &Shape,
        blocks: Range<usize>,
        bits: &[u64],
        buffer: impl FnOnce() -> Result<SegmentBuffer<'a>, Stop>,
    ) -> Result<Self, Stop> {
        let within = |range: Range<u64>| {
            &bits[bits.partition_point(|&bit| bit < range.start)
                ..bits.partition_point(|&bit| bit < range.end)]
        };
        if within(shape.first_bit(blocks.start, 0)..shape.first_bit(blocks.end, 0)).is_empty() {
            return Ok(Segment::Empty);
        }
        let mut buffer = buffer()?;
        for (block, chunk) in
            blocks.flat_map(|block| (0..shape.chunks).map(move |chunk| (block, chunk)))
        {
            let (first, rows) = (shape.first_bit(block, chunk), shape.rows_of(chunk));
            let set = within(first..first + 64 * rows as u64);
            if set.is_empty() {
                buffer.push_uniform(EMPTY, 1);
                continue;
            }
            let next_rows = buffer.next_rows(rows);
            next_rows.fill(0);
            set.iter().for_each(|bit| next_rows[((bit - first) / 64) as usize] |= 1 << (bit % 64));
            buffer.push_partial();
        }
        Ok(buffer.finish())
    }

    /// The segment's `nth` block, or `Err(EMPTY)` or `Err(FULL)` if the whole block is empty or
    /// full.
    #[inline(always)]
    pub(super) fn block(&self, nth: usize) -> Result<Block<'_>, ChunkSlot> {
        let SegmentBuffer { shape, slots, pages, .. } = match self {
            Self::Empty => return Err(EMPTY),
            Self::Full => return Err(FULL),
            Self::Mixed(buffer) => buffer,
        };
        match &slots[nth * shape.chunks..][..shape.chunks] {
            &[first, ref rest @ ..] if first >= EMPTY && rest.iter().all(|&slot| slot == first) => {
                Err(first)
            }
            slots => Ok(Block { shape, slots, pages }),
        }
    }

    /// The rows of a chunk of the `nth` block, or `Err(EMPTY)` or `Err(FULL)` if it has none
    /// stored.
    #[inline(always)]
    fn rows(&self, nth: usize, chunk: usize) -> Result<&[u64], ChunkSlot> {
        match self {
            Self::Empty => Err(EMPTY),
            Self::Full => Err(FULL),
            Self::Mixed(SegmentBuffer { shape, slots, pages, .. }) => match slots
                [nth * shape.chunks + chunk]
            {
                slot @ EMPTY.. => Err(slot),
                slot => {
                    Ok(&pages[slot as usize >> OFFSET_BITS][slot as usize % (1 << OFFSET_BITS)..])
                }
            },
        }
    }

    /// Lists the states of this segment that are also in `other` or, if `in_other` is false, those
    /// that are not. Both segments must cover `blocks`.
    ///
    /// For each chunk, `visit` is given the index of the first bit and the filtered rows. A chunk
    /// is skipped if its slots already show that no state passes.
    pub(super) fn filter_by(
        &self,
        other: &Segment,
        in_other: bool,
        (shape, blocks): (&Shape, Range<usize>),
        mut visit: impl FnMut(u64, &[u64]),
    ) {
        let (useless, flip) = if in_other { (EMPTY, 0) } else { (FULL, u64::MAX) };
        if matches!(
            (self, other, in_other),
            (Self::Empty, ..) | (_, Segment::Empty, true) | (_, Segment::Full, false)
        ) {
            return;
        }
        let uniform = |slot: ChunkSlot| &shape.uniform_rows[slot as usize % 2 * shape.chunk_rows..];
        let mut rows = Vec::with_capacity(shape.chunk_rows);
        for (nth, block) in blocks.enumerate() {
            for chunk in 0..shape.chunks {
                let (own, others) = (self.rows(nth, chunk), other.rows(nth, chunk));
                if own.err() != Some(EMPTY) && others.err() != Some(useless) {
                    let pairs = own.unwrap_or_else(uniform)[..shape.rows_of(chunk)]
                        .iter()
                        .zip(others.unwrap_or_else(uniform));
                    rows.clear();
                    rows.extend(pairs.map(|(own, other)| own & (other ^ flip)));
                    visit(shape.first_bit(block, chunk), &rows);
                }
            }
        }
    }

    /// Writes the number of chunks, then one byte for each chunk (0 for empty, 1 for full, 2 for
    /// partly filled), and then the rows of the partly filled chunks. A segment that is all empty
    /// or all full is written as a single chunk.
    pub fn write_to(&self, sink: &mut impl Write, encoding: Encoding) -> io::Result<()> {
        let kind = |&slot: &ChunkSlot| if slot >= EMPTY { (slot - EMPTY) as u8 } else { 2 };
        let kinds = match self {
            Self::Empty => vec![0],
            Self::Full => vec![1],
            Self::Mixed(buffer) => buffer.slots.iter().map(kind).collect(),
        };
        sink.write_all(&(kinds.len() as u32).to_le_bytes())?;
        sink.write_all(&kinds)?;
        let Self::Mixed(buffer) = self else { return Ok(()) };
        (buffer.words_by_page().zip(&buffer.pages)).try_for_each(|(words, page)| {
            encoding.write(&page[..words], buffer.shape.full_row(), sink)
        })
    }

    /// The number of bytes that [`write_to`](Self::write_to) writes with [`Encoding::Raw`].
    pub fn written_bytes(&self) -> usize {
        let Self::Mixed(buffer) = self else { return 5 };
        4 + buffer.slots.len() + buffer.words_by_page().sum::<usize>() * size_of::<u64>()
    }
}
