//! Where each board of a puzzle has its bit, and how much memory that takes.
//!
//! The bits lie in two halves, and the levels take turns: each is pulled into one half from the
//! other, so a level never reads what it writes.
//!
//! With distinct labels every move swaps two things (a tile and the blank), so every board can be
//! reached only at even depths or only at odd ones, on any graph. The same holds on a bipartite
//! graph with any labels. Each board then lives in one half. Otherwise both halves have room for
//! every board, and each level *carries* the one before it across.

use super::blocks::{Blocks, Geometry, Spot};
use super::kernel::{self, BitMap, CHUNK_ROWS, Chunks, Reorder, RowMap};
use super::orders::{Orders, Position};
use super::shifts::{Numbering, Shift, Shifts};
use super::split::Split;
use crate::base::multiset::is_odd;
use crate::base::report::Stop;
use crate::engine::{Account, Meter};
use crate::puzzle::graph::Graph;
use crate::puzzle::rules::{BLANK, Code};

/// A segment numbers its pages in 21 bits.
const MAX_ROWS: f64 = 1e9;

/// A cell of the blank, within one half.
struct Site {
    /// The cell's index in reading order.
    place: usize,
    /// For each move: the site of the other half that it leads to, and the index of its shift.
    moves: Vec<(usize, usize)>,
}

/// The shape of a sweep, known before anything large is allocated.
pub(crate) struct Plan {
    start: Vec<Code>,
    /// The cells that the blank can reach, in the order in which tiles are read.
    reading_order: Vec<usize>,
    split: Split,
    has_twins: bool,
    carries: bool,
    sites: [Vec<Site>; 2],
    shifts: Vec<Shift>,
}

impl Plan {
    /// `many_centres` is for a ball that grows from several boards, which may lie in both halves.
    pub fn new(graph: &Graph, start: &[Code], many_centres: bool) -> Self {
        let blank = start.iter().take_while(|&&code| code != BLANK).count();
        let reading_order = reading_order(graph, blank);
        let (blank_place, tiles) = read(&reading_order, start);
        let is_distinct = tiles.iter().enumerate().all(|(at, tile)| !tiles[..at].contains(tile));
        let has_twins = is_distinct && !many_centres;
        let is_bipartite = graph.is_bipartite_around(blank);
        let carries = many_centres || !(is_distinct || is_bipartite);

        // Where colours tell the halves apart, each half has the blank on one colour only.
        let steps = graph.distances([reading_order[blank_place]]);
        let places = [0, 1].map(|half| {
            let is_of_colour = |cell: usize| steps[cell].is_some_and(|steps| steps % 2 == half);
            let in_half =
                |&place: &usize| carries || !is_bipartite || is_of_colour(reading_order[place]);
            (0..reading_order.len()).filter(in_half).collect::<Vec<_>>()
        });
        let (sites, shifts) = join_sites(graph, &reading_order, &places);

        let split = Split::with_twins(&tiles);
        let mut plan =
            Self { start: start.to_vec(), reading_order, split, has_twins, carries, sites, shifts };
        if !has_twins {
            plan.split = Split::cheapest(&tiles, |split| plan.weight_with(split, 1));
        }
        plan
    }

    pub fn carries(&self) -> bool {
        self.carries
    }

    /// The boards that have a bit. The reachable ones may be fewer.
    pub fn states(&self) -> f64 {
        let sites = self.sites[0].len() + if self.carries { 0 } else { self.sites[1].len() };
        sites as f64 * self.split.masks() * self.split.rows() * self.split.bits()
    }

    /// About the bytes of both halves, for this many balls, and of the tables; `u64::MAX` if that is
    /// past counting. It picks the split and which puzzles deal by the sweep, so seeds depend on it.
    pub fn weight(&self, balls: usize) -> u64 {
        self.weight_with(&self.split, balls) as u64
    }

    /// The bytes of the smaller half, which is the least that a ball holds when it is widest.
    pub fn half_bytes(&self) -> u64 {
        let blocks = self.sites[0].len().min(self.sites[1].len()) as f64 * self.split.masks();
        (blocks * self.split.rows() * size_of::<u64>() as f64) as u64
    }

    /// About the memory for this many balls that keep no older half.
    pub fn bytes(&self, balls: usize) -> u64 {
        let tables = self.table_bytes_with(&self.split) as u64;
        (self.half_bytes() / 5).saturating_mul(6 * balls as u64).saturating_add(tables)
    }

