//! The hash function for tables in memory. Nothing that is saved to a file may depend on it.

use std::hash::{BuildHasher, Hash};

/// The seed is fixed, so that a search repeats exactly.
pub(crate) type Hasher = foldhash::fast::FixedState;

#[inline(always)]
pub(super) fn hash<S: Hash>(state: &S) -> u64 {
    Hasher::default().hash_one(state)
}
