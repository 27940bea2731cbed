//! A ball as a bitset, grown a level at a time.
//!
//! Each block pulls from the blocks one move away, so threads share no writes, and the rise in the
//! number of set bits is the size of the level. A chunk of rows is skipped if it is full, or if
//! none of the chunks it pulls from gained anything in the last level.

use multiversion::multiversion;
use rayon::prelude::*;

use super::blocks::{Blocks, Geometry, Spot};
use super::kernel;
use crate::base::report::Stop;
use crate::engine::{Account, Meter};
use crate::platform::pages::Pages;

/// The longest chunk: all the orders of a pattern of eight tiles.
const MAX_CHUNK_ROWS: usize = 672;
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
    words: Pages,
    blocks: Vec<Flags<u64>>,
    chunks: Vec<Flags<u16>>,
}

/// Called with a level's new states, a chunk at a time: the index of its first bit, and its rows.
type OnNew<'a> = &'a (dyn Fn(u64, &[u64]) + Sync);

pub(crate) struct BitBall<'a, L> {
    space: &'a L,
    geometry: Geometry,
    /// Whether the vector instructions may be used.
    simd: bool,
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

impl<'a, L: Blocks> BitBall<'a, L> {
    /// The ball of radius 0 around `centres`, which are distinct and all in one half.
    pub fn new(
        meter: &'a Meter<'a>,
        space: &'a L,
        simd: bool,
        centres: impl IntoIterator<Item = Spot>,
    ) -> Result<Self, Stop> {
        let (account, geometry) = (Account::new(meter, 0), space.geometry());
        let (rows, chunks) = (geometry.rows, geometry.rows.div_ceil(L::CHUNK_ROWS));
        let half = |blocks: usize| -> Result<Half, Stop> {
            Ok(Half {
                words: account.zeroed_pages((blocks * rows).max(1))?,
                blocks: account.filled(Flags::default(), blocks)?,
                chunks: account.filled(Flags::default(), blocks * chunks)?,
            })
        };
        let mut halves = [half(geometry.blocks[0])?, half(geometry.blocks[1])?];
        let (mut newest, mut frontier) = (0, Frontier::default());
        for Spot { half, bit } in centres {
            let word = (bit / 64) as usize;
            let (block, chunk) = (word / rows, word / rows * chunks + word % rows / L::CHUNK_ROWS);
            let Half { words, blocks, chunks } = &mut halves[half];
            words[word] |= 1 << (bit % 64);
            blocks[block] = Flags { states: blocks[block].states + 1, grew: true };
            chunks[chunk] = Flags { states: chunks[chunk].states + 1, grew: true };
            newest = half;
            frontier.states += 1;
            frontier.moves += space.moves(half, block) as u64;
        }
        account.hold(frontier.states)?;
        Ok(Self { space, geometry, simd, account, halves, newest, depth: 0, frontier })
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
        let half = &self.halves[if self.geometry.carries { self.newest } else { half }];
        let (word, rows) = ((first_bit / 64) as usize, self.geometry.rows);
        let chunk = word / rows * rows.div_ceil(L::CHUNK_ROWS) + word % rows / L::CHUNK_ROWS;
        (half.chunks[chunk].states > 0).then(|| &half.words[word..])
    }