    /// A rough figure for the time that this many balls take, to weigh against other methods.
    pub fn nanoseconds(&self, balls: usize) -> f64 {
        const PER_BYTE: f64 = 1.0;
        const PER_RANKED_TILE: f64 = 5.0;
        let ranked_tiles =
            Shifts::entries(&self.split, &self.shifts) * self.reading_order.len() as f64;
        self.weight_with(&self.split, balls) * PER_BYTE + ranked_tiles * PER_RANKED_TILE
    }

    fn weight_with(&self, split: &Split, balls: usize) -> f64 {
        if split.rows().max(split.masks()) >= f64::from(u32::MAX) {
            return f64::INFINITY;
        }
        let blocks = (self.sites[0].len() + self.sites[1].len()) as f64 * split.masks();
        let chunks = (split.rows() / CHUNK_ROWS as f64).ceil();
        let block_bytes = split.rows() * size_of::<u64>() as f64 + 16.0 + 4.0 * chunks;
        balls as f64 * blocks * block_bytes + self.table_bytes_with(split)
    }

    fn table_bytes_with(&self, split: &Split) -> f64 {
        Shifts::entries(split, &self.shifts) * Shifts::ENTRY_BYTES as f64
    }

    /// All that decides where a board has its bit and which bits are neighbours.
    pub fn describe(&self) -> String {
        let moves: Vec<Vec<_>> = self
            .sites
            .iter()
            .map(|sites| sites.iter().map(|site| (site.place, &site.moves)).collect())
            .collect();
        let shifts: Vec<_> = self.shifts.iter().map(|shift| (shift.from, shift.to)).collect();
        let Self { start, reading_order, split: Split { inner, outer }, carries, .. } = self;
        format!("{start:?} {reading_order:?} {inner:?} {outer:?} {carries} {moves:?} {shifts:?}")
    }
}

/// The sites of each half, whose blanks are on `places`, and the shifts that their moves make.
fn join_sites(
    graph: &Graph,
    reading_order: &[usize],
    places: &[Vec<usize>; 2],
) -> ([Vec<Site>; 2], Vec<Shift>) {
    let (mut sites, mut shifts) = ([Vec::new(), Vec::new()], Numbering::default());
    for half in 0..2 {
        for &place in &places[half] {
            let neighbours = graph.neighbours(reading_order[place]);
            let mut moves = Vec::new();
            for (site, &to) in places[1 - half].iter().enumerate() {
                if neighbours.contains(&(reading_order[to] as u8)) {
                    moves.push((site, shifts.number(shift(place, to))));
                }
            }
            sites[half].push(Site { place, moves });
        }
    }
    (sites, shifts.into_list())
}

/// The shift made by the blank going from `place` to `to`.
fn shift(place: usize, to: usize) -> Shift {
    if to > place { Shift { from: to - 1, to: place } } else { Shift { from: to, to: place - 1 } }
}

/// A grid is read along its short side, there and back, so that a moving tile passes few others
/// and often none.
fn reading_order(graph: &Graph, blank: usize) -> Vec<usize> {
    let steps = graph.distances([blank]);
    let mut cells: Vec<usize> = (0..graph.cells()).filter(|&cell| steps[cell].is_some()).collect();
    if let Some(grid) = graph.grid() {
        cells.sort_by_key(|&cell| {
            let (row, column) = grid.locate(cell);
            let (line, along) =
                if grid.columns > grid.rows { (column, row) } else { (row, column) };
            (line, if line % 2 == 0 { along } else { usize::MAX - along })
        });
    }
    cells
}

/// The blank's place and the sequence of tiles.
fn read(reading_order: &[usize], board: &[Code]) -> (usize, Vec<Code>) {
    let codes = || reading_order.iter().map(|&cell| board[cell]);
    (
        codes().take_while(|&code| code != BLANK).count(),
        codes().filter(|&code| code != BLANK).collect(),
    )
}

/// A plan with its tables built.
pub(crate) struct Layout<'a> {
    plan: Plan,
    orders: Orders,
    shifts: Shifts,
    /// Holds the memory of the tables.
    _account: Account<'a>,
}

