//! Divides a puzzle's tiles into two sets, *inner* and *outer*, for the bitset BFS, a breadth-first search
//! with one bit for each board. The order in which a board has its outer tiles selects a 64-bit word, and the
//! order of its inner tiles selects a bit of that word.
//!
//! The inner tiles may therefore have at most 64 orders. Within that limit, the split is chosen to keep the
//! search's memory small. `bitset/mod.rs` has an example.

use crate::base::multiset::arrangements;
use crate::board::puzzle::rules::Code;

/// Five tiles have 120 orders. Treating two of them as alike leaves 60, which fit in a word.
const INNER_TILES: usize = 5;
/// How many of the rarest labels are tried as inner tiles. Common labels would have too many orders
/// to fit in a word.
const LABELS_TRIED: usize = 10;

/// Tiles that the search does not tell apart: the copies of one label, or the two twins.
pub(super) type TileKind = Vec<Code>;

#[derive(Clone, Debug)]
pub(crate) struct Split {
    pub(super) inner: Vec<TileKind>,
    pub(super) outer: Vec<TileKind>,
}

fn sizes(kinds: &[TileKind]) -> impl Iterator<Item = usize> {
    kinds.iter().map(Vec::len)
}

impl Split {
    /// The split for distinct tiles whose sequence has a known parity. Once all but two tiles are
    /// placed, the parity determines the order of the other two. So two of the inner tiles, the
    /// *twins*, are treated as alike, which halves the number of bits.
    pub fn with_twins(tiles: &[Code]) -> Self {
        // The rows of a chunk differ only in the last few outer tiles. If the inner tiles also
        // start at the end of the sequence, a chunk's states are few moves apart, so the chunk goes
        // from empty to full in fewer levels.
        let (outer, inner) = tiles.split_at(tiles.len().saturating_sub(INNER_TILES));
        let (twins, others) = inner.split_at(2.min(inner.len()));
        let alone = |tile: &Code| vec![*tile];
        Self {
            inner: std::iter::once(twins.to_vec()).chain(others.iter().map(alone)).collect(),
            outer: outer.iter().map(alone).collect(),
        }
    }

    /// The split with the lowest `cost`. This works for any tiles, including repeated labels.
    pub fn cheapest(tiles: &[Code], cost: impl Fn(&Self) -> f64) -> Self {
        let mut sorted = tiles.to_vec();
        sorted.sort_unstable();
        let mut kinds: Vec<TileKind> = sorted.chunk_by(|a, b| a == b).map(<[_]>::to_vec).collect();
        kinds.sort_by_key(Vec::len);
        let mut best = Self { inner: Vec::new(), outer: kinds.clone() };
        let mut best_cost = cost(&best);
        for choice in 1..1usize << kinds.len().min(LABELS_TRIED) {
            let chosen = |wanted: bool| {
                let is_inner = move |index: usize| index < LABELS_TRIED && choice >> index & 1 == 1;
                kinds
                    .iter()
                    .enumerate()
                    .filter(move |&(index, _)| is_inner(index) == wanted)
                    .map(|(_, kind)| kind)
            };
            if arrangements(chosen(true).map(Vec::len)) <= f64::from(u64::BITS) {
                let split = Self {
                    inner: chosen(true).cloned().collect(),
                    outer: chosen(false).cloned().collect(),
                };
                let split_cost = cost(&split);
                if split_cost < best_cost {
                    (best, best_cost) = (split, split_cost);
                }
            }
        }
        best
    }

    pub fn inner_tiles(&self) -> usize {
        sizes(&self.inner).sum()
    }

    pub fn outer_tiles(&self) -> usize {
        sizes(&self.outer).sum()
    }

    pub fn masks(&self) -> f64 {
        arrangements([self.outer_tiles(), self.inner_tiles()])
    }

    pub fn rows(&self) -> f64 {
        arrangements(sizes(&self.outer))
    }

    pub fn bits(&self) -> f64 {
        arrangements(sizes(&self.inner))
    }
}
