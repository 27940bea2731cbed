//! Plans a bitset BFS, a breadth-first search with one bit for each board. It chooses how a puzzle's boards
//! are laid out as bits, and estimates the memory and time before anything large is allocated, so that the
//! caller can decide whether another search would be better.
//!
//! The glossary in `bitset/mod.rs` defines the terms that the code uses.

use super::kernel::CHUNK_ROWS;
use super::shuffle::Shuffle;
use super::sites::Sites;
use super::split::Split;
use crate::base::multiset::arrangements;
use crate::board::puzzle::Board;
use crate::board::puzzle::rules::{Code, Moves};

/// A puzzle's sites, and the split of its tiles into inner and outer ones.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(super) start: Vec<Code>,
    pub(super) sites: Sites,
    pub(super) split: Split,
}

impl Plan {
    /// Set `many_roots` if a search will start from several boards. Those may be an odd number of
    /// moves apart, so the halves must then be cumulative.
    pub fn new(start: &Board, many_roots: bool) -> Self {
        let sites = match &start.rules.moves {
            Moves::Slide(graph) => {
                Sites::of_blank(graph, &start.cells, start.blank().unwrap_or(0), many_roots)
            }
            Moves::Permute(moves) => Sites::of_moves(moves, &start.cells, many_roots),
        };
        let (_, tiles) = sites.read(&start.cells);
        let mut plan = Self { start: start.cells.clone(), sites, split: Split::with_twins(&tiles) };
        if plan.sites.halves[0][0].is_odd.is_none() {
            let stretches = plan.stretches();
            plan.split =
                Split::cheapest(&tiles, |split| plan.nominal_bytes_with(split, &stretches, 1));
        }
        plan
    }

    /// The plan for a search that follows the moves backwards, or `None` if this plan serves for
    /// that too. Each board has the same bit in both plans.
    pub(super) fn reversed(&self) -> Option<Self> {
        Some(Self { sites: self.sites.reversed()?, ..self.clone() })
    }

    pub fn is_cumulative(&self) -> bool {
        self.sites.is_cumulative
    }

    /// The number of boards that have a bit. Fewer may be reachable.
    pub fn states(&self) -> f64 {
        let [first, second] = self.sites_by_half();
        let sites = first + if self.is_cumulative() { 0.0 } else { second };
        sites * self.split.masks() * self.split.rows() * self.split.bits()
    }

    /// Whether a bitset BFS is worthwhile if this many `boards` are reachable. That takes about one
    /// board for each word of memory.
    pub fn suits(&self, boards: u128) -> bool {
        let nominal_bytes = self.nominal_bytes(1);
        boards == u128::MAX || nominal_bytes < u64::MAX && boards >= u128::from(nominal_bytes / 8)
    }

    /// Roughly the bytes of the tables, plus both halves in full for each of `searches`. Returns
    /// `u64::MAX` if that is too large to count.
    ///
    /// This formula chooses the split, and decides for which puzzles random boards are dealt by
    /// bitset BFS. Changing it would change the boards that a seed gives.
    pub fn nominal_bytes(&self, searches: usize) -> u64 {
        self.nominal_bytes_with(&self.split, &self.stretches(), searches) as u64
    }

    /// The bytes of the smaller half. A search needs at least this much at its peak.
    pub fn half_bytes(&self) -> u64 {
        let [first, second] = self.sites_by_half();
        (first.min(second) * self.split.masks() * self.split.rows() * 8.0) as u64
    }

    /// Roughly the memory needed by this many simultaneous `searches` that keep no older half.
    pub fn bytes(&self, searches: usize) -> u64 {
        // With a blank, moves lead to nearby blocks, so most of the current half is freed while the
        // next is written: allow 1.2 halves. With named moves, allow both halves.
        let fifths = if self.sites.shifts.is_some() { 6 } else { 10 };
        let tables = self.table_words(&self.split, &self.stretches()) * 8.0;
        (self.half_bytes() / 5)
            .saturating_mul(fifths * searches as u64)
            .saturating_add(tables as u64)
    }