impl<'a> Layout<'a> {
    /// Refuses at once if the memory limit cannot hold `balls` of this plan, or its tables if there are none.
    pub fn new(meter: &'a Meter<'a>, plan: Plan, balls: usize) -> Result<Self, Stop> {
        /// More than one machine can address, and than any set of them can store.
        const MOST_BYTES: [u64; 2] = [1 << 46, 1 << 50];
        let least = plan.half_bytes().saturating_mul(balls as u64).max(plan.bytes(0));
        if plan.weight(1) > MOST_BYTES[1] || plan.split.rows() > MAX_ROWS {
            return Err(Stop::WillNotFit {
                bytes: plan.weight(balls.max(1)).max(plan.bytes(balls)),
            });
        } else if least > meter.max_memory().min(MOST_BYTES[0]) {
            return Err(Stop::WillNotFit { bytes: plan.bytes(balls) });
        }
        let (account, orders) = (Account::new(meter, 0), Orders::new(plan.split.clone()));
        let shifts = Shifts::new(&account, &orders, &plan.shifts)?;
        Ok(Self { plan, orders, shifts, _account: account })
    }

    /// `None` for a board that the start certainly cannot reach.
    pub fn locate(&self, board: &[Code]) -> Option<Spot> {
        let plan = &self.plan;
        let is_frozen = |cell: &usize| !plan.reading_order.contains(cell);
        if (0..board.len()).filter(is_frozen).any(|cell| board[cell] != plan.start[cell]) {
            return None;
        }
        let (place, tiles) = read(&plan.reading_order, board);
        let fits = |&half: &usize| self.parity(half, place).is_none_or(|odd| odd == is_odd(&tiles));
        let site_in = |half: usize| {
            Some((half, plan.sites[half].iter().position(|site| site.place == place)?))
        };
        let (half, site) = (0..2).filter(fits).find_map(site_in)?;
        let Position { mask, row, bit } = self.orders.locate(&tiles);
        let word = self.block(half, mask, site) * self.orders.rows() + row;
        Some(Spot { half, bit: word as u64 * 64 + bit as u64 })
    }

    pub fn board(&self, Spot { half, bit }: Spot) -> Vec<Code> {
        let (word, rows) = ((bit / 64) as usize, self.orders.rows());
        let (mask, site) = self.mask_and_site(half, word / rows);
        let position = Position { mask, row: word % rows, bit: (bit % 64) as usize };
        let mut tiles = self.orders.tiles(position, self.parity(half, site.place));
        tiles.insert(site.place, BLANK);
        let mut board = self.plan.start.clone();
        for (&cell, code) in self.plan.reading_order.iter().zip(tiles) {
            board[cell] = code;
        }
        board
    }

    /// Blocks go by mask, then by site: a move changes the mask little or not at all, so the
    /// blocks that one pulls from were mostly just read and are still in the cache.
    #[inline(always)]
    fn block(&self, half: usize, mask: usize, site: usize) -> usize {
        mask * self.plan.sites[half].len() + site
    }

    #[inline(always)]
    fn mask_and_site(&self, half: usize, block: usize) -> (usize, &Site) {
        let sites = &self.plan.sites[half];
        (block / sites.len(), &sites[block % sites.len()])
    }

    /// With twins, whether the sequences of a site are odd. A move flips the half and takes a tile
    /// past one fewer than the places it goes, so half + place + parity stays even or odd.
    fn parity(&self, half: usize, place: usize) -> Option<bool> {
        let (start_place, start_tiles) = read(&self.plan.reading_order, &self.plan.start);
        self.plan.has_twins.then(|| is_odd(&start_tiles) ^ ((half + place + start_place) % 2 == 1))
    }
}

impl Blocks for Layout<'_> {
    type Map<'a>
        = Reorder<&'a RowMap, &'a BitMap>
    where
        Self: 'a;

    fn geometry(&self) -> Geometry {
        Geometry {
            blocks: [0, 1].map(|half| self.orders.masks() * self.plan.sites[half].len()),
            rows: self.orders.rows(),
            kin: [0, 1].map(|half| self.plan.sites[half].len()),
            chunk_rows: CHUNK_ROWS,
            bits: self.orders.bits(),
            carries: self.plan.carries,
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
        for &(site, shift) in &site.moves {
            let (mask, reorder) = self.shifts.image(shift, mask);
            visit(self.block(1 - half, mask, site), reorder.unless_nothing());
        }
    }

    #[inline(always)]
    fn feeders<'a>(map: Self::Map<'a>, chunk: usize) -> Option<&'a [u32]>
    where
        Self: 'a,
    {
        if let Reorder::Rows(map) = map { Some(map.feeders(chunk)) } else { None }
    }

    #[inline(always)]
    fn pull<'a>(
        &'a self,
        target: &mut [u64],
        chunk: usize,
        source: &impl Chunks,
        map: Self::Map<'a>,
    ) {
        kernel::pull(target, chunk, source, map);
    }
}
