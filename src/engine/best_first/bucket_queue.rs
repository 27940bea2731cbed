//! A bucket queue: a priority queue for the open list of A* and similar searches. Each priority (with its
//! tie-breaker) has a list of its states, so no two states are ever compared.

use std::collections::BTreeMap;

use super::key::{Age, Key};
use super::state_id::StateId;
use crate::base::report::Stop;
use crate::engine::limits::reservation::Reservation;

/// The buckets are in a map because an estimate may be any number.
pub(super) struct BucketQueue<'a> {
    memory: Reservation<'a>,
    first: Age,
    buckets: BTreeMap<Key, Bucket>,
}

#[derive(Default)]
struct Bucket {
    /// From the oldest to the newest.
    states: Vec<StateId>,
    /// How many of the oldest have been popped.
    popped: usize,
}

impl<'a> BucketQueue<'a> {
    pub fn new(memory: Reservation<'a>, first: Age) -> Self {
        Self { memory, first, buckets: BTreeMap::new() }
    }

    pub fn push(&mut self, key: Key, state: StateId) -> Result<(), Stop> {
        self.memory.push(&mut self.buckets.entry(key).or_default().states, state)
    }

    pub fn peek(&self) -> Option<(u64, StateId)> {
        let (key, bucket) = self.buckets.first_key_value()?;
        let place = if self.first == Age::Newest { bucket.states.len() - 1 } else { bucket.popped };
        Some((key.priority, bucket.states[place]))
    }

    pub fn pop(&mut self) -> Option<(u64, StateId)> {
        let mut entry = self.buckets.first_entry()?;
        let (priority, bucket) = (entry.key().priority, entry.get_mut());
        let state = match self.first {
            Age::Newest => bucket.states.pop()?,
            Age::Oldest => {
                bucket.popped += 1;
                bucket.states[bucket.popped - 1]
            }
        };
        if bucket.popped == bucket.states.len() {
            self.memory.remove_bytes(entry.remove().states.capacity() * size_of::<StateId>());
        }
        Some((priority, state))
    }

    pub fn in_order(&self) -> Vec<StateId> {
        let mut states = Vec::new();
        for bucket in self.buckets.values() {
            let open = &bucket.states[bucket.popped..];
            match self.first {
                Age::Oldest => states.extend(open),
                Age::Newest => states.extend(open.iter().rev()),
            }
        }
        states
    }
}
