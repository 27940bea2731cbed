//! Represents a move as a *shuffle*: a fixed, not random, permutation of the list of a board's tiles, with
//! the blank left out. A sliding move is a *shift*, which takes one tile out of the list and inserts it
//! elsewhere. The bitset BFS, a breadth-first search with one bit for each board, builds its move tables from
//! these.

use crate::base::multiset::inverse;
use crate::base::multiset::is_odd;

/// A rearrangement of a sequence: `new[i] = old[sources[i]]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shuffle {
    pub(super) sources: Vec<u8>,
}

impl Shuffle {
    pub(super) fn apply(&self, old: &[u8], new: &mut Vec<u8>) {
        new.clear();
        new.extend(self.sources.iter().map(|&source| old[usize::from(source)]));
    }

    pub(super) fn inverse(&self) -> Self {
        Self { sources: inverse(&self.sources) }
    }

    pub(super) fn is_odd(&self) -> bool {
        is_odd(&self.sources)
    }

    pub(super) fn moves_any(&self) -> bool {
        !self.sources.is_sorted()
    }

    /// Counts the *stretches*: the runs of neighbouring places that the shuffle keeps together,
    /// forwards or backwards. The pancake flip `[2, 1, 0, 3, 4]` has two, `2 1 0` and `3 4`.
    pub(super) fn stretches(&self) -> usize {
        self.sources.chunk_by(|a, b| a.abs_diff(*b) == 1).count()
    }
}

/// The shuffle that a sliding move makes: one tile is removed at index `from` and inserted at index
/// `to`. For example, `from: 2, to: 0` turns `a b c d` into `c a b d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shift {
    pub from: usize,
    pub to: usize,
}

impl Shift {
    /// The shift made when the blank moves from `place` to `to`. Those two are indices in the
    /// reading order, which counts the blank's cell, while a shift's indices count only tiles.
    pub(super) fn of_blank(place: usize, to: usize) -> Self {
        if to > place { Self { from: to - 1, to: place } } else { Self { from: to, to: place - 1 } }
    }

    /// Whether the shift changes the parity of a sequence of distinct tiles.
    pub fn is_odd(self) -> bool {
        self.from.abs_diff(self.to) % 2 == 1
    }

    pub fn shuffle(self, tiles: usize) -> Shuffle {
        let mut sources: Vec<u8> = (0..=u8::MAX).take(tiles).collect();
        let tile = sources.remove(self.from);
        sources.insert(self.to, tile);
        Shuffle { sources }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shift_is_undone_by_its_inverse_and_has_the_parity_of_its_shuffle() {
        for (from, to) in (0..25).map(|pair| (pair / 5, pair % 5)) {
            let (shift, mut moved, mut back) = (Shift { from, to }, Vec::new(), Vec::new());
            shift.shuffle(5).apply(b"abcde", &mut moved);
            shift.shuffle(5).inverse().apply(&moved, &mut back);
            assert_eq!((moved[to], &back[..]), (b"abcde"[from], &b"abcde"[..]));
            assert_eq!(shift.is_odd(), shift.shuffle(5).is_odd());
        }
    }
}
