//! A radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990): a priority queue that is fastest when the
//! priorities that are popped never fall, as in Dijkstra's algorithm and in A* with a consistent
//! heuristic.
//!
//! Priorities are written in base 64. An entry's *level* is the highest digit in which its priority
//! differs from the *floor*, which is the priority being popped now. Each level has a bucket for each
//! value of that digit. When the floor's own entries run out, the lowest bucket gives the new floor,
//! and its other entries move to lower levels. So a push compares nothing, and an entry moves only once
//! or twice. An entry that is below the floor goes into an ordinary binary heap instead.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::key::{Age, Key};
use super::state_id::StateId;
use crate::base::report::Stop;
use crate::engine::limits::reservation::Reservation;

/// An emptied bucket stays in place if it has room for this many entries at most.
const SMALL: usize = 32;
/// Otherwise it is kept as a spare, unless it has room for more than this or there are enough spares.
const LARGE: usize = 1 << 12;
const MOST_SPARES: usize = 16;

/// An entry that joins those at the floor may move this many of them out of its way.
const MOST_PASSED: usize = 8;

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;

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

#[derive(Default)]
struct Level {
    /// Each runs from its oldest entry to its newest. They are allocated when the level is first used.
    buckets: Vec<Vec<Entry>>,
    /// A bit for each bucket that is not empty.
    occupied: u64,
}

pub(super) struct RadixHeap<'a> {
    memory: Reservation<'a>,
    first: Age,
    floor: u64,
    /// The entries whose priority is the floor. The next to be popped is the last.
    at_floor: Vec<Entry>,
    levels: Box<[Level; LEVELS]>,
    /// Emptied buckets of a middling size. The last is probably still in the cache.
    spare: Vec<Vec<Entry>>,
    /// A bit for each level that is not empty.
    occupied: u32,
    /// The entries that found no other place, and how many there have been.
    late: BinaryHeap<LateEntry>,
    late_count: u32,
}