    /// A rough estimate of the time that this many `searches` take, to compare with other methods.
    pub fn nanoseconds(&self, searches: usize) -> f64 {
        const PER_BYTE: f64 = 1.0;
        const PER_RANKED_TILE: f64 = 5.0;
        let (stretches, tiles) = (self.stretches(), self.sites.reading_order.len() as f64);
        self.nominal_bytes_with(&self.split, &stretches, searches) * PER_BYTE
            + self.table_words(&self.split, &stretches) * tiles * PER_RANKED_TILE
    }

    fn sites_by_half(&self) -> [f64; 2] {
        self.sites.halves.each_ref().map(|sites| sites.len() as f64)
    }

    /// The number of [stretches](Shuffle::stretches) in each named move. Empty if there is a blank.
    fn stretches(&self) -> Vec<usize> {
        let named = self.sites.shuffles.iter().filter(|_| self.sites.shifts.is_none());
        named.map(Shuffle::stretches).collect()
    }

    fn nominal_bytes_with(&self, split: &Split, stretches: &[usize], searches: usize) -> f64 {
        if split.rows().max(split.masks()) >= f64::from(u32::MAX) {
            return f64::INFINITY;
        }
        let blocks = self.sites_by_half().iter().sum::<f64>() * split.masks();
        let chunks = (split.rows() / CHUNK_ROWS as f64).ceil();
        let block_bytes = split.rows() * 8.0 + 16.0 + 4.0 * chunks;
        searches as f64 * blocks * block_bytes + self.table_words(split, stretches) * 8.0
    }

    /// Estimates the size of the move tables in words: about one for each mask of each shuffle, and
    /// one for each row of each row map that could be needed.
    fn table_words(&self, split: &Split, stretches: &[usize]) -> f64 {
        /// The words that a map takes in addition to its rows.
        const MAP_WORDS: f64 = 64.0;
        let (inner, outer) = (split.inner_tiles(), split.outer_tiles());
        let images = self.sites.shuffles.len() as f64 * split.masks();
        if let Some(shifts) = &self.sites.shifts {
            let longest_shift =
                shifts.iter().map(|shift| shift.from.abs_diff(shift.to)).max().unwrap_or(0);
            return images + (outer * (2 * longest_shift).min(outer)) as f64 * split.rows();
        }
        // A move's effect on the inner or the outer tiles depends only on how many inner tiles lie
        // in each stretch. So the ways to spread them over the stretches bound the number of maps.
        let cases = |&stretches: &usize| arrangements([inner, stretches.saturating_sub(1)]);
        let cases: f64 = stretches.iter().map(|move_| cases(move_).min(split.masks())).sum();
        let maps = |tiles: usize, orders: f64| match orders > 1.0 {
            true => cases.min(arrangements(std::iter::repeat_n(1, tiles))),
            false => 0.0,
        };
        images * 1.5
            + maps(outer, split.rows()) * (split.rows() + MAP_WORDS)
            + maps(inner, split.bits()) * MAP_WORDS
    }

    /// Lists everything that decides which bit a board has and which bits are neighbours. The
    /// digest in a checkpoint is computed from this text, so the text must not change.
    #[cfg(feature = "cli")]
    pub fn describe(&self) -> String {
        let Sites { reading_order, halves, shuffles, shifts, is_cumulative } = &self.sites;
        let moves = halves.each_ref().map(|sites| {
            sites.iter().map(|site| (site.place.unwrap_or(0), &site.moves)).collect::<Vec<_>>()
        });
        let shuffles = match shifts {
            Some(shifts) => {
                format!("{:?}", Vec::from_iter(shifts.iter().map(|shift| (shift.from, shift.to))))
            }
            None => {
                format!("{:?}", Vec::from_iter(shuffles.iter().map(|shuffle| &shuffle.sources)))
            }
        };
        let Self { start, split: Split { inner, outer }, .. } = self;
        format!(
            "{start:?} {reading_order:?} {inner:?} {outer:?} {is_cumulative} {moves:?} {shuffles}"
        )
    }
}
