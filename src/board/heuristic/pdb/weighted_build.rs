//! Builds one *pattern database* for sliding tiles that each have a cost, which is their *weight*. This is a
//! table of the least cost of taking a group of tiles (the *pattern*) to their goal cells from each
//! placement.
//!
//! The pattern's tiles must pay at least their weighted Manhattan distance. Each step away from a tile's
//! goal cell adds twice its weight to that: once for the step, and once for the step back. An entry holds
//! half of this *excess* in a byte, where 255 stands for that much or more.
//!
//! The method is the Bellman-Ford algorithm, applied at once to all the placements that differ only in the
//! order of the tiles. Every move changes whether an even or an odd number of the tiles are on the dark cells
//! of a chessboard. So the threads can update all the even placements while they read the odd ones, and the
//! reverse.

use rayon::prelude::*;

use super::database::TableEntry;
use super::placements::{OrderIndex, Placements};
use crate::base::multiset::advance;
use crate::base::report::Stop;
use crate::board::puzzle::rules::Code;
use crate::engine::Reservation;
use crate::platform::pages::Pages;

pub(super) fn build(
    memory: &Reservation,
    space: &Placements,
    goal: TableEntry,
    goal_cells: &[usize],
    weights: &[u8],
) -> Result<Pages, Stop> {
    let block = space.words * 64;
    let mut pages = memory.zeroed_pages(space.sites.len() * block / size_of::<u64>())?;
    let table: &mut [u8] = bytemuck::cast_slice_mut(&mut pages);
    table.fill(u8::MAX);
    table[goal.site * block + usize::from(goal.order)] = 0;

    let (orders, moves) = (OrderTables::new(space), space.move_generator());
    // Lowers the entries of one site by way of the neighbouring sites that have changed, and says whether any fell.
    let relax = |site: usize,
                 entries: &mut [u8],
                 (others, first_other): (&[u8], usize),
                 has_changed: &[bool]| {
        let mut has_fallen = false;
        for step in moves(space.sites[site]) {
            let (occupied, shift) = space.apply(space.sites[site].occupied, step);
            let next = space.site(occupied, step.from);
            if has_changed[next] {
                let mut excess = [0; 8];
                for (tile, &goal_cell) in goal_cells.iter().enumerate() {
                    let is_away = space.grid.distance(step.to, goal_cell)
                        > space.grid.distance(step.from, goal_cell);
                    excess[tile] = weights[goal_cell] * u8::from(is_away);
                }
                let after = &others[(next - first_other) * block..][..block];
                let moved =
                    orders.tile_at[space.shift(shift).from].iter().zip(&orders.after[shift]);
                for (entry, (&tile, &order)) in entries.iter_mut().zip(moved) {
                    let through =
                        after[usize::from(order)].saturating_add(excess[usize::from(tile % 8)]);
                    has_fallen |= through < *entry;
                    *entry = through.min(*entry);
                }
            }
        }
        has_fallen
    };

    let mut has_changed = Vec::from_iter((0..space.sites.len()).map(|site| site == goal.site));
    let (even, odd) = table.split_at_mut(space.even_sites * block);
    let mut colours = [(even, 0), (odd, space.even_sites)];
    if goal.site < space.even_sites {
        colours.reverse();
    }
    while has_changed.contains(&true) {
        let [(entries, first), (others, first_other)] = &mut colours;
        let update = |(number, entries)| {
            memory.monitor.check_running().is_ok()
                && relax(*first + number, entries, (others, *first_other), &has_changed)
        };
        let has_fallen: Vec<bool> = entries.par_chunks_mut(block).enumerate().map(update).collect();
        memory.monitor.check_running()?;
        has_changed.fill(false);
        has_changed[*first..][..has_fallen.len()].copy_from_slice(&has_fallen);
        colours.reverse();
    }
    Ok(pages)
}

/// Two facts about each order of the tiles, by its index. An index that no order has leads to itself.
struct OrderTables {
    /// For each place in the sequence, the tile that is there.
    tile_at: Vec<Vec<u8>>,
    /// For each shift, the order that it leads to.
    after: Vec<Vec<OrderIndex>>,
}

impl OrderTables {
    fn new(space: &Placements) -> Self {
        let block = space.words * 64;
        let mut tile_at = vec![vec![0; block]; space.tiles];
        let mut after = vec![Vec::from_iter(0..block as OrderIndex); space.tiles * space.tiles];
        let mut tiles = Vec::from_iter(0..space.tiles as Code);
        loop {
            let order = space.order(&tiles);
            tile_at
                .iter_mut()
                .zip(&tiles)
                .for_each(|(table, &tile)| table[usize::from(order)] = tile);
            after.iter_mut().enumerate().for_each(|(shift, table)| {
                table[usize::from(order)] = space.order_after(order, shift)
            });
            if !advance(&mut tiles) {
                return Self { tile_at, after };
            }
        }
    }
}
