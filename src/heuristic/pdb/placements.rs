//! The placements of a pattern's tiles on a grid, numbered for the sweep.
//!
//! A *site* is a set of occupied cells with one region of the free cells, which holds the blank.
//! Each site has a *slab* of bits, one for each order of the tiles on those cells: even orders
//! first, then odd ones, each laid out by mask, row and bit as in any sweep.

use crate::base::multiset::is_odd;
use crate::base::report::Stop;
use crate::bitset::{Images, Orders, Shift, Split};
use crate::engine::Reservation;
use crate::puzzle::graph::Grid;
use crate::puzzle::rules::Code;

/// A set of cells, a bit each.
pub(super) type CellSet = u32;

/// A bit of a slab, which has 672 words for the largest pattern, of eight tiles.
pub(super) type OrderIndex = u16;

/// A set is numbered through two tables, for its cells below and from this one.
const LOW_CELLS: usize = 12;
const HIGH_CELLS: usize = 13;

/// The sites of one occupied set, in a quarter of a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct SetOfSites {
    first: u32,
    /// For each bit of a site's place among them, the cells of the regions that have it. Eight
    /// tiles part the other cells of a grid into at most eight regions.
    cells_with_bit: [CellSet; 3],
}

#[derive(Clone, Copy)]
pub(super) struct PatternSite {
    pub occupied: CellSet,
    pub region: CellSet,
}

/// One of a pattern's tiles going into the blank's region.
#[derive(Clone, Copy)]
pub(super) struct PatternMove {
    pub from: usize,
    pub to: usize,
}

pub(super) struct Placements {
    pub grid: Grid,
    pub tiles: usize,
    cells: usize,
    /// Words in a slab.
    pub words: usize,
    pub orders: Orders,
    pub images: Images,
    /// Those whose colour is even come first: every move leads from one colour to the other.
    pub sites: Vec<PatternSite>,
    pub even_sites: usize,
    first_with_high: Box<[u32; 1 << HIGH_CELLS]>,
    rank_of_low: Box<[u16; 1 << LOW_CELLS]>,
    /// By the number of the occupied set.
    sets: Vec<SetOfSites>,
    /// By shift, then word: the word that it leads to, and which of `bit_images` applies.
    word_images: Vec<(u16, u8)>,
    bit_images: Vec<[u8; 64]>,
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
            images: Images::new(memory, &orders, &shuffles)?,
            orders,
            sites: Vec::new(),
            even_sites: 0,
            first_with_high: Box::new([0; 1 << HIGH_CELLS]),
            rank_of_low: Box::new([0; 1 << LOW_CELLS]),
            sets: Vec::new(),
            word_images: Vec::new(),
            bit_images: vec![std::array::from_fn(|bit| bit as u8)],
        };
        let sets = space.number_sets();
        space.number_sites(memory, &sets)?;
        space.tabulate_images(memory, &all_shifts)?;
        Ok(space)
    }

    /// Every set of `tiles` cells, in the order of their numbers.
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

    /// Flattens the sweep's tables, so that following one entry through a move takes two lookups.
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

    /// A function from a set of cells to the cells next to them, and some off the board's end.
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

    /// A function from a site to its moves.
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

    #[inline(always)]
    pub fn site(&self, occupied: CellSet, blank: usize) -> usize {
        let (high, low) = (occupied as usize >> LOW_CELLS, occupied as usize % (1 << LOW_CELLS));
        let number =
            self.first_with_high[high % (1 << HIGH_CELLS)] + u32::from(self.rank_of_low[low]);
        let SetOfSites { first, cells_with_bit: [ones, twos, fours] } = self.sets[number as usize];
        (first + (ones >> blank & 1) + 2 * (twos >> blank & 1) + 4 * (fours >> blank & 1)) as usize
    }

    /// The cells occupied after a move, and the number of its shift.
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

    /// The order of tiles that are numbered by their goal cells.
    pub fn order(&self, tiles: &[Code]) -> OrderIndex {
        let position = self.orders.locate(tiles);
        let block = usize::from(is_odd(tiles)) * self.orders.masks() + position.mask;
        ((block * self.orders.rows() + position.row) * 64 + position.bit) as OrderIndex
    }

    #[inline(always)]
    pub fn order_after(&self, order: OrderIndex, shift: usize) -> OrderIndex {
        let (word, bits) = self.word_images[shift * self.words + usize::from(order / 64)];
        word * 64 + OrderIndex::from(self.bit_images[usize::from(bits)][usize::from(order % 64)])
    }

    /// The memory of one pattern's table.
    pub fn table_bytes(&self) -> usize {
        self.sites.len() * self.words * size_of::<u64>()
    }

    /// The memory of the large tables here.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.sites) + size_of_val(&*self.sets) + size_of_val(&*self.word_images)
    }
}
