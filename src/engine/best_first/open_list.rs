//! The open list of a best-first search.

use std::collections::BTreeMap;

use super::nodes::NodeId;
use crate::base::report::Stop;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;

/// A priority, then a tie-breaker. Lower comes first.
pub(crate) type Key = (u64, u32);

/// With unit costs few keys are in use at once, so each gets a stack and no node is ever compared.
/// The stacks are in a map, not an array, because an estimate may be any number.
pub(crate) struct OpenList<'a> {
    memory: Reservation<'a>,
    buckets: BTreeMap<Key, Vec<NodeId>>,
}

impl<'a> OpenList<'a> {
    pub fn new(monitor: &'a Monitor<'a>) -> Self {
        Self { memory: Reservation::new(monitor, 0), buckets: BTreeMap::new() }
    }

    pub fn push(&mut self, key: Key, node: NodeId) -> Result<(), Stop> {
        self.memory.push(self.buckets.entry(key).or_default(), node)
    }

    pub fn lowest_priority(&self) -> Option<u64> {
        self.buckets.first_key_value().map(|(key, _)| key.0)
    }

    /// Its nodes, as they would be popped.
    pub fn in_order(&self) -> impl Iterator<Item = NodeId> {
        self.buckets.values().flat_map(|bucket| bucket.iter().rev().copied())
    }

    /// The newest node of the lowest key, with its priority.
    pub fn pop(&mut self) -> Option<(u64, NodeId)> {
        let mut bucket = self.buckets.first_entry()?;
        let popped = (bucket.key().0, bucket.get_mut().pop()?);
        if bucket.get().is_empty() {
            self.memory.remove_bytes(bucket.remove().capacity() * size_of::<NodeId>());
        }
        Some(popped)
    }
}