impl<'a> RadixHeap<'a> {
    pub fn new(memory: Reservation<'a>, first: Age) -> Self {
        Self {
            memory,
            first,
            floor: 0,
            at_floor: Vec::new(),
            levels: Default::default(),
            spare: Vec::new(),
            occupied: 0,
            late: BinaryHeap::new(),
            late_count: 0,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, Key { priority, tie }: Key, state: StateId) -> Result<(), Stop> {
        let entry = Entry { priority, tie, state };
        if priority > self.floor {
            return self.put_in_bucket(entry);
        } else if priority < self.floor || !self.late.is_empty() {
            return self.push_late(entry.key(), state);
        }
        // A* often reaches a state that keeps its f and has a smaller h, which belongs near the end.
        let limit = u64::from(tie) + u64::from(self.first == Age::Oldest);
        let is_ahead = |other: &Entry| u64::from(other.tie) < limit;
        if self.at_floor.iter().nth_back(MOST_PASSED).is_some_and(is_ahead) {
            return self.push_late(entry.key(), state);
        }
        let mut place = self.at_floor.len();
        self.memory.push(&mut self.at_floor, entry)?;
        while place > 0 && is_ahead(&self.at_floor[place - 1]) {
            self.at_floor[place] = self.at_floor[place - 1];
            place -= 1;
        }
        self.at_floor[place] = entry;
        Ok(())
    }

    #[inline(never)]
    fn push_late(&mut self, Key { priority, tie }: Key, state: StateId) -> Result<(), Stop> {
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
    pub fn peek(&mut self) -> Result<Option<(u64, StateId)>, Stop> {
        if self.at_floor.is_empty() && self.late.is_empty() {
            self.refill(|_| true)?;
        }
        Ok(match self.is_late_next() {
            true => self.late.peek().map(|entry| (entry.key().priority, StateId(entry.1))),
            false => self.at_floor.last().map(|entry| (entry.priority, entry.state)),
        })
    }

    /// A late entry is newer than any that is at the floor.
    #[inline]
    fn is_late_next(&self) -> bool {
        self.late.peek().is_some_and(|late| {
            self.at_floor.last().is_none_or(|early| {
                late.key() < early.key() || late.key() == early.key() && self.first == Age::Newest
            })
        })
    }

    #[inline(always)]
    pub fn pop(
        &mut self,
        is_wanted: impl Fn(StateId) -> bool,
    ) -> Result<Option<(u64, StateId)>, Stop> {
        if !self.late.is_empty() {
            return Ok(self.pop_with_late());
        } else if self.at_floor.is_empty() {
            self.refill(is_wanted)?;
        }
        Ok(self.at_floor.pop().map(|entry| (entry.priority, entry.state)))
    }

    #[inline(never)]
    fn pop_with_late(&mut self) -> Option<(u64, StateId)> {
        match self.is_late_next() {
            true => self.late.pop().map(|entry| (entry.key().priority, StateId(entry.1))),
            false => self.at_floor.pop().map(|entry| (entry.priority, entry.state)),
        }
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
        let (mut early, at_floor) = (
            Vec::from_iter(self.levels.iter().flat_map(|level| level.buckets.concat())),
            self.at_floor.iter().rev().copied(),
        );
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
        let place = (entry.priority ^ self.floor).ilog2() / DIGIT_BITS;
        let (level, digit) = (
            &mut self.levels[place as usize],
            (entry.priority >> (place * DIGIT_BITS)) as usize % BASE,
        );
        if level.buckets.is_empty() {
            level.buckets = self.memory.filled(Vec::new(), BASE)?;
        }
        self.occupied |= 1 << place;
        level.occupied |= 1 << digit;
        let bucket = &mut level.buckets[digit];
        if bucket.len() == bucket.capacity() {
            Self::grow(bucket, &mut self.spare, &self.memory)?;
        }
        bucket.push(entry);
        Ok(())
    }

    #[cold]
    fn grow(
        bucket: &mut Vec<Entry>,
        spare: &mut Vec<Vec<Entry>>,
        memory: &Reservation,
    ) -> Result<(), Stop> {
        if let Some(mut larger) =
            spare.pop_if(|larger| bucket.len() >= SMALL && larger.capacity() > bucket.len())
        {
            larger.append(bucket);
            memory.remove_bytes(std::mem::replace(bucket, larger).capacity() * size_of::<Entry>());
        }
        memory.reserve(bucket, if bucket.is_empty() { SMALL } else { 1 })
    }

    /// Raises the floor to the lowest priority. Nothing may be left at or below it.
    #[inline(never)]
    fn refill(&mut self, is_wanted: impl Fn(StateId) -> bool) -> Result<(), Stop> {
        while self.at_floor.is_empty() && self.occupied != 0 {
            self.empty_lowest_bucket(&is_wanted)?;
        }
        if self.at_floor.len() > 1 {
            if self.first == Age::Oldest {
                self.at_floor.reverse();
            }
            self.at_floor.sort_by_key(|entry| Reverse(entry.tie));
        }
        Ok(())
    }

    #[inline(always)]
    fn empty_lowest_bucket(&mut self, is_wanted: impl Fn(StateId) -> bool) -> Result<(), Stop> {
        let place = self.occupied.trailing_zeros() as usize;
        let level = &mut self.levels[place];
        let digit = level.occupied.trailing_zeros() as usize;
        level.occupied &= level.occupied - 1;
        self.occupied ^= u32::from(level.occupied == 0) << place;
        if place == 0 {
            std::mem::swap(&mut self.at_floor, &mut level.buckets[digit]);
            self.floor = self.at_floor[0].priority;
            return Ok(());
        }
        let mut entries = std::mem::take(&mut level.buckets[digit]);
        let (mut kept, mut lowest, mut highest) = (0, u64::MAX, 0);
        for index in 0..entries.len() {
            let entry = entries[index];
            (lowest, highest) = (entry.priority.min(lowest), entry.priority.max(highest));
            entries[kept] = entry;
            kept += usize::from(is_wanted(entry.state));
        }
        entries.truncate(kept);
        self.floor = lowest;
        if lowest == highest {
            std::mem::swap(&mut self.at_floor, &mut entries);
        }
        for entry in entries.drain(..) {
            match entry.priority == self.floor {
                true => self.memory.push(&mut self.at_floor, entry)?,
                false => self.put_in_bucket(entry)?,
            }
        }
        match entries.capacity() {
            0..=SMALL => self.levels[place].buckets[digit] = entries,
            0..=LARGE if self.spare.len() < MOST_SPARES => self.spare.push(entries),
            capacity => self.memory.remove_bytes(capacity * size_of::<Entry>()),
        }
        Ok(())
    }
}
