//! A permutation (rearrangement) of up to 256 cells, and ways to compose and invert permutations.

use crate::base::multiset::inverse;
use std::ops::Range;

/// Holds each cell's *source*, the cell from which its new label comes: `new[i] = old[source(i)]`.
///
/// The array always has 256 entries, so indexing it with a byte needs no bounds check.
#[derive(Clone)]
pub(crate) struct Permutation([u8; 256]);

impl Permutation {
    pub fn identity() -> Self {
        Self(std::array::from_fn(|cell| cell as u8))
    }

    pub fn new(sources: &[u8]) -> Self {
        let mut whole = Self::identity();
        whole.0[..sources.len()].copy_from_slice(sources);
        whole
    }

    pub fn inverse(&self) -> Self {
        Self::new(&inverse(&self.0))
    }

    /// Changes `self` into the permutation that applies `first` and then `self`. Only the sources
    /// of `cells` are updated.
    pub fn prepend(&mut self, first: &Self, cells: Range<usize>) {
        self.0[cells].iter_mut().for_each(|source| *source = first.0[usize::from(*source)]);
    }

    /// Returns the permutation that applies `self` and then `next`. `next` must move only `cells`.
    pub fn then(&self, next: &Self, cells: Range<usize>) -> Self {
        let mut both = self.clone();
        for (source, &between) in both.0[cells.clone()].iter_mut().zip(&next.0[cells]) {
            *source = self.0[usize::from(between)];
        }
        both
    }

    pub fn rearranged<T: Copy>(&self, labels: &[T]) -> Vec<T> {
        (0..labels.len()).map(|cell| labels[self.source(cell)]).collect()
    }

    /// Returns the cycle in which each of `cells` takes the label of the next, and the last takes
    /// the label of the first.
    pub fn cycle(cells: &[usize]) -> Self {
        let mut cycle = Self::identity();
        let nexts = cells.iter().cycle().skip(1);
        cells.iter().zip(nexts).for_each(|(&cell, &next)| cycle.0[cell] = next as u8);
        cycle
    }

    pub fn cycle_length(&self, cell: usize) -> usize {
        let after = |&at: &usize| Some(self.source(at)).filter(|&next| next != cell);
        std::iter::successors(Some(cell), after).count()
    }

    /// The cell from which `cell` gets its new label.
    pub fn source(&self, cell: usize) -> usize {
        self.0[cell].into()
    }
}
