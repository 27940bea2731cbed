//! The open list of a best-first search: a priority queue of states.
//!
//! With unit costs only a few priorities are in use at once, so it is a [`BucketQueue`]. With move costs
//! nearly every state may have a priority of its own, so it is a [`RadixHeap`]. Both give the same order.

use super::bucket_queue::BucketQueue;
use super::key::{Age, Key};
use super::radix_heap::RadixHeap;
use super::state_id::StateId;
use crate::base::report::Stop;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;

pub(crate) struct OpenList<'a>(Queue<'a>);

enum Queue<'a> {
    Buckets(BucketQueue<'a>),
    Radix(RadixHeap<'a>),
}

impl<'a> OpenList<'a> {
    /// Of states with equal keys, the one that `first` names is popped first.
    pub fn new(monitor: &'a Monitor<'a>, first: Age) -> Self {
        let memory = Reservation::new(monitor, 0);
        Self(match monitor.costs.is_unit {
            true => Queue::Buckets(BucketQueue::new(memory, first)),
            false => Queue::Radix(RadixHeap::new(memory, first)),
        })
    }

    #[inline(always)]
    pub fn push(&mut self, key: Key, state: StateId) -> Result<(), Stop> {
        match &mut self.0 {
            Queue::Buckets(queue) => queue.push(key, state),
            Queue::Radix(queue) => queue.push(key, state),
        }
    }

    /// What [`pop`](Self::pop) would return.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<(u64, StateId)>, Stop> {
        match &mut self.0 {
            Queue::Buckets(queue) => Ok(queue.peek()),
            Queue::Radix(queue) => queue.peek(),
        }
    }

    #[inline]
    pub fn lowest_priority(&mut self) -> Result<Option<u64>, Stop> {
        Ok(self.peek()?.map(|(priority, _)| priority))
    }

    /// Removes a state of the lowest key, and returns it with its priority.
    #[inline(always)]
    pub fn pop(&mut self) -> Result<Option<(u64, StateId)>, Stop> {
        self.pop_wanted(|_| true)
    }

    /// Like [`pop`](Self::pop), but on the way it may drop any states that are not wanted.
    #[inline(always)]
    pub(super) fn pop_wanted(
        &mut self,
        is_wanted: impl Fn(StateId) -> bool,
    ) -> Result<Option<(u64, StateId)>, Stop> {
        match &mut self.0 {
            Queue::Buckets(queue) => Ok(queue.pop()),
            Queue::Radix(queue) => queue.pop(is_wanted),
        }
    }

    /// A state that is likely to be popped after `pops` others.
    #[inline]
    pub fn upcoming(&self, pops: usize) -> Option<StateId> {
        match &self.0 {
            Queue::Buckets(_) => None,
            Queue::Radix(queue) => queue.upcoming(pops),
        }
    }

    /// The states in the order in which they would be popped.
    pub fn in_order(&self) -> Vec<StateId> {
        match &self.0 {
            Queue::Buckets(queue) => queue.in_order(),
            Queue::Radix(queue) => queue.in_order(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::base::cost::CostModel;
    use crate::base::report::Stop;
    use crate::engine::Limits;
    use crate::engine::hashing::hash;
    use crate::engine::limits::monitor::Monitor;

    /// The keys mostly rise, as in A*, but some fall below the last that was popped.
    #[test]
    fn both_queues_keep_to_the_order_of_a_sorted_list() -> Result<(), Stop> {
        let limits = Limits::default();
        for (costs, first) in [CostModel::UNIT, CostModel::WHOLE]
            .into_iter()
            .flat_map(|costs| [(costs, Age::Oldest), (costs, Age::Newest)])
        {
            let monitor = Monitor::with_costs(&limits, costs);
            let (mut open, mut sorted, mut last) =
                (OpenList::new(&monitor, first), BTreeMap::new(), 1_000);
            for step in 0..6_000u32 {
                let random = hash(&step);
                if random % 5 < 3 && step < 4_000 {
                    let key = Key::new(
                        last + (random >> 8) % 40 * (random >> 16 & 3) - (random >> 20) % 9 / 8,
                        (random >> 32) % 3,
                    );
                    open.push(key, StateId(step))?;
                    sorted.insert(
                        (key, if first == Age::Oldest { step } else { !step }),
                        StateId(step),
                    );
                } else {
                    if step % 50 == 0 {
                        assert_eq!(open.in_order(), Vec::from_iter(sorted.values().copied()));
                    }
                    let expected =
                        sorted.pop_first().map(|((key, _), state)| (key.priority, state));
                    assert_eq!((open.peek()?, open.pop()?), (expected, expected));
                    last = expected.map_or(last, |(priority, _)| priority);
                }
            }
        }
        Ok(())
    }
}
