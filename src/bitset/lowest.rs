//! Picking a few states from a level, the same ones at any thread count.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::platform::threads::lock;

/// Keeps the bits with the lowest keys among those that threads offer.
pub(crate) struct Lowest {
    capacity: usize,
    /// Keys from here up cannot be among the lowest, so most offers take no lock.
    cutoff: AtomicU64,
    kept: Mutex<BTreeSet<(u64, u64)>>,
}

impl Lowest {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, cutoff: AtomicU64::new(u64::MAX), kept: Mutex::default() }
    }

    /// Offers the set bits of `rows`, which begin at `first_bit`, with their indices as keys.
    pub fn offer_in_order(&self, first_bit: u64, rows: &[u64]) {
        if self.wants(first_bit) {
            set_bits(first_bit, rows).take(self.capacity).for_each(|bit| self.offer(bit, bit));
        }
    }

    /// Offers the set bits of `rows`, which begin at `first_bit`.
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

    /// The bits kept, lowest key first.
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
