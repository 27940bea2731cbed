//! Picks a few of the states that the threads of a breadth-first search find at one depth, for example as
//! sample boards. The choice does not depend on the number of threads.
//!
//! Each state is identified by the index of its bit in the search's bitset. Its *key* is that index, or a
//! number computed from it. The states with the lowest keys are kept, whatever the order in which they
//! arrive.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::platform::threads::lock;

/// Of all the bits that threads offer, keeps the `capacity` bits with the lowest keys.
pub(crate) struct Lowest {
    capacity: usize,
    /// No key at or above this value can be among the lowest, so most offers need no lock.
    cutoff: AtomicU64,
    /// Pairs of a key and a bit index.
    kept: Mutex<BTreeSet<(u64, u64)>>,
}

impl Lowest {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, cutoff: AtomicU64::new(u64::MAX), kept: Mutex::default() }
    }

    /// Offers the set bits of `rows`, each with its own index as its key. `first_bit` is the index
    /// of the first bit of `rows`.
    pub fn offer_in_order(&self, first_bit: u64, rows: &[u64]) {
        if self.wants(first_bit) {
            set_bits(first_bit, rows).take(self.capacity).for_each(|bit| self.offer(bit, bit));
        }
    }

    /// Like [`offer_in_order`](Self::offer_in_order), but `key` computes each key from the index.
    pub fn offer_by_key(&self, first_bit: u64, rows: &[u64], key: impl Fn(u64) -> u64) {
        set_bits(first_bit, rows).for_each(|bit| self.offer(key(bit), bit));
    }

    /// Whether a bit with this key could be among the lowest.
    pub fn wants(&self, key: u64) -> bool {
        key < self.cutoff.load(Relaxed)
    }

    pub fn offer(&self, key: u64, bit: u64) {
        if self.wants(key) {
            let mut kept = lock(&self.kept);
            kept.insert((key, bit));
            if kept.len() > self.capacity
                && let Some((highest, _)) = kept.pop_last()
            {
                self.cutoff.store(highest, Relaxed);
            }
        }
    }

    /// The indices of the bits that were kept, lowest key first.
    pub fn bits(&self) -> Vec<u64> {
        lock(&self.kept).iter().map(|&(_, bit)| bit).collect()
    }
}

fn set_bits(first_bit: u64, rows: &[u64]) -> impl Iterator<Item = u64> {
    rows.iter().copied().zip((first_bit..).step_by(64)).filter(|&(row, _)| row != 0).flat_map(
        |(row, first)| {
            let rests = std::iter::successors(Some(row), |rest| {
                Some(rest & (rest - 1)).filter(|&rest| rest != 0)
            });
            rests.map(move |rest| first + u64::from(rest.trailing_zeros()))
        },
    )
}
