//! Tables of what a move does to a whole block.

use foldhash::HashMap;

use super::kernel::{BitMap, Reorder, RowMap};
use super::orders::{INNER, Orders};
use super::split::Split;
use crate::base::multiset::{Multiset, advance};
use crate::base::report::Stop;
use crate::engine::Account;

/// A tile leaves one place in a sequence and is put in at another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Shift {
    pub from: usize,
    pub to: usize,
}

impl Shift {
    /// Whether it flips the parity of a sequence of distinct tiles.
    pub fn is_odd(self) -> bool {
        self.from.abs_diff(self.to) % 2 == 1
    }

    fn apply(self, items: &mut [u8]) {
        if self.from < self.to {
            items[self.from..=self.to].rotate_left(1);
        } else {
            items[self.to..=self.from].rotate_right(1);
        }
    }
}

/// The mask that a shift leads to, and its reordering as an index into the maps.
type Image = (u32, Reorder<u16, u16>);

/// For each shift that a puzzle makes and each mask, where the shift leads.
pub(crate) struct Shifts {
    images: Vec<Vec<Image>>,
    row_maps: Vec<RowMap>,
    bit_maps: Vec<BitMap>,
}

impl Shifts {
    /// An upper bound on the entries of the tables for `shifts`.
    pub fn entries(split: &Split, shifts: &[Shift]) -> f64 {
        let reach = shifts.iter().map(|shift| shift.from.abs_diff(shift.to)).max().unwrap_or(0);
        let row_maps = split.outer_tiles() * (2 * reach).min(split.outer_tiles());
        shifts.len() as f64 * split.masks() + row_maps as f64 * split.rows()
    }

    /// An entry is an image, or else a row, which takes less.
    pub const ENTRY_BYTES: usize = size_of::<Image>();

    /// `shifts` are later named by their index.
    pub fn new(account: &Account, orders: &Orders, shifts: &[Shift]) -> Result<Self, Stop> {
        let (mut outer_shifts, mut inner_shifts) = (Numbering::default(), Numbering::default());
        let mut images = Vec::new();
        for &shift in shifts {
            images.push(tabulate(account, &orders.masks, shift, |mask, shifted, rank| {
                let sort = mask[shift.from];
                let alike = |places: &[u8]| places.iter().filter(|&&place| place == sort).count();
                let within =
                    Shift { from: alike(&mask[..shift.from]), to: alike(&shifted[..shift.to]) };
                let reorder = match sort {
                    _ if within.from == within.to => Reorder::Nothing,
                    INNER => Reorder::Bits(inner_shifts.number(within) as u16),
                    _ => Reorder::Rows(outer_shifts.number(within) as u16),
                };
                (rank, reorder)
            })?);
        }
        let row_maps = outer_shifts
            .into_list()
            .into_iter()
            .map(|shift| row_map(account, orders, shift))
            .collect::<Result<_, _>>()?;
        let bit_maps =
            inner_shifts.into_list().into_iter().map(|shift| bit_map(orders, shift)).collect();
        Ok(Self { images, row_maps, bit_maps })
    }

    /// Where shift number `shift` takes the block of `mask`. Moves reverse, so this is also the
    /// block to pull from.
    #[inline(always)]
    pub fn image(&self, shift: usize, mask: usize) -> (usize, Reorder<&RowMap, &BitMap>) {
        let (mask, reorder) = self.images[shift][mask];
        let reorder = match reorder {
            Reorder::Nothing => Reorder::Nothing,
            Reorder::Rows(map) => Reorder::Rows(&self.row_maps[usize::from(map)]),
            Reorder::Bits(map) => Reorder::Bits(&self.bit_maps[usize::from(map)]),
        };
        (mask as usize, reorder)
    }
}

/// Gives each distinct shift a number, in the order in which they turn up.
#[derive(Default)]
pub(super) struct Numbering(HashMap<Shift, usize>);

impl Numbering {
    pub fn number(&mut self, shift: Shift) -> usize {
        let next = self.0.len();
        *self.0.entry(shift).or_insert(next)
    }

    pub fn into_list(self) -> Vec<Shift> {
        let mut shifts: Vec<_> = self.0.into_iter().collect();
        shifts.sort_by_key(|&(_, number)| number);
        shifts.into_iter().map(|(shift, _)| shift).collect()
    }
}

/// An entry for each arrangement, made from it, what `shift` turns it into, and that one's rank.
fn tabulate<T>(
    account: &Account,
    arrangements: &Multiset,
    shift: Shift,
    mut entry: impl FnMut(&[u8], &[u8], u32) -> T,
) -> Result<Vec<T>, Stop> {
    let mut table = Vec::new();
    account.reserve(&mut table, arrangements.len())?;
    let (mut items, mut shifted) = (arrangements.first(), arrangements.first());
    for rank in 0..arrangements.len() {
        if rank % 4096 == 0 {
            account.meter.check()?;
        }
        shifted.copy_from_slice(&items);
        shift.apply(&mut shifted);
        table.push(entry(&items, &shifted, arrangements.rank(&shifted) as u32));
        advance(&mut items);
    }
    Ok(table)
}

fn row_map(account: &Account, orders: &Orders, shift: Shift) -> Result<RowMap, Stop> {
    let scratch = Account::new(account.meter, 0);
    let map = RowMap::new(&tabulate(&scratch, &orders.rows, shift, |_, _, rank| rank)?);
    account.charge(map.bytes()).map(|()| map)
}

fn bit_map(orders: &Orders, shift: Shift) -> BitMap {
    BitMap::new(orders.bits.iter().map(|order| {
        let mut shifted = order.clone();
        shift.apply(&mut shifted);
        orders.bit_of(&shifted)
    }))
}
