//! Lookup tables with which the bitset BFS, a breadth-first search with one bit for each board, applies a
//! move to many boards at once.
//!
//! Each board is one bit in a *block*, which is an array of 64-bit words called *rows*. A few chosen
//! tiles are called *inner*. All the boards of a block have them in the same set of places, its *mask*.
//! For each move and mask, the tables give the new mask, and how the rows and the bits in each row
//! are reordered. `bitset/mod.rs` has an example.

use foldhash::HashMap;

use super::kernel::{BitMap, Reorder, RowMap};
use super::orders::{INNER, Orders};
use super::shuffle::Shuffle;
use crate::base::multiset::{Multiset, advance};
use crate::base::report::Stop;
use crate::engine::Reservation;

/// The result of applying one shuffle to one mask: the new mask, and indices into `row_maps` and
/// `bit_maps`. An index is `u32::MAX` if the rows or bits keep their order.
#[derive(Clone, Copy)]
struct Image {
    mask: u32,
    rows: u32,
    bits: u32,
}

/// The [`Image`] of every mask under every shuffle that a puzzle's moves make.
pub(crate) struct MoveTables {
    /// Indexed by shuffle and then by mask.
    images: Vec<Vec<Image>>,
    row_maps: Vec<RowMap>,
    bit_maps: Vec<BitMap>,
}

impl MoveTables {
    /// Builds the tables. [`of`](Self::of) identifies a shuffle by its index in `shuffles`.
    pub fn new(memory: &Reservation, orders: &Orders, shuffles: &[Shuffle]) -> Result<Self, Stop> {
        let scratch = Reservation::new(memory.monitor, 0);
        let (mut outer, mut inner) =
            (SubShuffles::new(orders.rows()), SubShuffles::new(orders.bits()));
        let mut images = Vec::new();
        for shuffle in shuffles {
            images.push(tabulate(memory, &orders.masks, shuffle, |mask, rank| {
                Ok(Image {
                    mask: rank,
                    rows: outer.number(&scratch, shuffle, |place| mask[place] != INNER)?,
                    bits: inner.number(&scratch, shuffle, |place| mask[place] == INNER)?,
                })
            })?);
        }
        let row_maps = outer.list().map(|part| row_map(memory, orders, part));
        let bit_maps = inner.list().map(|part| bit_map(memory, orders, part));
        Ok(Self {
            images,
            row_maps: row_maps.collect::<Result<_, _>>()?,
            bit_maps: bit_maps.collect::<Result<_, _>>()?,
        })
    }

    /// The mask that shuffle number `shuffle` turns `mask` into, and how the block is reordered.
    #[inline(always)]
    pub fn of(&self, shuffle: usize, mask: usize) -> (usize, Reorder<'_>) {
        let Image { mask, rows, bits } = self.images[shuffle][mask];
        let (rows, bits) = (self.row_maps.get(rows as usize), self.bit_maps.get(bits as usize));
        (mask as usize, Reorder { rows, bits })
    }
}

/// Numbers the distinct effects that shuffles have on the inner tiles alone, or on the outer tiles
/// alone, in the order in which they are first seen. Equal effects then share one map.
///
/// For example, the shuffle from `a X b c Y` to `b a X c Y` swaps the first two inner tiles (lower
/// case), and has no effect on the order of the outer tiles.
struct SubShuffles {
    /// The number of orders that those tiles have.
    orders: usize,
    numbers: HashMap<Shuffle, u32>,
    /// Scratch space.
    part: Shuffle,
}

impl SubShuffles {
    fn new(orders: usize) -> Self {
        Self { orders, numbers: HashMap::default(), part: Shuffle { sources: Vec::new() } }
    }

    /// The number of the effect that `whole` has on the tiles whose places pass `is_included`, or
    /// `u32::MAX` if those tiles keep their order.
    fn number(
        &mut self,
        memory: &Reservation,
        whole: &Shuffle,
        is_included: impl Fn(usize) -> bool,
    ) -> Result<u32, Stop> {
        if self.orders == 1 {
            return Ok(u32::MAX);
        }
        let mut among_included = [0; 256];
        let places = (0..whole.sources.len()).filter(|&place| is_included(place));
        places.zip(0..=u8::MAX).for_each(|(place, nth)| among_included[place] = nth);
        let sources = whole.sources.iter().map(|&source| usize::from(source));
        self.part.sources.clear();
        self.part
            .sources
            .extend(sources.filter(|&place| is_included(place)).map(|place| among_included[place]));
        if !self.part.moves_any() {
            return Ok(u32::MAX);
        } else if !self.numbers.contains_key(&self.part) {
            memory.add_bytes(4 * size_of::<(Shuffle, u32)>() + self.part.sources.len())?;
            self.numbers.insert(self.part.clone(), self.numbers.len() as u32);
        }
        Ok(self.numbers[&self.part])
    }

    fn list(&self) -> impl Iterator<Item = &Shuffle> {
        let mut parts: Vec<_> = self.numbers.iter().collect();
        parts.sort_unstable_by_key(|&(_, number)| number);
        parts.into_iter().map(|(part, _)| part)
    }
}

/// Builds a table with one item for each arrangement. `entry` makes the item from the arrangement
/// and from the rank that the arrangement has after `shuffle` is applied.
fn tabulate<T>(
    memory: &Reservation,
    arrangements: &Multiset,
    shuffle: &Shuffle,
    mut entry: impl FnMut(&[u8], u32) -> Result<T, Stop>,
) -> Result<Vec<T>, Stop> {
    let mut table = Vec::new();
    memory.reserve(&mut table, arrangements.len())?;
    let (mut items, mut shuffled) = (arrangements.first(), Vec::new());
    for rank in 0..arrangements.len() {
        if rank % 4096 == 0 {
            memory.monitor.check()?;
        }
        shuffle.apply(&items, &mut shuffled);
        table.push(entry(&items, arrangements.rank(&shuffled) as u32)?);
        advance(&mut items);
    }
    Ok(table)
}

fn row_map(memory: &Reservation, orders: &Orders, part: &Shuffle) -> Result<RowMap, Stop> {
    let scratch = Reservation::new(memory.monitor, 0);
    let map = RowMap::new(&tabulate(&scratch, &orders.rows, part, |_, rank| Ok(rank))?);
    memory.add_bytes(map.bytes()).map(|()| map)
}

fn bit_map(memory: &Reservation, orders: &Orders, part: &Shuffle) -> Result<BitMap, Stop> {
    memory.monitor.check()?;
    let mut shuffled = Vec::new();
    let map = BitMap::new(orders.bits.iter().map(|order| {
        part.apply(order, &mut shuffled);
        orders.bit_of(&shuffled)
    }));
    memory.add_bytes(map.bytes()).map(|()| map)
}
