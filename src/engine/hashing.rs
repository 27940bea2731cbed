//! The hash of a state, for tables in memory.

use std::hash::{BuildHasher, Hash};

/// A fixed seed makes a search repeat exactly, and foldhash spreads packed boards evenly over shards.
pub(crate) type Hasher = foldhash::fast::FixedState;

#[inline(always)]
pub(in crate::engine) fn hash<S: Hash>(state: &S) -> u64 {
    Hasher::default().hash_one(state)
}
