//! Textbook breadth-first search: one queue of states, with a hash table to find duplicates and a
//! parent for each state. States are never removed from the queue, so each level is a range of it.

use std::hash::Hash;
use std::slice;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::growth::Growth;
use crate::base::report::{Side, Stop};
use crate::engine::hashing::hash;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::moves::Moves;
use crate::engine::target::Target;
use crate::engine::trace::{Expansion, OpenNode, Trace};
use crate::platform::prefetch::prefetch;

/// Room for the smallest puzzles, which would otherwise spend half their time regrowing.
const FIRST_CAPACITY: usize = 448;
/// From this many states on, the queue no longer fits the cache, and prefetching pays.
const PAST_THE_CACHE: usize = 1 << 15;
/// Old levels that take less are not worth dropping.
const LEAST_DROPPED_BYTES: usize = 4 << 20;

const NO_PARENT: u32 = u32::MAX;

/// An entry of the hash table: a state's place in the queue, and half of its hash. With that tag, the
/// table can grow, and most comparisons can fail, without reading the state.
#[derive(Clone, Copy)]
struct Slot {
    tag: u32,
    place: u32,
}

impl Slot {
    #[inline(always)]
    fn hash(&self) -> u64 {
        spread(self.tag)
    }
}

/// Makes a whole hash of a tag, since hashbrown uses bits from both ends.
#[inline(always)]
fn spread(tag: u32) -> u64 {
    u64::from(tag) << 32 | u64::from(tag)
}

pub(super) struct BfsQueue<'a, S> {
    side: Side,
    heap_per_state: usize,
    memory: Reservation<'a>,
    index: HashTable<Slot>,
    /// In the order found, so each level is a range.
    states: Vec<S>,
    parents: Vec<u32>,
    /// Level `d` is `states[level_bounds[d]..level_bounds[d + 1]]`.
    level_bounds: Vec<u32>,
    /// The neighbours of the state that is being expanded.
    neighbours: Vec<S>,
}

impl<'a, S: Clone + Eq + Hash> BfsQueue<'a, S> {
    pub fn new(
        monitor: &'a Monitor<'a>,
        moves: &dyn Moves<S>,
        side: Side,
        roots: &mut dyn Iterator<Item = S>,
    ) -> Result<Self, Stop> {
        let mut queue = Self {
            side,
            heap_per_state: moves.heap_bytes_per_state(),
            memory: Reservation::new(monitor, moves.heap_bytes_per_state()),
            index: HashTable::new(),
            states: Vec::new(),
            parents: Vec::new(),
            level_bounds: Vec::new(),
            neighbours: Vec::new(),
        };
        for root in roots {
            queue.add(root, NO_PARENT)?;
        }
        queue.memory.reserve(&mut queue.level_bounds, 32)?;
        queue.level_bounds.extend([0, queue.states.len() as u32]);
        queue.count_new_states()?;
        Ok(queue)
    }

    pub fn level(&self, depth: usize) -> &[S] {
        &self.states[self.level_bounds[depth] as usize..self.level_bounds[depth + 1] as usize]
    }

    #[inline(always)]
    pub fn contains(&self, state: &S) -> bool {
        self.place_of(state).is_some()
    }

    #[inline(always)]
    fn place_of(&self, state: &S) -> Option<usize> {
        let tag = hash(state) as u32;
        let is_it = |slot: &Slot| slot.tag == tag && self.states[slot.place as usize] == *state;
        self.index.find(spread(tag), is_it).map(|slot| slot.place as usize)
    }

    /// Expands the last level. `other_frontier` is the width of the other side's frontier, if any.
    pub fn grow(
        &mut self,
        moves: &dyn Moves<S>,
        target: &dyn Target<S>,
        other_frontier: usize,
        trace: Trace<S>,
    ) -> Result<Growth<S>, Stop> {
        let end = self.states.len();
        let reached = self.expand_frontier(moves, target, other_frontier, trace);
        self.count_new_states()?;
        Ok(match reached? {
            Some(target) => Growth::Reached(target),
            None if self.states.len() == end => Growth::Exhausted,
            None => {
                self.memory.push(&mut self.level_bounds, self.states.len() as u32)?;
                Growth::Grew
            }
        })
    }

    fn expand_frontier(
        &mut self,
        moves: &dyn Moves<S>,
        target: &dyn Target<S>,
        other_frontier: usize,
        trace: Trace<S>,
    ) -> Result<Option<S>, Stop> {
        /// The memory that states own is counted after every so many expansions.
        const COUNT_EVERY: usize = 256;
        let mut counters = self.memory.monitor.counters();
        let (depth, first_new) = (self.level_bounds.len() - 2, self.states.len());
        let mut neighbours = std::mem::take(&mut self.neighbours);
        for parent in self.level_bounds[depth] as usize..first_new {
            counters.expand()?;
            if let Some(watcher) = trace {
                self.tell(watcher, parent, first_new);
            }
            moves.neighbours(self.side, slice::from_ref(&self.states[parent]), &mut neighbours);
            counters.generated += neighbours.len() as u64;
            let first_child = self.states.len();
            if first_child >= PAST_THE_CACHE {
                self.prefetch(&neighbours);
            }
            // One move usually leads straight back, and plain states compare faster than they hash.
            let came_from =
                if std::mem::needs_drop::<S>() { NO_PARENT } else { self.parents[parent] };
            let came_from = self.states.get(came_from as usize).cloned();
            for next in neighbours.drain(..) {
                if came_from.as_ref() != Some(&next) {
                    self.add(next, parent as u32)?;
                }
            }
            let reached = target.find(&self.states[first_child..]);
            let queued = reached.map_or(self.states.len(), |child| first_child + child);
            counters.see_frontier(
                other_frontier + queued - parent - 1,
                depth + usize::from(queued > first_new),
            );
            if reached.is_some() {
                return Ok(Some(self.states[queued].clone()));
            } else if parent % COUNT_EVERY == 0 {
                self.count_new_states()?;
            }
        }
        self.neighbours = neighbours;
        Ok(None)
    }

