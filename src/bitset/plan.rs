//! The shape of a sweep and the memory that it takes, known before anything large is allocated.

use super::kernel::CHUNK_ROWS;
use super::shuffle::Shuffle;
use super::sites::Sites;
use super::split::Split;
use crate::base::multiset::arrangements;
use crate::puzzle::Board;
use crate::puzzle::rules::{Code, Moves};

#[derive(Clone)]
pub(crate) struct Plan {
    pub(super) start: Vec<Code>,
    pub(super) sites: Sites,
    pub(super) split: Split,
}

impl Plan {
    /// `many_centres` is for a ball that grows from several boards, which may lie in both halves.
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

    /// The plan for a ball that grows against the moves, if that differs. Each board keeps its bit.
    pub(super) fn reversed(&self) -> Option<Self> {
        Some(Self { sites: self.sites.reversed()?, ..self.clone() })
    }

    pub fn is_cumulative(&self) -> bool {
        self.sites.is_cumulative
    }

    /// The boards that have a bit. The reachable ones may be fewer.
    pub fn states(&self) -> f64 {
        let [first, second] = self.sites_by_half();
        let sites = first + if self.is_cumulative() { 0.0 } else { second };
        sites * self.split.masks() * self.split.rows() * self.split.bits()
    }

    /// Whether so many reachable boards repay a sweep: about one for each of its words.
    pub fn suits(&self, boards: u128) -> bool {
        let nominal_bytes = self.nominal_bytes(1);
        boards == u128::MAX || nominal_bytes < u64::MAX && boards >= u128::from(nominal_bytes / 8)
    }

    /// About the bytes of both halves, for this many balls, and of the tables; `u64::MAX` if that is
    /// past counting. It picks the split and which puzzles deal by the sweep, so seeds depend on it.
    pub fn nominal_bytes(&self, searches: usize) -> u64 {
        self.nominal_bytes_with(&self.split, &self.stretches(), searches) as u64
    }

    /// The bytes of the smaller half, which is the least that a ball holds when it is widest.
    pub fn half_bytes(&self) -> u64 {
        let [first, second] = self.sites_by_half();
        (first.min(second) * self.split.masks() * self.split.rows() * 8.0) as u64
    }

    /// About the memory for this many balls that keep no older half.
    pub fn bytes(&self, searches: usize) -> u64 {
        // A blank's moves keep within nearby blocks, so most of a half is let go as the next is written.
        let fifths = if self.sites.shifts.is_some() { 6 } else { 10 };
        let tables = self.table_words(&self.split, &self.stretches()) * 8.0;
        (self.half_bytes() / 5)
            .saturating_mul(fifths * searches as u64)
            .saturating_add(tables as u64)
    }

    /// A rough figure for the time that this many balls take, to weigh against other methods.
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

    /// Of each named move.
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

    /// About a word for each mask of each shuffle, and for each row of each row map that there can be.
    fn table_words(&self, split: &Split, stretches: &[usize]) -> f64 {
        /// What a map takes beside its rows.
        const MAP_WORDS: f64 = 64.0;
        let (inner, outer) = (split.inner_tiles(), split.outer_tiles());
        let images = self.sites.shuffles.len() as f64 * split.masks();
        if let Some(shifts) = &self.sites.shifts {
            let longest_shift =
                shifts.iter().map(|shift| shift.from.abs_diff(shift.to)).max().unwrap_or(0);
            return images + (outer * (2 * longest_shift).min(outer)) as f64 * split.rows();
        }
        // What a move does to either sort of tile depends only on how many are inner in each stretch.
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

    /// All that decides where a board has its bit and which bits are neighbours.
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
