//! Numbers the placements of a *pattern* (a chosen group of sliding tiles) on a grid, and computes how a move
//! changes the number. The number is an index into a *pattern database*, the table of each placement's
//! distance from the goal. The numbering suits the breadth-first search over bitsets that builds the table.
//!
//! A placement has two parts:
//!
//! - Its *site* is the set of cells that the pattern's tiles occupy, together with the *region*
//!   that holds the blank. A region is a connected component of the unoccupied cells.
//! - Its *order* is the sequence of the tiles on the occupied cells, in reading order.
//!
//! Each site has a *block* of bits in the table, with one bit for each order. The orders that an even number
//! of swaps can sort come first, and then the odd ones. Within each part, the bits are laid out as described
//! in [`crate::board::bitset`].
//!
//! A move changes the order by a *shift*, which takes one tile out of the sequence and inserts it
//! again. If tile `a` moves down past `b` and `c` in reading order, for example, `a b c` becomes
//! `b c a`.
//!
//! A site's *colour* is the parity of the number of its occupied cells that would be dark on a
//! chessboard. Every move changes the colour.

use crate::base::multiset::is_odd;
use crate::base::multiset::{advance, inverse};
use crate::base::report::Stop;
use crate::board::bitset::{MoveTables, Orders, Shift, Split};
use crate::board::puzzle::graph::Grid;
use crate::board::puzzle::rules::Code;
use crate::engine::Reservation;
use std::sync::OnceLock;

/// A set of cells, with one bit for each cell.
pub(super) type CellSet = u32;

/// The index of an order's bit within a block. It fits 16 bits, because the largest pattern, of
/// eight tiles, has blocks of 672 words.
pub(super) type OrderIndex = u16;

/// A set of cells is numbered by adding two table entries: one for its part in the first
/// `LOW_CELLS` cells, and one for its part in the other `HIGH_CELLS`.
const LOW_CELLS: usize = 12;
const HIGH_CELLS: usize = 13;

/// The sites that have the same occupied cells, and differ only in the blank's region. They are
/// numbered consecutively from `first`. The struct takes a quarter of a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct SetOfSites {
    first: u32,
    /// `cells_with_bit[b]` is the union of the regions whose index among these sites has bit `b`
    /// set. Three bits are enough, because eight tiles divide the other cells into at most eight
    /// regions.
    cells_with_bit: [CellSet; 3],
}

#[derive(Clone, Copy)]
pub(super) struct PatternSite {
    pub occupied: CellSet,
    pub region: CellSet,
}

/// A move of one of the pattern's tiles to a neighbouring cell in the blank's region.
#[derive(Clone, Copy)]
pub(super) struct PatternMove {
    pub from: usize,
    pub to: usize,
}

/// The numbering for one grid and one number of tiles. All patterns of that size share it.
pub(super) struct Placements {
    pub grid: Grid,
    pub tiles: usize,
    cells: usize,
    /// The number of 64-bit words in a block.
    pub words: usize,
    pub orders: Orders,
    pub images: MoveTables,
    /// All sites. The first `even_sites` have the even colour, and the rest the odd colour.
    pub sites: Vec<PatternSite>,
    pub even_sites: usize,
    /// For each high part of a set, the number of the first set with that high part.
    first_with_high: Box<[u32; 1 << HIGH_CELLS]>,
    /// For each low part of a set, its rank among the low parts with equally many cells.
    rank_of_low: Box<[u16; 1 << LOW_CELLS]>,
    /// Indexed by the number of the set of occupied cells.
    sets: Vec<SetOfSites>,
    /// For each shift and each word of a block: the word to which the shift takes it, and an index
    /// into `bit_images`.
    word_images: Vec<(u16, u8)>,
    /// The ways in which shifts rearrange a word. Each gives the new position of every bit.
    bit_images: Vec<[u8; 64]>,
    /// The index of each order, by the [`lehmer_code`] of the tiles' cells. Few searches need it.
    by_lehmer_code: OnceLock<Vec<OrderIndex>>,
}

/// The rank of the order of `cells` among all their orders.
#[inline]
fn lehmer_code(cells: &[usize]) -> usize {
    let digit = |at: usize| cells[at + 1..].iter().filter(|&&later| later < cells[at]).count();
    (0..cells.len()).fold(0, |code, at| code * (cells.len() - at) + digit(at))
}

