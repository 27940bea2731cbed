//! Picking a few states from a level, the same ones at any thread count.

use std::collections::BinaryHeap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

/// Keeps the bits with the lowest keys among those that threads offer.
pub(crate) struct Lowest {
    most: usize,
    /// Keys from here up cannot be among the lowest, so most offers take no lock.
    cutoff: AtomicU64,
    kept: Mutex<BinaryHeap<(u64, u64)>>,
}

impl Lowest {
    pub fn new(most: usize) -> Self {
        Self { most, cutoff: AtomicU64::new(u64::MAX), kept: Mutex::default() }
    }

    /// Offers the set bits of `rows`, which begin at `first_bit`, with their indices as keys.
    pub fn offer_in_order(&self, first_bit: u64, rows: impl IntoIterator<Item = u64>) {
        if first_bit < self.cutoff.load(Relaxed) {
            set_bits(first_bit, rows).take(self.most).for_each(|bit| self.offer(bit, bit));
        }
    }

    /// Offers the set bits of `rows`, which begin at `first_bit`.
    pub fn offer_by_key(
        &self,
        first_bit: u64,
        rows: impl IntoIterator<Item = u64>,
        key: impl Fn(u64) -> u64,
    ) {
        set_bits(first_bit, rows).for_each(|bit| self.offer(key(bit), bit));
    }

    fn offer(&self, key: u64, bit: u64) {
        if key < self.cutoff.load(Relaxed) {
            let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
            kept.push((key, bit));
            if kept.len() > self.most
                && let Some((highest, _)) = kept.pop()
            {
                self.cutoff.store(highest, Relaxed);
            }
        }
    }

    /// The bits kept, lowest key first.
    pub fn into_bits(self) -> impl Iterator<Item = u64> {
        let kept = self.kept.into_inner().unwrap_or_else(PoisonError::into_inner);
        kept.into_sorted_vec().into_iter().map(|(_, bit)| bit)
    }
}

fn set_bits(first_bit: u64, rows: impl IntoIterator<Item = u64>) -> impl Iterator<Item = u64> {
    rows.into_iter().zip((first_bit..).step_by(64)).filter(|&(row, _)| row != 0).flat_map(
        |(row, first)| {
            let rests = std::iter::successors(Some(row), |rest| {
                Some(rest & (rest - 1)).filter(|&rest| rest != 0)
            });
            rests.map(move |rest| first + u64::from(rest.trailing_zeros()))
        },
    )
}
