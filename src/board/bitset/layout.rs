//! Gives each board of a puzzle its own bit, and turns a bit back into a board. This is the numbering that
//! the bitset BFS, a breadth-first search with one bit for each state, uses for puzzles.
//!
//! The bits are grouped into *blocks*, so that a move takes all the boards of one block to the same
//! other block. This module also tells the search which blocks are one move apart.
//! `bitset/mod.rs` shows how a board's block, word and bit are chosen.

use super::blocks::{BitAddress, Blocks, Geometry};
use super::kernel::{self, CHUNK_ROWS, Chunks, Reorder};
use super::move_tables::MoveTables;
use super::orders::{Orders, Position};
use super::plan::Plan;
use super::sites::BoardSite;
use crate::base::multiset::is_odd;
use crate::base::report::Stop;
use crate::board::puzzle::rules::{BLANK, Code};
use crate::engine::{Monitor, Reservation};

/// The most rows that a block may have. A segment has only 21 bits in which to number its pages.
const MAX_ROWS: f64 = 1e9;

/// A [`Plan`] together with the lookup tables that it calls for.
pub(crate) struct BitLayout<'a> {
    plan: Plan,
    orders: Orders,
    move_tables: MoveTables,
    /// Counts the tables against the memory limit until the layout is dropped.
    _memory: Reservation<'a>,
}

impl<'a> BitLayout<'a> {
    /// Builds the tables. Fails before allocating anything if the memory limit is certainly too
    /// small for this many simultaneous `searches`. If `searches` is 0, only the tables need to
    /// fit.
    pub fn new(monitor: &'a Monitor<'a>, plan: Plan, searches: usize) -> Result<Self, Stop> {
        /// More than one machine can address, and more than any cluster can store.
        const MAX_BYTES: [u64; 2] = [1 << 46, 1 << 50];
        let least = plan.half_bytes().saturating_mul(searches as u64).max(plan.bytes(0));
        if plan.nominal_bytes(1) > MAX_BYTES[1] || plan.split.rows() > MAX_ROWS {
            return Err(Stop::WillNotFit {
                bytes: plan.nominal_bytes(searches.max(1)).max(plan.bytes(searches)),
            });
        } else if least > monitor.max_memory().min(MAX_BYTES[0]) {
            return Err(Stop::WillNotFit { bytes: plan.bytes(searches) });
        }
        let (memory, orders) = (Reservation::new(monitor, 0), Orders::new(plan.split.clone()));
        let move_tables = MoveTables::new(&memory, &orders, &plan.sites.shuffles)?;
        Ok(Self { plan, orders, move_tables, _memory: memory })
    }

    /// The address of `board`'s bit, or `None` if it has none. The start cannot reach such a board.
    pub fn locate(&self, board: &[Code]) -> Option<BitAddress> {
        let plan = &self.plan;
        let is_frozen = |cell: &usize| !plan.sites.reading_order.contains(cell);
        if (0..board.len()).filter(is_frozen).any(|cell| board[cell] != plan.start[cell]) {
            return None;
        }
        let (place, tiles) = plan.sites.read(board);
        let is_odd = is_odd(&tiles);
        let fits =
            |site: &BoardSite| site.place == place && site.is_odd.is_none_or(|odd| odd == is_odd);
        let site_in = |half: usize| Some((half, plan.sites.halves[half].iter().position(fits)?));
        let (half, site) = (0..2).find_map(site_in)?;
        let Position { mask, row, bit } = self.orders.locate(&tiles);
        let word = self.block(half, mask, site) * self.orders.rows() + row;
        Some(BitAddress { half, bit: word as u64 * 64 + bit as u64 })
    }

    /// The inverse of [`locate`](Self::locate).
    pub fn board(&self, BitAddress { half, bit }: BitAddress) -> Vec<Code> {
        let (word, rows) = ((bit / 64) as usize, self.orders.rows());
        let (mask, site) = self.mask_and_site(half, word / rows);
        let position = Position { mask, row: word % rows, bit: (bit % 64) as usize };
        let mut tiles = self.orders.tiles(position, site.is_odd);
        site.place.into_iter().for_each(|place| tiles.insert(place, BLANK));
        let mut board = self.plan.start.clone();
        for (&cell, code) in self.plan.sites.reading_order.iter().zip(tiles) {
            board[cell] = code;
        }
        board
    }

    /// The number of a block. Blocks are sorted by mask and then by site. A move changes the mask
    /// little or not at all, so most of a block's sources were read recently and are still in the
    /// cache.
    #[inline(always)]
    fn block(&self, half: usize, mask: usize, site: usize) -> usize {
        mask * self.plan.sites.halves[half].len() + site
    }

    #[inline(always)]
    fn mask_and_site(&self, half: usize, block: usize) -> (usize, &BoardSite) {
        let sites = &self.plan.sites.halves[half];
        (block / sites.len(), &sites[block % sites.len()])
    }
}

impl Blocks for BitLayout<'_> {
    type Map<'a>
        = Reorder<'a>
    where
        Self: 'a;

    fn geometry(&self) -> Geometry {
        Geometry {
            blocks: [0, 1].map(|half| self.orders.masks() * self.plan.sites.halves[half].len()),
            rows: self.orders.rows(),
            batch_blocks: [0, 1].map(|half| self.plan.sites.halves[half].len()),
            chunk_rows: CHUNK_ROWS,
            bits: self.orders.bits(),
            is_cumulative: self.plan.is_cumulative(),
        }
    }

    #[inline(always)]
    fn moves(&self, half: usize, block: usize) -> usize {
        self.mask_and_site(half, block).1.moves.len()
    }

    #[inline(always)]
    fn sources<'a>(
        &'a self,
        half: usize,
        block: usize,
        mut visit: impl FnMut(usize, Option<Self::Map<'a>>),
    ) {
        let (mask, site) = self.mask_and_site(half, block);
        for &(site, shuffle) in &site.moves {
            let (mask, reorder) = self.move_tables.of(shuffle, mask);
            visit(self.block(1 - half, mask, site), reorder.unless_identity());
        }
    }

    #[inline(always)]
    fn source_chunks<'a>(map: Self::Map<'a>, chunk: usize) -> Option<&'a [u32]>
    where
        Self: 'a,
    {
        map.rows.map(|rows| rows.source_chunks(chunk))
    }

    #[inline(always)]
    fn pull<'a: 's, 's, C: Chunks + 's>(
        &'a self,
        target: &mut [u64],
        chunk: usize,
        sources: impl Iterator<Item = &'s (C, Reorder<'a>)>,
    ) {
        kernel::pull(target, chunk, sources.map(|(block, reorder)| (block, *reorder)));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::puzzle::Board;
    use crate::board::text::Puzzle;
    use crate::engine::Limits;

    #[test]
    fn each_reachable_board_has_a_bit_of_its_own_that_gives_it_back() -> Result<(), Stop> {
        let limits = Limits::default();
        let monitor = Monitor::new(&limits);
        for name in ["sliding:2x3", "grasshopper:6"] {
            let start = name.parse::<Puzzle>().unwrap().origin().unwrap();
            let layout = BitLayout::new(&monitor, Plan::new(&start, false), 1)?;
            let mut bits = HashSet::new();
            for board in pathfinding::prelude::bfs_reach(start.clone(), Board::neighbours) {
                let address = layout.locate(&board.cells).unwrap();
                assert!(bits.insert((address.half, address.bit)));
                assert_eq!(layout.board(address), board.cells);
            }
            assert_eq!(Some(bits.len() as u128), start.reachable_count());
        }
        Ok(())
    }
}
