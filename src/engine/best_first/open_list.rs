//! The open list of a best-first search: a priority queue of states.

use std::collections::BTreeMap;

use super::state_space::StateId;
use crate::base::report::Stop;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;

/// A priority, and then a value that breaks ties. The lowest key is expanded first.
pub(crate) type Key = (u64, u64);

/// A bucket queue. With unit costs few keys are in use at once, so each key gets a stack of states,
/// and no two states are ever compared. The stacks are in a map because an estimate may be any number.
pub(crate) struct OpenList<'a> {
    memory: Reservation<'a>,
    buckets: BTreeMap<Key, Vec<StateId>>,
}

impl<'a> OpenList<'a> {
    pub fn new(monitor: &'a Monitor<'a>) -> Self {
        Self { memory: Reservation::new(monitor, 0), buckets: BTreeMap::new() }
    }

    pub fn push(&mut self, key: Key, state: StateId) -> Result<(), Stop> {
        self.memory.push(self.buckets.entry(key).or_default(), state)
    }

    pub fn lowest_priority(&self) -> Option<u64> {
        self.buckets.first_key_value().map(|(key, _)| key.0)
    }

    /// The states in the order in which they would be popped.
    pub fn in_order(&self) -> Vec<StateId> {
        self.buckets.values().flat_map(|bucket| bucket.iter().rev().copied()).collect()
    }

    /// Removes the newest state of the lowest key, and returns it with its priority.
    pub fn pop(&mut self) -> Option<(u64, StateId)> {
        let mut bucket = self.buckets.first_entry()?;
        let popped = (bucket.key().0, bucket.get_mut().pop()?);
        if bucket.get().is_empty() {
            self.memory.remove_bytes(bucket.remove().capacity() * size_of::<StateId>());
        }
        Some(popped)
    }
}