pub(super) fn cells_of(mut set: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

impl Placements {
    pub fn new(memory: &Reservation, grid: Grid, tiles: usize) -> Result<Self, Stop> {
        let orders = Orders::new(Split::with_twins(&(0..tiles as Code).collect::<Vec<_>>()));
        let all_shifts: Vec<Shift> =
            (0..tiles * tiles).map(|pair| Shift { from: pair / tiles, to: pair % tiles }).collect();
        let shuffles: Vec<_> = all_shifts.iter().map(|shift| shift.shuffle(tiles)).collect();
        let mut space = Self {
            grid,
            tiles,
            cells: grid.rows * grid.columns,
            words: 2 * orders.masks() * orders.rows(),
            images: MoveTables::new(memory, &orders, &shuffles)?,
            orders,
            sites: Vec::new(),
            even_sites: 0,
            first_with_high: Box::new([0; 1 << HIGH_CELLS]),
            rank_of_low: Box::new([0; 1 << LOW_CELLS]),
            sets: Vec::new(),
            word_images: Vec::new(),
            by_lehmer_code: OnceLock::new(),
            bit_images: vec![std::array::from_fn(|bit| bit as u8)],
        };
        let sets = space.number_sets();
        space.number_sites(memory, &sets)?;
        space.tabulate_images(memory, &all_shifts)?;
        Ok(space)
    }

    /// Fills the two tables that number the sets of `tiles` cells, and returns all those sets in
    /// order.
    fn number_sets(&mut self) -> Vec<CellSet> {
        let mut lows_by_size = vec![Vec::new(); LOW_CELLS + 1];
        for low in 0..1 << self.cells.min(LOW_CELLS) {
            let alike: &mut Vec<CellSet> = &mut lows_by_size[CellSet::count_ones(low) as usize];
            self.rank_of_low[low as usize] = alike.len() as u16;
            alike.push(low);
        }
        let mut sets = Vec::new();
        for high in 0..1 << self.cells.saturating_sub(LOW_CELLS) {
            self.first_with_high[high as usize] = sets.len() as u32;
            if let Some(missing) = self.tiles.checked_sub(CellSet::count_ones(high) as usize) {
                sets.extend(lows_by_size[missing].iter().map(|low| high << LOW_CELLS | low));
            }
        }
        sets
    }

    /// Lists all sites, finding the regions of each set by flood fill.
    fn number_sites(&mut self, memory: &Reservation, sets: &[CellSet]) -> Result<(), Stop> {
        self.sets = memory.filled(SetOfSites::default(), sets.len())?;
        let board = self.cells_where(|_, _| true);
        let dark = self.cells_where(|row, column| (row + column) % 2 == 1);
        let neighbours = self.neighbour_finder();
        for colour in 0..2 {
            self.even_sites = self.sites.len();
            for (number, &occupied) in
                sets.iter().enumerate().filter(|(_, set)| (*set & dark).count_ones() % 2 == colour)
            {
                let (mut free, first_site) = (board & !occupied, self.sites.len());
                self.sets[number].first = first_site as u32;
                while free != 0 {
                    let mut region = free & free.wrapping_neg();
                    while neighbours(region) & free & !region != 0 {
                        region |= neighbours(region) & free;
                    }
                    free &= !region;
                    for bit in cells_of((self.sites.len() - first_site) as CellSet) {
                        self.sets[number].cells_with_bit[bit] |= region;
                    }
                    memory.push(&mut self.sites, PatternSite { occupied, region })?;
                }
            }
        }
        Ok(())
    }

    /// Flattens the bitset BFS's tables for whole blocks into `word_images` and `bit_images`, so
    /// that applying a shift to a single order takes two lookups.
    fn tabulate_images(&mut self, memory: &Reservation, shifts: &[Shift]) -> Result<(), Stop> {
        let (masks, rows) = (self.orders.masks(), self.orders.rows());
        memory.reserve(&mut self.word_images, shifts.len() * self.words)?;
        for (number, shift) in shifts.iter().enumerate() {
            for block in 0..2 * masks {
                let (mask, reorder) = self.images.of(number, block % masks);
                let first = (((block / masks) ^ usize::from(shift.is_odd())) * masks + mask) * rows;
                let mut bits = 0;
                if let Some(map) = reorder.bits {
                    bits = self.bit_images.iter().take_while(|known| **known != map.images).count();
                    self.bit_images.resize(self.bit_images.len().max(bits + 1), map.images);
                }
                let row_image = |row| reorder.rows.map_or(row, |map| map.image(row));
                self.word_images
                    .extend((0..rows).map(|row| ((first + row_image(row)) as u16, bits as u8)));
            }
        }
        Ok(())
    }

    fn cells_where(&self, is_in: impl Fn(usize, usize) -> bool) -> CellSet {
        let cells = (0..self.cells).map(|cell| (cell, self.grid.locate(cell)));
        cells.filter(|&(_, (row, column))| is_in(row, column)).map(|(cell, _)| 1 << cell).sum()
    }

    /// Returns a function that maps a set of cells to the set of their neighbours. The result may
    /// also have bits past the last cell of the grid.
    fn neighbour_finder(&self) -> impl Fn(CellSet) -> CellSet + Copy + use<> {
        let (columns, not_first_column) =
            (self.grid.columns, self.cells_where(|_, column| column > 0));
        move |set| {
            (set << 1 & not_first_column)
                | (set & not_first_column) >> 1
                | set << columns
                | set >> columns
        }
    }

    /// Returns a function that lists the moves from a site.
    pub fn move_generator(
        &self,
    ) -> impl Fn(PatternSite) -> Box<dyn Iterator<Item = PatternMove>> + use<> {
        let neighbours = self.neighbour_finder();
        move |PatternSite { occupied, region }| {
            Box::new(cells_of(occupied).flat_map(move |from| {
                cells_of(neighbours(1 << from) & region).map(move |to| PatternMove { from, to })
            }))
        }
    }

    /// Returns the number of the site with these occupied cells and the blank on cell `blank`.
    #[inline(always)]
    pub fn site(&self, occupied: CellSet, blank: usize) -> usize {
        let (high, low) = (occupied as usize >> LOW_CELLS, occupied as usize % (1 << LOW_CELLS));
        let number =
            self.first_with_high[high % (1 << HIGH_CELLS)] + u32::from(self.rank_of_low[low]);
        let SetOfSites { first, cells_with_bit: [ones, twos, fours] } = self.sets[number as usize];
        (first + (ones >> blank & 1) + 2 * (twos >> blank & 1) + 4 * (fours >> blank & 1)) as usize
    }

    /// Returns the occupied cells after a move, and the number of the move's shift.
    #[inline(always)]
    pub fn apply(
        &self,
        occupied: CellSet,
        PatternMove { from, to }: PatternMove,
    ) -> (CellSet, usize) {
        let others = occupied ^ 1 << from;
        let place = |cell: usize| (others & ((1 << cell) - 1)).count_ones() as usize;
        (others | 1 << to, place(from) * self.tiles + place(to))
    }

    pub fn shift(&self, number: usize) -> Shift {
        Shift { from: number / self.tiles, to: number % self.tiles }
    }

    /// Returns the index of the order `tiles`. The tiles are numbered from 0, in the order of their
    /// goal cells.
    pub fn order(&self, tiles: &[Code]) -> OrderIndex {
        let position = self.orders.locate(tiles);
        let block = usize::from(is_odd(tiles)) * self.orders.masks() + position.mask;
        ((block * self.orders.rows() + position.row) * 64 + position.bit) as OrderIndex
    }

    /// The index of the order in which the tiles stand, if they are on `cells`. It is much faster than
    /// [`order`](Self::order), once its table has been filled.
    pub fn order_on(&self, cells: &[usize]) -> OrderIndex {
        let fill = || {
            let (mut places, mut orders) = (Vec::from_iter(0..self.tiles as Code), Vec::new());
            loop {
                orders.push(self.order(&inverse(&places)));
                if !advance(&mut places) {
                    return orders;
                }
            }
        };
        self.by_lehmer_code.get_or_init(fill)[lehmer_code(cells)]
    }

    #[inline(always)]
    pub fn order_after(&self, order: OrderIndex, shift: usize) -> OrderIndex {
        let (word, bits) = self.word_images[shift * self.words + usize::from(order / 64)];
        word * 64 + OrderIndex::from(self.bit_images[usize::from(bits)][usize::from(order % 64)])
    }

    /// The size of one pattern's table.
    pub fn table_bytes(&self) -> usize {
        self.sites.len() * self.words * size_of::<u64>()
    }

    /// The memory that the large lists in this struct take.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.sites) + size_of_val(&*self.sets) + size_of_val(&*self.word_images)
    }
}
