//! The visited set of a large breadth-first search whose moves may be one-way. It is a `DashMap`: a
//! concurrent hash map made of parts, called *shards*, that each have a lock. It is filled a whole shard at a
//! time.
//!
//! One `insert` for each successor pays for a contended lock and a cache miss, and is slower on
//! two threads than a plain set on one. Here a thread locks a shard once for thousands of states.

use std::hash::Hash;

use dashmap::{DashMap, SharedValue};

use crate::base::report::Stop;
use crate::engine::hashing::{Hasher, hash};
use crate::engine::limits::reservation::{Reservation, SMALL_TABLE};
use crate::platform::prefetch::prefetch;

/// States are split by hash into this many shards: enough that a shard stays near the cache and threads stay balanced.
pub(in crate::engine) const SHARDS: usize = 512;

/// The shard of a state, chosen as `DashMap` does: by the bits of its hash below the top seven.
#[inline(always)]
pub(super) fn shard_of<S: Hash>(state: &S) -> usize {
    ((hash(state) as usize) << 7) >> (usize::BITS - SHARDS.ilog2())
}

/// How many states ahead a slot is prefetched.
const LOOKAHEAD: usize = 16;

pub(super) struct Visited<S> {
    set: DashMap<S, (), Hasher>,
}

impl<S: Clone + Eq + Hash> Visited<S> {
    pub fn new() -> Self {
        Self { set: DashMap::with_hasher_and_shard_amount(Hasher::default(), SHARDS) }
    }

    #[inline]
    pub fn contains(&self, state: &S) -> bool {
        self.set.contains_key(state)
    }

    /// Inserts states that all belong to `shard`, and appends to `new` those that it did not hold.
    pub fn insert_all<'s>(
        &self,
        memory: &Reservation,
        shard: usize,
        states: &'s [S],
        new: &mut Vec<&'s S>,
    ) -> Result<(), Stop> {
        let mut table = self.set.shards()[shard].write();
        let rehash = |(state, _): &(S, SharedValue<()>)| hash(state);
        for (at, state) in states.iter().enumerate() {
            if let Some(later) = states.get(at + LOOKAHEAD) {
                // hashbrown keeps its slots below `data_end`, last first, and their control bytes
                // above. If that changed, these hints would only be wasted.
                let (slot, end) =
                    (hash(later) as usize & (table.buckets() - 1), table.data_end().as_ptr());
                prefetch(end.wrapping_sub(slot + 1));
                prefetch(end.cast::<u8>().wrapping_add(slot));
            }
            let hash = hash(state);
            if table.find(hash, |(held, _)| held == state).is_none() {
                if table.len() == table.capacity() {
                    memory.grow_table::<S>(table.len(), SMALL_TABLE, |more| {
                        table.try_reserve(more, rehash).is_ok()
                    })?;
                }
                table.insert(hash, (state.clone(), SharedValue::new(())), rehash);
                new.push(state);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_is_sorted_into_the_shard_that_dashmap_looks_in() {
        let visited = Visited::<u64>::new();
        for state in 0..10_000_u64 {
            assert_eq!(shard_of(&state), visited.set.determine_shard(hash(&state) as usize));
        }
    }
}
