//! What a move does to the sequence of tiles.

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
        let mut sources = self.sources.clone();
        self.sources
            .iter()
            .zip(0..=u8::MAX)
            .for_each(|(&from, to)| sources[usize::from(from)] = to);
        Self { sources }
    }

    pub(super) fn is_odd(&self) -> bool {
        is_odd(&self.sources)
    }

    pub(super) fn moves_any(&self) -> bool {
        !self.sources.is_sorted()
    }

    /// The stretches that it keeps together, forwards or backwards.
    pub(super) fn stretches(&self) -> usize {
        self.sources.chunk_by(|a, b| a.abs_diff(*b) == 1).count()
    }
}

/// The shuffle of a sliding move: a tile leaves one place and is put in at another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shift {
    pub from: usize,
    pub to: usize,
}

impl Shift {
    /// The one made by the blank going from `place` to `to`.
    pub(super) fn of_blank(place: usize, to: usize) -> Self {
        if to > place { Self { from: to - 1, to: place } } else { Self { from: to, to: place - 1 } }
    }

    /// Whether it flips the parity of a sequence of distinct tiles.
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