    /// Adds the next level, which is empty if the space is exhausted.
    pub fn grow(&mut self, on_new: OnNew) -> Result<(), Stop> {
        let Self { space, geometry, simd, .. } = *self;
        let (half, meter, rows) = (self.next_half(), self.account.meter, geometry.rows);
        let [even, odd] = &mut self.halves;
        let (target, source) = if half == 0 { (even, &*odd) } else { (odd, &*even) };
        let pass = Pass { space, geometry, half, source, source_words: &source.words, on_new };
        let blocks = (
            target.words.par_chunks_mut(rows),
            target.chunks.par_chunks_mut(rows.div_ceil(L::CHUNK_ROWS)),
            &mut target.blocks,
        );
        let frontier = blocks
            .into_par_iter()
            .enumerate()
            .with_min_len(TASK_WORDS.div_ceil(rows))
            .map_init(Scratch::new, |scratch, (index, (words, chunks, flags))| {
                if index % TASK_WORDS.div_ceil(rows) == 0 {
                    meter.check()?;
                }
                let block = Block { index, words, chunks, flags };
                Ok(if simd {
                    update_vectorised(&pass, block, scratch)
                } else {
                    pass.update(block, scratch)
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
struct Pass<'a, L> {
    space: &'a L,
    geometry: Geometry,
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
}

/// One thread's working space, aligned so that no vector straddles two cache lines.
#[repr(C, align(64))]
struct Scratch<'a, L: Blocks + 'a> {
    /// The rows pulled for one chunk. All zero between chunks.
    pulled: [u64; MAX_CHUNK_ROWS],
    sources: Vec<(Source<'a>, L::Map<'a>)>,
}

impl<L: Blocks> Scratch<'_, L> {
    fn new() -> Self {
        Self { pulled: [0; MAX_CHUNK_ROWS], sources: Vec::new() }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt", "x86_64+sse4.2+popcnt"))]
fn update_vectorised<'a, L: Blocks>(
    pass: &Pass<'a, L>,
    block: Block,
    scratch: &mut Scratch<'a, L>,
) -> Frontier {
    pass.update(block, scratch)
}

impl<'a, L: Blocks> Pass<'a, L> {
    /// Adds this level's states to `block`.
    #[inline(always)]
    fn update(&self, block: Block, Scratch { pulled, sources }: &mut Scratch<'a, L>) -> Frontier {
        let Block { index, words, chunks, flags } = block;
        let Geometry { rows, bits, carries, .. } = self.geometry;
        sources.clear();
        if flags.states < (rows * bits) as u64 {
            if carries && let Some(twin) = self.source(index) {
                flags.states += Self::carry(words, chunks, &twin);
            }
            self.space.sources(
                self.half,
                index,
                #[inline(always)]
                |block, map| {
                    sources.extend(self.source(block).map(|source| (source, map)));
                },
            );
        }
        if sources.is_empty() && !flags.grew {
            return Frontier::default();
        }

        let mut new_in_block = 0;
        for (chunk, (reached, chunk_flags)) in
            words.chunks_mut(L::CHUNK_ROWS).zip(chunks).enumerate()
        {
            chunk_flags.grew = false;
            if usize::from(chunk_flags.states) == reached.len() * bits {
                continue;
            }
            let (first_row, pulled) = (chunk * L::CHUNK_ROWS, &mut pulled[..reached.len()]);
            let mut has_pulled = false;
            for (source, map) in sources.iter() {
                let has_news = match L::across_chunks(*map) {
                    Some(rows) => rows
                        .feeders(chunk)
                        .iter()
                        .any(|&feeder| source.chunks[feeder as usize].grew),
                    None => source.chunks[chunk].grew,
                };
                if has_news {
                    self.space.pull(pulled, first_row, source.words, *map);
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
        Frontier {
            states: new_in_block,
            moves: new_in_block * self.space.moves(self.half, index) as u64,
        }
    }

    /// A block of the other half, if it gained anything in the last level.
    #[inline(always)]
    fn source(&self, block: usize) -> Option<Source<'a>> {
        let (rows, chunks) = (self.geometry.rows, self.geometry.rows.div_ceil(L::CHUNK_ROWS));
        self.source.blocks[block].grew.then(|| Source {
            words: &self.source_words[block * rows..][..rows],
            chunks: &self.source.chunks[block * chunks..][..chunks],
        })
    }

    /// Copies the last level across from the same block of the other half, and counts it.
    #[inline(always)]
    fn carry(words: &mut [u64], chunks: &mut [Flags<u16>], twin: &Source) -> u64 {
        let mut carried = 0;
        for (chunk, (reached, flags)) in words.chunks_mut(L::CHUNK_ROWS).zip(chunks).enumerate() {
            let Flags { states, grew } = twin.chunks[chunk];
            if grew {
                kernel::or(reached, &twin.words[chunk * L::CHUNK_ROWS..]);
                carried += u64::from(states - std::mem::replace(&mut flags.states, states));
            }
        }
        carried
    }
}
