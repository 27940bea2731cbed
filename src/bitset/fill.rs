//! Working out segments of the next half from the blocks one move away.

use std::ops::{Add, Range, Sub};

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::blocks::Blocks;
use super::kernel::{self, CHUNK_ROWS};
use super::segment::{Block, Draft, EMPTY, FULL, Segment, Slot};
use super::shape::Shape;

/// How many states there are, and how many moves they have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Size {
    pub states: u64,
    pub moves: u64,
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { states: self.states + other.states, moves: self.moves + other.moves }
    }
}

impl Sub for Size {
    type Output = Self;

    /// A start with no moves is in no later half, so a half can shrink to nothing.
    fn sub(self, other: Self) -> Self {
        Self {
            states: self.states.saturating_sub(other.states),
            moves: self.moves.saturating_sub(other.moves),
        }
    }
}

/// The chunks of a block that are done before its kin take their turn. Together they fit the cache.
const TILE_CHUNKS: usize = 48;

/// A segment being worked out.
pub(super) struct Target<'a, 'pages> {
    pub blocks: Range<usize>,
    /// Itself when it was last written, or nothing. What was full then needs no work.
    pub older: &'a Segment<'pages>,
    pub draft: Draft<'pages>,
    pub size: Size,
}

/// All that some targets in `half` pull from.
pub(super) struct Sources<'a, 'pages, L> {
    pub space: &'a L,
    pub shape: &'a Shape,
    pub half: usize,
    pub held: &'a [&'a Segment<'pages>],
    /// The place among those of each, by its number.
    pub places: &'a [u32],
}

/// The partly filled blocks that one block pulls from.
struct Pulls<'a, Map> {
    /// Those whose words come across as they are.
    straight: Vec<Block<'a>>,
    reordered: Vec<(Block<'a>, Map)>,
    /// Those of the last that have states for the chunk in hand.
    live: Vec<usize>,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt", "x86_64+sse4.2+popcnt"))]
fn fill_vectorised<L: Blocks>(sources: &Sources<L>, targets: &mut [Target]) {
    sources.fill_tiles(targets);
}

impl<'a, L: Blocks> Sources<'a, '_, L> {
    pub fn fill(&self, targets: &mut [Target], simd: bool) {
        if simd { fill_vectorised(self, targets) } else { self.fill_tiles(targets) }
    }

    #[inline(always)]
    fn fill_tiles(&self, targets: &mut [Target]) {
        let chunks = self.shape.chunks;
        // A draft takes its chunks in order, so only segments of one block can take turns.
        let is_plain = || self.held.iter().all(|segment| !matches!(segment, Segment::Mixed(_)));
        let tile = if self.shape.block_bits > 0 || is_plain() { chunks } else { TILE_CHUNKS };
        let mut pulls = Pulls { straight: Vec::new(), reordered: Vec::new(), live: Vec::new() };
        for first in (0..chunks).step_by(tile) {
            for target in &mut *targets {
                self.fill_tile(target, first..chunks.min(first + tile), &mut pulls);
            }
        }
    }

    /// Adds these `chunks` of each of its blocks to `target`. `pulls` is scratch space.
    #[inline(always)]
    fn fill_tile(
        &self,
        target: &mut Target,
        chunks: Range<usize>,
        pulls: &mut Pulls<'a, L::Map<'a>>,
    ) {
        let (Target { blocks, older, draft, size }, shape) = (target, self.shape);
        for (nth, block) in blocks.clone().enumerate() {
            let mut states = 0;
            if older.block(nth).err() == Some(FULL) || self.find_sources(block, pulls) {
                draft.push_plain(FULL, chunks.len());
                let rows = shape.geometry.rows.min(chunks.end * shape.chunk_rows)
                    - chunks.start * shape.chunk_rows;
                states = (rows * shape.geometry.bits) as u64;
            } else if pulls.straight.is_empty() && pulls.reordered.is_empty() {
                draft.push_plain(EMPTY, chunks.len());
                continue;
            } else {
                for chunk in chunks.clone() {
                    states += match shape.rows_of(chunk) {
                        // With the length known, the loops are unrolled.
                        CHUNK_ROWS => self.fill_chunk(chunk, CHUNK_ROWS, pulls, draft),
                        rows => self.fill_chunk(chunk, rows, pulls, draft),
                    };
                }
            }
            *size =
                *size + Size { states, moves: states * self.space.moves(self.half, block) as u64 };
        }
    }

    /// Lists the partly filled blocks that `block` pulls from, and says whether any is full.
    #[inline(always)]
    fn find_sources(&self, block: usize, pulls: &mut Pulls<'a, L::Map<'a>>) -> bool {
        pulls.straight.clear();
        pulls.reordered.clear();
        let mut is_full = self.shape.geometry.carries && self.note(block, None, pulls);
        self.space.sources(
            self.half,
            block,
            #[inline(always)]
            |source, map| is_full |= self.note(source, map, pulls),
        );
        is_full
    }

    /// Lists `source` if it is partly filled, and says whether it is full.
    #[inline(always)]
    fn note(
        &self,
        source: usize,
        map: Option<L::Map<'a>>,
        pulls: &mut Pulls<'a, L::Map<'a>>,
    ) -> bool {
        let bits = self.shape.block_bits;
        match (self.held[self.places[source >> bits] as usize].block(source % (1 << bits)), map) {
            (Ok(block), Some(map)) => pulls.reordered.push((block, map)),
            (Ok(block), None) => pulls.straight.push(block),
            (Err(slot), _) => return slot == FULL,
        }
        false
    }

    /// Adds a chunk to `draft`, and counts its states.
    #[inline(always)]
    fn fill_chunk(
        &self,
        chunk: usize,
        rows: usize,
        Pulls { straight, reordered, live }: &mut Pulls<'a, L::Map<'a>>,
        draft: &mut Draft,
    ) -> u64 {
        let full = (rows * self.shape.geometry.bits) as u64;
        let (mut is_full, mut is_empty) = (false, true);
        for block in straight.iter() {
            is_full |= block.slots[chunk] == FULL;
            is_empty &= block.slots[chunk] == EMPTY;
        }
        live.clear();
        for (nth, (block, map)) in reordered.iter().enumerate() {
            if is_full {
                break;
            }
            match L::feeders(*map, chunk)
                .map_or(block.slots[chunk], |feeders| common_slot(block, feeders))
            {
                EMPTY => {}
                FULL => is_full = true,
                _ => live.push(nth),
            }
        }
        if is_full || is_empty && live.is_empty() {
            draft.push_plain(if is_full { FULL } else { EMPTY }, 1);
            return if is_full { full } else { 0 };
        }
        let room = draft.room(rows);
        kernel::unite(room, chunk, straight);
        self.space.pull(room, chunk, live.iter().map(|&nth| &reordered[nth]));
        let states = kernel::count(room);
        match states {
            0 => draft.push_plain(EMPTY, 1),
            _ if states == full => draft.push_plain(FULL, 1),
            _ => draft.push_room(),
        }
        states
    }
}

/// [`EMPTY`] or [`FULL`] if all of `chunks` are, and else neither.
#[inline(always)]
fn common_slot(block: &Block, chunks: &[u32]) -> Slot {
    let first = block.slots[chunks[0] as usize];
    let is_common =
        first >= EMPTY && chunks[1..].iter().all(|&chunk| block.slots[chunk as usize] == first);
    if is_common { first } else { 0 }
}
