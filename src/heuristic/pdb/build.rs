//! Building a pattern's table with the word-parallel sweep.
//!
//! A ball grows from the goal, each site pulling from the sites one move away. The new states of
//! the levels whose depth has the bit worth 2 are ORed into the table, and that is all of it.

use memmap2::MmapMut;
use multiversion::multiversion;
use rayon::prelude::*;

use super::space::{Order, Space};
use crate::engine::Account;
use crate::report::Stop;
use crate::sweep::kernel;

/// About a millisecond of work.
const TASK_WORDS: usize = 1 << 14;

#[derive(Clone, Copy, Default)]
struct Flags {
    states: u32,
    grew: bool,
}

/// The moves of every site: the site each leads to, counted within its colour, and its shift.
struct Edges {
    edges: Vec<(u32, u8)>,
    starts: Vec<u32>,
}

impl Edges {
    fn new(account: &Account, space: &Space) -> Result<Self, Stop> {
        let (mut edges, mut starts, moves) = (Vec::new(), vec![0], space.mover());
        for (number, &site) in space.sites.iter().enumerate() {
            account.meter.check()?;
            let first_of_other_colour =
                if number < space.even_sites { space.even_sites } else { 0 };
            for step in moves(site) {
                let (occupied, shift) = space.apply(site.occupied, step);
                let target = space.site(occupied, step.from) - first_of_other_colour;
                account.push(&mut edges, (target as u32, shift as u8))?;
            }
            account.push(&mut starts, edges.len() as u32)?;
        }
        Ok(Self { edges, starts })
    }

    fn of(&self, site: usize) -> &[(u32, u8)] {
        &self.edges[self.starts[site] as usize..self.starts[site + 1] as usize]
    }
}

/// The table of distances to the entry at `goal_site` and `goal_order`.
pub(super) fn build(
    account: &Account,
    space: &Space,
    goal_site: usize,
    goal_order: Order,
    simd: bool,
) -> Result<MmapMut, Stop> {
    let (words, sites) = (space.words, space.sites.len());
    let mut table_pages = account.zeroed_pages(sites * words)?;
    let scratch = account.meter.account(0);
    let mut reached_pages = scratch.zeroed_pages(sites * words)?;
    let mut flags = scratch.filled(Flags::default(), sites)?;
    let edges = Edges::new(&scratch, space)?;
    let table: &mut [u64] = bytemuck::cast_slice_mut(&mut table_pages);
    let reached: &mut [u64] = bytemuck::cast_slice_mut(&mut reached_pages);
    reached[goal_site * words + usize::from(goal_order / 64)] = 1 << (goal_order % 64);
    flags[goal_site] = Flags { states: 1, grew: true };

    let (even, odd) = reached.split_at_mut(space.even_sites * words);
    let (even_flags, odd_flags) = flags.split_at_mut(space.even_sites);
    let (mut source, mut target) = ((0, even, even_flags), (space.even_sites, odd, odd_flags));
    if goal_site >= space.even_sites {
        std::mem::swap(&mut source, &mut target);
    }
    let sites_per_task = TASK_WORDS.div_ceil(words);
    for depth in 1usize.. {
        let (first_site, slabs, flags) = &mut target;
        let level = Level {
            space,
            edges: &edges,
            source: source.1,
            source_flags: source.2,
            is_marked: depth & 2 != 0,
        };
        let tasks = (
            slabs.par_chunks_mut(sites_per_task * words),
            table[*first_site * words..].par_chunks_mut(sites_per_task * words),
            flags.par_chunks_mut(sites_per_task),
        );
        tasks.into_par_iter().enumerate().try_for_each(|(index, (reached, table, flags))| {
            let task =
                Task { first_site: *first_site + index * sites_per_task, reached, table, flags };
            if simd {
                update_vectorised(&level, task)
            } else {
                level.update(task)
            }
            account.meter.check()
        })?;
        if !flags.iter().any(|flags| flags.grew) {
            break;
        }
        std::mem::swap(&mut source, &mut target);
    }
    Ok(table_pages)
}

struct Level<'a> {
    space: &'a Space,
    edges: &'a Edges,
    source: &'a [u64],
    source_flags: &'a [Flags],
    is_marked: bool,
}

/// A run of sites being written.
struct Task<'a> {
    first_site: usize,
    reached: &'a mut [u64],
    table: &'a mut [u64],
    flags: &'a mut [Flags],
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt", "x86_64+sse4.2+popcnt"))]
fn update_vectorised(level: &Level, task: Task) {
    level.update(task);
}

impl Level<'_> {
    #[inline(always)]
    fn update(&self, task: Task) {
        let words = self.space.words;
        let full = (words * self.space.orders.bits()) as u32;
        let mut pulled = vec![0; words];
        let slabs = task.reached.chunks_mut(words).zip(task.table.chunks_mut(words));
        for (site, (flags, (reached, table))) in
            (task.first_site..).zip(task.flags.iter_mut().zip(slabs))
        {
            flags.grew = false;
            if flags.states == full {
                continue;
            }
            let mut has_pulled = false;
            for &(source, shift) in self.edges.of(site) {
                if self.source_flags[source as usize].grew {
                    self.pull_slab(
                        &mut pulled,
                        &self.source[source as usize * words..][..words],
                        shift.into(),
                    );
                    has_pulled = true;
                }
            }
            if has_pulled {
                let new = kernel::merge(reached, &mut pulled) as u32;
                *flags = Flags { states: flags.states + new, grew: new > 0 };
                if self.is_marked {
                    kernel::or(table, &pulled);
                }
                pulled.fill(0);
            }
        }
    }

    #[inline(always)]
    fn pull_slab(&self, target: &mut [u64], source: &[u64], shift_number: usize) {
        let shift = self.space.shift(shift_number);
        if shift.from == shift.to {
            return kernel::or(target, source);
        }
        let (masks, rows) = (self.space.orders.masks(), self.space.orders.rows());
        for mask in 0..masks {
            let (source_mask, reorder) = self.space.shifts.image(shift_number, mask);
            for parity in 0..2 {
                let source_block = (parity ^ usize::from(shift.is_odd())) * masks + source_mask;
                let block = &mut target[(parity * masks + mask) * rows..][..rows];
                kernel::pull(block, 0, &source[source_block * rows..][..rows], reorder);
            }
        }
    }
}
