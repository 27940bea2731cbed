//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990): a priority queue that is fastest when the
//! priorities that are popped never fall, as in Dijkstra's algorithm and in A* with a consistent heuristic.
//!
//! An entry lies in the bucket of the highest bit in which its priority differs from the *floor*, which
//! is the priority being popped now. When the floor's own entries run out, the lowest bucket gives the new
//! floor, and its other entries move to lower buckets. So a push compares nothing, and an entry moves only
//! a few times. An entry that is not above the floor goes into an ordinary binary heap instead.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::key::{Age, Key};
use super::state_id::StateId;
use crate::base::report::Stop;
use crate::engine::limits::reservation::Reservation;

/// A bucket that had more room than this is freed once it is empty.
const KEPT_CAPACITY: usize = 1 << 12;

#[derive(Clone, Copy)]
struct Entry {
    priority: u64,
    tie: u32,
    state: StateId,
}

impl Entry {
    fn key(&self) -> Key {
        Key { priority: self.priority, tie: self.tie }
    }
}

/// An entry of the binary heap. Its priority, its tie-breaker and its age are packed into one number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LateEntry(Reverse<u128>, u32);

impl LateEntry {
    fn key(&self) -> Key {
        Key { priority: (self.0.0 >> 64) as u64, tie: (self.0.0 >> 32) as u32 }
    }
}

pub(super) struct RadixHeap<'a> {
    memory: Reservation<'a>,
    first: Age,
    floor: u64,
    /// The entries whose priority is the floor. The next to be popped is the last.
    at_floor: Vec<Entry>,
    /// Each bucket runs from its oldest entry to its newest.
    buckets: Box<[Vec<Entry>; 64]>,
    /// A bit for each bucket that is not empty.
    occupied: u64,
    /// The entries that were not above the floor when they were pushed, and how many there have been.
    late: BinaryHeap<LateEntry>,
    late_count: u32,
}

impl<'a> RadixHeap<'a> {
    pub fn new(memory: Reservation<'a>, first: Age) -> Self {
        let buckets = Box::new([const { Vec::new() }; 64]);
        Self {
            memory,
            first,
            floor: 0,
            at_floor: Vec::new(),
            buckets,
            occupied: 0,
            late: BinaryHeap::new(),
            late_count: 0,
        }
    }

    #[inline]
    pub fn push(&mut self, Key { priority, tie }: Key, state: StateId) -> Result<(), Stop> {
        if priority > self.floor {
            return self.put_in_bucket(Entry { priority, tie, state });
        }
        if self.late.len() == self.late.capacity() {
            let more = self.late.len().max(16);
            self.memory.add_bytes(more * size_of::<LateEntry>())?;
            self.late.try_reserve_exact(more).or(Err(Stop::Memory))?;
        }
        self.late_count = self.late_count.wrapping_add(1);
        let age = if self.first == Age::Oldest { self.late_count } else { !self.late_count };
        self.late.push(LateEntry(
            Reverse(u128::from(priority) << 64 | u128::from(tie) << 32 | u128::from(age)),
            state.0,
        ));
        Ok(())
    }

    #[inline]
    pub fn lowest_priority(&mut self) -> Result<Option<u64>, Stop> {
        self.refill()?;
        Ok(self
            .late
            .peek()
            .map(|entry| entry.key().priority)
            .or(self.at_floor.last().map(|_| self.floor)))
    }

    #[inline]
    pub fn pop(&mut self) -> Result<Option<(u64, StateId)>, Stop> {
        self.refill()?;
        // A late entry is newer than any that is at the floor.
        let is_late_next = self.late.peek().is_some_and(|late| {
            self.at_floor.last().is_none_or(|early| {
                late.key() < early.key() || late.key() == early.key() && self.first == Age::Newest
            })
        });
        Ok(match is_late_next {
            true => self.late.pop().map(|entry| (entry.key().priority, StateId(entry.1))),
            false => self.at_floor.pop().map(|entry| (entry.priority, entry.state)),
        })
    }

    /// The state that will be popped after `pops` others, unless more are pushed.
    #[inline]
    pub fn upcoming(&self, pops: usize) -> Option<StateId> {
        self.at_floor.iter().nth_back(pops).map(|entry| entry.state)
    }

    pub fn in_order(&self) -> Vec<StateId> {
        let late = self
            .late
            .clone()
            .into_sorted_vec()
            .into_iter()
            .rev()
            .map(|entry| (entry.key(), StateId(entry.1)));
        let (mut early, at_floor) = (self.buckets.concat(), self.at_floor.iter().rev().copied());
        if self.first == Age::Newest {
            early.reverse();
        }
        let early = at_floor.chain(early).map(|entry| (entry.key(), entry.state));
        let mut entries: Vec<(Key, StateId)> = match self.first {
            Age::Oldest => early.chain(late).collect(),
            Age::Newest => late.chain(early).collect(),
        };
        entries.sort_by_key(|&(key, _)| key);
        entries.into_iter().map(|(_, state)| state).collect()
    }

    #[inline(always)]
    fn put_in_bucket(&mut self, entry: Entry) -> Result<(), Stop> {
        let bucket = (entry.priority ^ self.floor).ilog2() as usize;
        self.occupied |= 1 << bucket;
        self.memory.push(&mut self.buckets[bucket], entry)
    }

    /// Raises the floor to the lowest priority, if nothing is left at or below it.
    #[inline]
    fn refill(&mut self) -> Result<(), Stop> {
        if !self.at_floor.is_empty() || !self.late.is_empty() || self.occupied == 0 {
            return Ok(());
        }
        let lowest = self.occupied.trailing_zeros() as usize;
        self.occupied &= self.occupied - 1;
        let mut entries = std::mem::take(&mut self.buckets[lowest]);
        self.floor = entries.iter().map(|entry| entry.priority).fold(u64::MAX, u64::min);
        for entry in entries.drain(..) {
            match entry.priority == self.floor {
                true => self.memory.push(&mut self.at_floor, entry)?,
                false => self.put_in_bucket(entry)?,
            }
        }
        match entries.capacity() > KEPT_CAPACITY {
            true => self.memory.remove_bytes(entries.capacity() * size_of::<Entry>()),
            false => self.buckets[lowest] = entries,
        }
        if self.at_floor.len() > 1 {
            if self.first == Age::Oldest {
                self.at_floor.reverse();
            }
            self.at_floor.sort_by_key(|entry| Reverse(entry.tie));
        }
        Ok(())
    }
}