    /// Reports the expansion of the state at `place`. The level being made begins at `first_new`.
    #[cold]
    fn tell(&self, watcher: &dyn Fn(Expansion<S>), place: usize, first_new: usize) {
        let moves = |place: usize| self.level_bounds.len() - 2 + usize::from(place >= first_new);
        let node = |place: usize| OpenNode {
            state: self.states[place].clone(),
            parent: self.states.get(self.parents[place] as usize).cloned(),
            moves: moves(place),
            g: moves(place) as f64,
            estimate: None,
        };
        watcher(Expansion {
            side: self.side,
            node: node(place),
            frontier: self.states.len() - place,
            others: &|| (place + 1..self.states.len()).map(node).collect(),
        });
    }

    /// Starts to load the states that `neighbours` will be compared with. With nothing else in this
    /// loop, their cache misses overlap.
    fn prefetch(&self, neighbours: &[S]) {
        for tag in neighbours.iter().map(|state| hash(state) as u32) {
            if let Some(slot) = self.index.find(spread(tag), |slot| slot.tag == tag) {
                prefetch(self.states.as_ptr().wrapping_add(slot.place as usize));
            }
        }
    }

    fn count_new_states(&self) -> Result<(), Stop> {
        self.memory.raise_states_to(self.states.len() as u64)
    }

    /// Appends `state` to the queue, unless it is there already.
    #[inline(always)]
    fn add(&mut self, state: S, parent: u32) -> Result<(), Stop> {
        let tag = hash(&state) as u32;
        if self.index.len() == self.index.capacity() {
            self.make_room()?;
        }
        let is_it = |slot: &Slot| slot.tag == tag && self.states[slot.place as usize] == state;
        if let Entry::Vacant(slot) = self.index.entry(spread(tag), is_it, Slot::hash) {
            slot.insert(Slot { tag, place: self.states.len() as u32 });
            self.states.push(state);
            self.parents.push(parent);
        }
        Ok(())
    }

    #[cold]
    fn make_room(&mut self) -> Result<(), Stop> {
        let held = self.index.len();
        self.memory.monitor.check()?;
        if held > NO_PARENT as usize / 2 {
            return Err(Stop::Memory);
        }
        // Growing fourfold rehashes a third as much, and a small table can spare the memory.
        let more = if held * size_of::<S>() < 256 << 10 { 3 * held } else { held };
        self.memory.grow_table::<Slot>(held, FIRST_CAPACITY.max(more), |more| {
            self.index.try_reserve(more, Slot::hash).is_ok()
        })?;
        self.memory.reserve(&mut self.states, self.index.capacity() - held)?;
        self.memory.reserve(&mut self.parents, self.index.capacity() - held)
    }

    /// Drops all but the last two levels, once the rest are a good part of the queue. If every move
    /// can be undone, no older state can be met again. No path can be read back afterward.
    pub fn drop_old_levels(&mut self) {
        let inner = self.level_bounds[self.level_bounds.len().saturating_sub(3)];
        let (count, state_bytes) = (inner as usize, size_of::<S>() + self.heap_per_state);
        if count * state_bytes < LEAST_DROPPED_BYTES || count < self.states.len() / 3 {
            return;
        }
        self.states.drain(..count);
        self.parents.truncate(self.states.len());
        self.parents.fill(NO_PARENT);
        for bound in self.level_bounds.iter_mut().rev().take_while(|bound| **bound > 0) {
            *bound = bound.saturating_sub(inner);
        }
        let kept: Vec<Slot> = self.index.drain().filter(|slot| slot.place >= inner).collect();
        for slot in kept {
            self.index.insert_unique(
                slot.hash(),
                Slot { place: slot.place - inner, ..slot },
                Slot::hash,
            );
        }
        self.memory.remove_states(inner.into());
    }

    /// The path from a root to `state`.
    pub fn path_to(&self, state: &S) -> Vec<S> {
        let parent =
            |&child: &usize| Some(self.parents[child]).filter(|&parent| parent != NO_PARENT);
        let places = std::iter::successors(self.place_of(state), |child| {
            parent(child).map(|parent| parent as usize)
        });
        let mut path = Vec::with_capacity(self.level_bounds.len());
        path.extend(places.map(|place| self.states[place].clone()));
        path.reverse();
        path
    }
}
