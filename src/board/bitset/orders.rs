//! Converts between a board's sequence of tiles and the three numbers that locate its bit in the bitset BFS,
//! a breadth-first search with one bit for each board.
//!
//! A few chosen tiles are called *inner*, and the rest *outer*. The *mask* says which places of the sequence
//! hold inner tiles. The *row* numbers the order of the outer tiles, and selects a 64-bit word. The *bit*
//! numbers the order of the inner tiles, and selects a bit of that word. With inner tiles `a b c`, the
//! sequence `a X b c Y` has the mask `i o i i o`, the row of `X Y` and the bit of `a b c`.

use super::split::{Split, TileKind};
use crate::base::multiset::{Multiset, advance, is_odd};
use crate::board::puzzle::rules::Code;

/// A mask is a sequence of `OUTER` and `INNER`, with one value for each place.
const OUTER: u8 = 0;
pub(super) const INNER: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub mask: usize,
    pub row: usize,
    pub bit: usize,
}

/// Numbers the masks, the orders of the outer tiles and the orders of the inner tiles.
pub(crate) struct Orders {
    split: Split,
    pub(super) masks: Multiset,
    pub(super) rows: Multiset,
    /// The order of the inner tiles that each bit stands for.
    pub(super) bits: Vec<Vec<u8>>,
}

impl Orders {
    pub fn new(split: Split) -> Self {
        let multiset = |kinds: &[TileKind]| Multiset::new(kinds.iter().map(Vec::len).collect());
        Self {
            masks: Multiset::new(vec![split.outer_tiles(), split.inner_tiles()]),
            rows: multiset(&split.outer),
            bits: by_insertion(multiset(&split.inner).first(), split.inner.len()),
            split,
        }
    }

    pub fn masks(&self) -> usize {
        self.masks.len()
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    pub fn bits(&self) -> usize {
        self.bits.len()
    }

    pub(super) fn bit_of(&self, inner: &[u8]) -> usize {
        self.bits.iter().take_while(|order| *order != inner).count()
    }

    pub fn locate(&self, tiles: &[Code]) -> Position {
        let kind_in = |kinds: &[TileKind], tile| {
            kinds.iter().position(|kind| kind.contains(tile)).map(|kind| kind as u8)
        };
        let order = |kinds: &[TileKind]| {
            tiles.iter().filter_map(|tile| kind_in(kinds, tile)).collect::<Vec<_>>()
        };
        let place = |tile| if kind_in(&self.split.inner, tile).is_some() { INNER } else { OUTER };
        Position {
            mask: self.masks.rank(&tiles.iter().map(place).collect::<Vec<_>>()),
            row: self.rows.rank(&order(&self.split.outer)),
            bit: self.bit_of(&order(&self.split.inner)),
        }
    }

    /// The sequence of tiles at `position`. If the split has twins (see [`Split::with_twins`]), two
    /// sequences share the position, and the parity `odd` chooses between them.
    pub fn tiles(&self, position: Position, odd: Option<bool>) -> Vec<Code> {
        let mut unused = [self.split.outer.clone(), self.split.inner.clone()];
        let mut orders = [
            self.rows.unrank(position.row).into_iter(),
            self.bits[position.bit].clone().into_iter(),
        ];
        let places = self.masks.unrank(position.mask).into_iter().map(usize::from);
        let mut tiles: Vec<Code> = places
            .filter_map(|side| unused[side][usize::from(orders[side].next()?)].pop())
            .collect();
        if odd.is_some_and(|odd| odd != is_odd(&tiles)) {
            let mut twins = tiles.iter_mut().filter(|tile| self.split.inner[0].contains(tile));
            if let (Some(first), Some(second)) = (twins.next(), twins.next()) {
                std::mem::swap(first, second);
            }
        }
        tiles
    }
}

/// Lists every arrangement of `items`, in the order in which the bits of a row stand for them.
///
/// Think of building an arrangement by inserting kind 0, then kind 1, and so on. Where each kind is
/// inserted is one digit of the arrangement's rank. Swapping two neighbours then changes just one
/// digit by one step, so a move shifts the bits of a row by only a few different distances. That
/// matters because each distance costs a shift and a mask.
fn by_insertion(mut items: Vec<u8>, kinds: usize) -> Vec<Vec<u8>> {
    let mut orders = vec![items.clone()];
    while advance(&mut items) {
        orders.push(items.clone());
    }
    orders.sort_by_cached_key(|order| {
        let digit = |kind: u8| {
            order.iter().filter(move |&&item| item <= kind).map(move |&item| item == kind)
        };
        (0..kinds as u8).flat_map(digit).collect::<Vec<_>>()
    });
    orders
}
