//! Builds one *pattern database*: a table that gives, for each placement of a group of sliding tiles, the
//! fewest moves of those tiles that take them to their goal cells. It uses the bitset BFS of
//! [`crate::board::bitset`], a breadth-first search with one bit for each state.
//!
//! The BFS starts at the goal, so a state's depth is its distance. A move changes the distance by exactly 1,
//! so the table need store only bit 1 (the bit with value 2), which tells whether it rose or fell. It starts as
//! zeros, and the states at depths 2, 3, 6, 7, 10, 11 and so on are ORed into it.
//!
//! The bitset BFS needs states that lie in equal *blocks*, in two *halves* between which every move
//! alternates. Here a block has the placements with the same occupied cells and the blank in the same
//! connected region. Its half depends on whether an even or odd number of those cells would be dark on a
//! chessboard (see [`placements`](super::placements)).

use std::sync::Mutex;

use super::placements::{OrderIndex, Placements};
use crate::base::report::Stop;
use crate::board::bitset::kernel::{self, Chunks};
use crate::board::bitset::{
    BitAddress, BitsetLevels, Blocks, Geometry, MemoryPlan, Schedule, Share, Shift,
};
use crate::engine::Reservation;
use crate::platform::pages::Pages;
use crate::platform::threads::lock;

/// The table has one lock for each stripe of this many sites, so threads seldom need the same lock.
const STRIPE_SITES: usize = 64;

/// Builds the table of distances to the entry given by `goal_site` and `goal_order`.
pub(super) fn build(
    memory: &Reservation,
    space: &Placements,
    goal_site: usize,
    goal_order: OrderIndex,
    simd: bool,
) -> Result<Pages, Stop> {
    let mut table = memory.zeroed_pages(space.sites.len() * space.words)?;
    let scratch = Reservation::new(memory.monitor, 0);
    let sites = SiteGraph::new(&scratch, space)?;
    let half = usize::from(goal_site >= space.even_sites);
    let bit = (goal_site - sites.first_of(half)) * space.words * 64 + usize::from(goal_order);
    let monitor = memory.monitor;
    let schedule = Schedule::new(Reservation::new(monitor, 0), &sites, Share::WHOLE, true)?;
    let mut room =
        MemoryPlan::new(Reservation::new(monitor, 0), &schedule, monitor.bytes_left(), false)
            .or(Err(Stop::Memory))?;
    let levels = BitsetLevels::new(monitor, (&sites, &schedule), &mut room, None, simd);
    let mut levels = levels.with_roots([BitAddress { half, bit: bit as u64 }])?;

    let stripe_words = STRIPE_SITES * space.words;
    let stripes: Vec<_> = table.chunks_mut(stripe_words).map(Mutex::new).collect();
    while levels.width() > 0 {
        let is_marked = (levels.depth() + 1) & 2 != 0;
        let first_word = sites.first_of(levels.next_half()) * space.words;
        levels.grow(&|grown| {
            if is_marked {
                grown.new_states(|first_bit, new| {
                    let word = first_word + (first_bit / 64) as usize;
                    kernel::or(
                        &mut lock(&stripes[word / stripe_words])[word % stripe_words..],
                        new,
                    );
                });
            }
            Ok(())
        })?;
    }
    Ok(table)
}

/// The moves between sites, as adjacency lists.
struct SiteGraph<'a> {
    space: &'a Placements,
    /// For each move, the site that it leads to (numbered within that site's colour) and the number
    /// of its shift.
    edges: Vec<(u32, u8)>,
    /// The moves of site `s` are `edges[starts[s]..starts[s + 1]]`.
    starts: Vec<u32>,
}

impl<'a> SiteGraph<'a> {
    fn new(memory: &Reservation, space: &'a Placements) -> Result<Self, Stop> {
        let (mut edges, mut starts, moves) = (Vec::new(), vec![0], space.move_generator());
        for (number, &site) in space.sites.iter().enumerate() {
            memory.monitor.check()?;
            let first_of_other_colour =
                if number < space.even_sites { space.even_sites } else { 0 };
            for step in moves(site) {
                let (occupied, shift) = space.apply(site.occupied, step);
                let target = space.site(occupied, step.from) - first_of_other_colour;
                memory.push(&mut edges, (target as u32, shift as u8))?;
            }
            memory.push(&mut starts, edges.len() as u32)?;
        }
        Ok(Self { space, edges, starts })
    }

    /// The number of the first site whose colour is `half`.
    #[inline(always)]
    fn first_of(&self, half: usize) -> usize {
        half * self.space.even_sites
    }

    #[inline(always)]
    fn edges_of(&self, half: usize, block: usize) -> &[(u32, u8)] {
        let site = self.first_of(half) + block;
        &self.edges[self.starts[site] as usize..self.starts[site + 1] as usize]
    }
}

impl Blocks for SiteGraph<'_> {
    /// The number of a shift.
    type Map<'a>
        = usize
    where
        Self: 'a;

    fn geometry(&self) -> Geometry {
        let Placements { even_sites, words, ref sites, ref orders, .. } = *self.space;
        Geometry {
            blocks: [even_sites, sites.len() - even_sites],
            batch_blocks: [1, 1],
            rows: words,
            // A shift can move a bit anywhere within a block, so a block cannot be split into
            // smaller chunks.
            chunk_rows: words,
            bits: orders.bits(),
            is_cumulative: false,
        }
    }

    #[inline(always)]
    fn moves(&self, half: usize, block: usize) -> usize {
        self.edges_of(half, block).len()
    }

    #[inline(always)]
    fn sources<'a>(
        &'a self,
        half: usize,
        block: usize,
        mut visit: impl FnMut(usize, Option<Self::Map<'a>>),
    ) {
        for &(source, shift) in self.edges_of(half, block) {
            let Shift { from, to } = self.space.shift(shift.into());
            visit(source as usize, (from != to).then_some(shift.into()));
        }
    }

    #[inline(always)]
    fn source_chunks<'a>(_: usize, _: usize) -> Option<&'a [u32]>
    where
        Self: 'a,
    {
        None
    }

    #[inline(always)]
    fn pull<'a: 's, 's, C: Chunks + 's>(
        &'a self,
        target: &mut [u64],
        _: usize,
        sources: impl Iterator<Item = &'s (C, usize)>,
    ) {
        let (masks, rows) = (self.space.orders.masks(), self.space.orders.rows());
        for &(ref source, shift_number) in sources {
            let (shift, source) = (self.space.shift(shift_number), source.chunk(0));
            for mask in 0..masks {
                let (source_mask, reorder) = self.space.images.of(shift_number, mask);
                for parity in 0..2 {
                    let source_block = (parity ^ usize::from(shift.is_odd())) * masks + source_mask;
                    let block = &mut target[(parity * masks + mask) * rows..][..rows];
                    kernel::pull(
                        block,
                        0,
                        std::iter::once((&source[source_block * rows..][..rows], reorder)),
                    );
                }
            }
        }
    }
}
