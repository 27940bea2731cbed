//! A ball as a bitset, grown a level at a time.
//!
//! Each block pulls from the blocks one move away, so threads share no writes, and the rise in the
//! number of set bits is the size of the level. A chunk of rows is skipped if it is full, or if
//! none of the chunks it pulls from gained anything in the last level.

use memmap2::MmapMut;
use multiversion::multiversion;
use rayon::prelude::*;

use super::kernel::{self, BitMap, CHUNK_ROWS, RowMap};
use super::{Layout, Reorder, Spot};
use crate::engine::Account;
use crate::report::Stop;

/// Less work than this is not worth handing to another thread.
const TASK_WORDS: usize = 1 << 13;

/// What is known about a block or a chunk without reading it.
#[derive(Clone, Copy, Default)]
struct Flags<Count> {
    states: Count,
    /// Whether the last level pulled into this half added to it.
    grew: bool,
}

/// The memory for the flags of a block of this many chunks.
pub(super) fn flag_bytes(chunks: f64) -> f64 {
    size_of::<Flags<u64>>() as f64 + chunks * size_of::<Flags<u16>>() as f64
}

struct Half {
    pages: MmapMut,
    blocks: Vec<Flags<u64>>,
    chunks: Vec<Flags<u16>>,
}

impl Half {
    fn words(&self) -> &[u64] {
        bytemuck::cast_slice(&self.pages)
    }
}

/// Called with a level's new states, a chunk at a time: the index of its first bit, and its rows.
type OnNew<'a> = &'a (dyn Fn(u64, &[u64]) + Sync);

pub(crate) struct BitBall<'a> {
    layout: &'a Layout<'a>,
    account: Account<'a>,
    halves: [Half; 2],
    /// The half that holds the frontier.
    newest: usize,
    depth: usize,
    frontier: Frontier,
}

#[derive(Clone, Copy, Default)]
struct Frontier {
    states: u64,
    moves: u64,
}

impl<'a> BitBall<'a> {
    /// The ball of radius 0 around `centres`, which are distinct and all in one half.
    pub fn new(
        layout: &'a Layout<'a>,
        centres: impl IntoIterator<Item = Spot>,
    ) -> Result<Self, Stop> {
        let account = layout.account.meter.account(0);
        let (rows, chunks) = (layout.orders.rows(), layout.orders.rows().div_ceil(CHUNK_ROWS));
        let half = |half: usize| -> Result<Half, Stop> {
            let blocks = layout.orders.masks() * layout.plan.sites[half].len();
            Ok(Half {
                pages: account.zeroed_pages((blocks * rows).max(1))?,
                blocks: account.filled(Flags::default(), blocks)?,
                chunks: account.filled(Flags::default(), blocks * chunks)?,
            })
        };
        let halves = [half(0)?, half(1)?];
        let mut ball =
            Self { layout, account, halves, newest: 0, depth: 0, frontier: Frontier::default() };
        for Spot { half, bit } in centres {
            let word = (bit / 64) as usize;
            let (block, chunk) = (word / rows, word / rows * chunks + word % rows / CHUNK_ROWS);
            let Half { pages, blocks, chunks } = &mut ball.halves[half];
            bytemuck::cast_slice_mut::<u8, u64>(pages)[word] |= 1 << (bit % 64);
            blocks[block] = Flags { states: blocks[block].states + 1, grew: true };
            chunks[chunk] = Flags { states: chunks[chunk].states + 1, grew: true };
            ball.newest = half;
            ball.frontier.states += 1;
            ball.frontier.moves += layout.mask_and_site(half, block).1.moves.len() as u64;
        }
        ball.account.hold(ball.frontier.states)?;
        Ok(ball)
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// States in the frontier.
    pub fn width(&self) -> u64 {
        self.frontier.states
    }

    /// The half that the next level goes to.
    pub fn next_half(&self) -> usize {
        1 - self.newest
    }

    /// This ball's rows for the chunk at `first_bit` of `half`, unless they are all empty.
    pub fn chunk(&self, half: usize, first_bit: u64) -> Option<&[u64]> {
        let half = &self.halves[if self.layout.plan.carries { self.newest } else { half }];
        let (word, rows) = ((first_bit / 64) as usize, self.layout.orders.rows());
        let chunk = word / rows * rows.div_ceil(CHUNK_ROWS) + word % rows / CHUNK_ROWS;
        (half.chunks[chunk].states > 0).then(|| &half.words()[word..])
    }

    /// Adds the next level, which is empty if the space is exhausted.
    pub fn grow(&mut self, on_new: OnNew) -> Result<(), Stop> {
        let (layout, half, meter) = (self.layout, self.next_half(), self.account.meter);
        let [even, odd] = &mut self.halves;
        let (target, source) = if half == 0 { (even, &*odd) } else { (odd, &*even) };
        let level = Level { layout, half, source, source_words: source.words(), on_new };
        let rows = layout.orders.rows();
        let words: &mut [u64] = bytemuck::cast_slice_mut(&mut target.pages);
        let blocks = (
            words.par_chunks_mut(rows),
            target.chunks.par_chunks_mut(rows.div_ceil(CHUNK_ROWS)),
            &mut target.blocks,
        );
        let frontier = blocks
            .into_par_iter()
            .enumerate()
            .with_min_len(TASK_WORDS.div_ceil(rows))
            .map_init(Vec::new, |sources, (index, (words, chunks, flags))| {
                if index % TASK_WORDS.div_ceil(rows) == 0 {
                    meter.check()?;
                }
                let block = Block { index, words, chunks, flags };
                Ok(if layout.simd {
                    update_vectorised(&level, block, sources)
                } else {
                    level.update(block, sources)
                })
            })
            .try_reduce(Frontier::default, |a, b| {
                Ok(Frontier { states: a.states + b.states, moves: a.moves + b.moves })
            })?;
        meter.count(self.frontier.states, self.frontier.moves);
        (self.newest, self.depth, self.frontier) = (half, self.depth + 1, frontier);
        self.account.hold(frontier.states)
    }
}

/// What every block needs to work out its part of a level.
struct Level<'a> {
    layout: &'a Layout<'a>,
    half: usize,
    source: &'a Half,
    source_words: &'a [u64],
    on_new: OnNew<'a>,
}

