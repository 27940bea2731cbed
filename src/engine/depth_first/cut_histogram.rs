//! A histogram from which IDA* chooses its next bound. IDA* searches depth first, and cuts off each node
//! whose f = g + h exceeds the bound. This counts those nodes by their excess, and finds how far the bound
//! must rise to let in a wanted number of them.

use crate::base::cost::Cost;

/// Each doubling of the excess is split into this many classes, which makes a class about 9% wide.
const CLASSES_PER_DOUBLING: usize = 8;

#[derive(Clone)]
pub(crate) struct CutHistogram {
    /// For each class: how many nodes it has, and the greatest excess among them.
    classes: Box<[(u64, Cost); 64 * CLASSES_PER_DOUBLING]>,
    least: Cost,
}

impl Default for CutHistogram {
    fn default() -> Self {
        Self { classes: Box::new([(0, 0); 64 * CLASSES_PER_DOUBLING]), least: Cost::MAX }
    }
}

impl CutHistogram {
    /// Counts a node whose f is `excess` more than the bound.
    #[inline]
    pub(super) fn add(&mut self, excess: Cost) {
        // A float's exponent and the first three bits of its fraction, less those of 1.
        let class = ((excess as i64 as f32).to_bits() - 1f32.to_bits()) >> 20;
        let (count, greatest) = &mut self.classes[class as usize];
        (*count, *greatest, self.least) =
            (*count + 1, excess.max(*greatest), excess.min(self.least));
    }

    pub(super) fn merge(&mut self, other: &Self) {
        for (class, other) in self.classes.iter_mut().zip(other.classes.iter()) {
            *class = (class.0 + other.0, class.1.max(other.1));
        }
        self.least = self.least.min(other.least);
    }

    /// The least excess, if any node was cut off.
    pub fn least(&self) -> Option<Cost> {
        Some(self.least).filter(|&least| least != Cost::MAX)
    }

    /// The least rise of the bound that lets in `wanted` of the nodes, or else all of them, and how many it lets in.
    pub fn rise_for(&self, wanted: u64) -> (Cost, u64) {
        let (mut rise, mut admitted) = (0, 0);
        for &(count, greatest) in self.classes.iter().filter(|(count, _)| *count > 0) {
            (rise, admitted) = (greatest, admitted + count);
            if admitted >= wanted {
                break;
            }
        }
        (rise, admitted)
    }
}