/// The block being written.
struct Block<'a> {
    index: usize,
    words: &'a mut [u64],
    chunks: &'a mut [Flags<u16>],
    flags: &'a mut Flags<u64>,
}

/// A block to pull from.
struct Source<'a> {
    words: &'a [u64],
    chunks: &'a [Flags<u16>],
    reorder: Reorder<&'a RowMap, &'a BitMap>,
}

impl Source<'_> {
    /// Whether the rows that lead to `chunk` gained anything in the last level.
    #[inline(always)]
    fn has_news_for(&self, chunk: usize) -> bool {
        match self.reorder {
            Reorder::Rows(map) => {
                map.feeders(chunk).iter().any(|&feeder| self.chunks[feeder as usize].grew)
            }
            _ => self.chunks[chunk].grew,
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt", "x86_64+sse4.2+popcnt"))]
fn update_vectorised<'a>(
    level: &Level<'a>,
    block: Block,
    sources: &mut Vec<Source<'a>>,
) -> Frontier {
    level.update(block, sources)
}

impl<'a> Level<'a> {
    /// Adds this level's states to `block`. `sources` is scratch space.
    #[inline(always)]
    fn update(&self, block: Block, sources: &mut Vec<Source<'a>>) -> Frontier {
        let Block { index, words, chunks, flags } = block;
        let (layout, rows, bits) = (self.layout, words.len(), self.layout.orders.bits());
        let (mask, site) = layout.mask_and_site(self.half, index);
        sources.clear();
        if flags.states < (rows * bits) as u64 {
            if layout.plan.carries
                && let Some(twin) = self.source(index, Reorder::Nothing)
            {
                flags.states += carry(words, chunks, &twin);
            }
            for &(site, shift) in &site.moves {
                let (mask, reorder) = layout.shifts.image(shift, mask);
                sources.extend(self.source(layout.block(1 - self.half, mask, site), reorder));
            }
        }
        if sources.is_empty() && !flags.grew {
            return Frontier::default();
        }

        let (mut buffer, mut new_in_block) = (Buffer([0; CHUNK_ROWS]), 0);
        for (chunk, (reached, chunk_flags)) in words.chunks_mut(CHUNK_ROWS).zip(chunks).enumerate()
        {
            chunk_flags.grew = false;
            if usize::from(chunk_flags.states) == reached.len() * bits {
                continue;
            }
            let (first_row, pulled) = (chunk * CHUNK_ROWS, &mut buffer.0[..reached.len()]);
            let mut has_pulled = false;
            for source in sources.iter() {
                if source.has_news_for(chunk) {
                    kernel::pull(pulled, first_row, source.words, source.reorder);
                    has_pulled = true;
                }
            }
            let new = if has_pulled { kernel::merge(reached, pulled) } else { 0 };
            if new > 0 {
                *chunk_flags = Flags { states: chunk_flags.states + new as u16, grew: true };
                new_in_block += new;
                (self.on_new)((index * rows + first_row) as u64 * 64, pulled);
                pulled.fill(0);
            }
        }
        *flags = Flags { states: flags.states + new_in_block, grew: new_in_block > 0 };
        Frontier { states: new_in_block, moves: new_in_block * site.moves.len() as u64 }
    }

    /// A block of the other half, if it gained anything in the last level.
    #[inline(always)]
    fn source(&self, block: usize, reorder: Reorder<&'a RowMap, &'a BitMap>) -> Option<Source<'a>> {
        let rows = self.layout.orders.rows();
        let chunks = rows.div_ceil(CHUNK_ROWS);
        self.source.blocks[block].grew.then(|| Source {
            words: &self.source_words[block * rows..][..rows],
            chunks: &self.source.chunks[block * chunks..][..chunks],
            reorder,
        })
    }
}

/// The rows pulled for one chunk, aligned so that no vector straddles two cache lines.
#[repr(align(64))]
struct Buffer([u64; CHUNK_ROWS]);

/// Copies the last level across from the same block of the other half, and counts it.
#[inline(always)]
fn carry(words: &mut [u64], chunks: &mut [Flags<u16>], twin: &Source) -> u64 {
    let mut carried = 0;
    for (chunk, (reached, flags)) in words.chunks_mut(CHUNK_ROWS).zip(chunks).enumerate() {
        if twin.has_news_for(chunk) {
            kernel::or(reached, &twin.words[chunk * CHUNK_ROWS..]);
            let states = twin.chunks[chunk].states;
            carried += u64::from(states - std::mem::replace(&mut flags.states, states));
        }
    }
    carried
}
