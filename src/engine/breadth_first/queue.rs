//! The levels of a ball as one queue, with an index into it and a parent for each state.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::target::Target;
use crate::base::report::Stop;
use crate::engine::direction::{Direction, Growth};
use crate::engine::hashing::hash;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::trace::{Expansion, OpenNode, Trace};
use crate::platform::prefetch::prefetch;

/// Room for the smallest puzzles, which would otherwise spend half their time regrowing.
const FIRST_CAPACITY: usize = 448;
const PAST_THE_CACHE: usize = 1 << 15;
/// Old levels that take less are not worth dropping.
const LEAST_FORGOTTEN_BYTES: usize = 4 << 20;

const NO_PARENT: u32 = u32::MAX;

/// A state's place in the queue, with enough of its hash that the index grows without reading it.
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

/// The table takes bits from both ends of a hash.
#[inline(always)]
fn spread(tag: u32) -> u64 {
    u64::from(tag) << 32 | u64::from(tag)
}

pub(super) struct BfsQueue<'a, D: Direction> {
    direction: D,
    memory: Reservation<'a>,
    index: HashTable<Slot>,
    /// In the order found, so each level is a range.
    states: Vec<D::State>,
    parents: Vec<u32>,
    /// ShardedLevel `d` is `states[level_bounds[d]..level_bounds[d + 1]]`.
    level_bounds: Vec<u32>,
    /// Scratch space.
    neighbours: Vec<(u32, D::State)>,
}

impl<'a, D: Direction> BfsQueue<'a, D> {
    pub fn new(
        monitor: &'a Monitor<'a>,
        direction: D,
        roots: impl IntoIterator<Item = D::State>,
    ) -> Result<Self, Stop> {
        let mut queue = Self {
            direction,
            memory: Reservation::new(monitor, direction.heap_bytes_per_state()),
            index: HashTable::new(),
            states: Vec::new(),
            parents: Vec::new(),
            level_bounds: Vec::new(),
            neighbours: Vec::new(),
        };
        for root in roots {
            queue.add(hash(&root) as u32, root, NO_PARENT)?;
        }
        queue.memory.reserve(&mut queue.level_bounds, 32)?;
        queue.level_bounds.extend([0, queue.states.len() as u32]);
        queue.hold_new_states()?;
        Ok(queue)
    }

    pub fn level(&self, depth: usize) -> &[D::State] {
        &self.states[self.level_bounds[depth] as usize..self.level_bounds[depth + 1] as usize]
    }

    #[inline(always)]
    pub fn contains(&self, state: &D::State) -> bool {
        self.place_of(state).is_some()
    }

    #[inline(always)]
    fn place_of(&self, state: &D::State) -> Option<usize> {
        let tag = hash(state) as u32;
        let is_it = |slot: &Slot| slot.tag == tag && self.states[slot.place as usize] == *state;
        self.index.find(spread(tag), is_it).map(|slot| slot.place as usize)
    }

    /// `elsewhere` is how many states wait on the other side of the search.
    pub fn grow(
        &mut self,
        target: &impl Target<D::State>,
        elsewhere: usize,
        trace: Trace<D::State>,
    ) -> Result<Growth<D::State>, Stop> {
        let end = self.states.len();
        let reached = self.expand_frontier(target, elsewhere, trace);
        self.hold_new_states()?;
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
        target: &impl Target<D::State>,
        elsewhere: usize,
        trace: Trace<D::State>,
    ) -> Result<Option<D::State>, Stop> {
        /// States that own memory are charged for in batches of this many expansions.
        const HOLD_EVERY: usize = 256;
        let mut counters = self.memory.monitor.counters();
        let (depth, first_new) = (self.level_bounds.len() - 2, self.states.len());
        let mut neighbours = std::mem::take(&mut self.neighbours);
        for parent in self.level_bounds[depth] as usize..first_new {
            counters.expand()?;
            let (state, first_child) = (&self.states[parent], self.states.len());
            let open = || self.open_list(parent, first_new);
            let expansion = Expansion::forward(state, depth, first_child - parent).among(&open);
            Expansion { side: self.direction.side(), ..expansion }.tell(trace);
            // One move usually leads straight back, and plain states compare faster than they hash.
            let came_from = (self.states.get(self.parents[parent] as usize))
                .filter(|_| !std::mem::needs_drop::<D::State>());
            self.direction.outward(
                state,
                #[inline(always)]
                |next| {
                    counters.generated += 1;
                    if came_from != Some(&next) {
                        neighbours.push((hash(&next) as u32, next));
                    }
                },
            );
            if self.states.len() >= PAST_THE_CACHE {
                self.prefetch(&neighbours);
            }
            for (tag, next) in neighbours.drain(..) {
                self.add(tag, next, parent as u32)?;
            }
            let reached = self.states[first_child..].iter().position(|new| target.includes(new));
            let joined = reached.map_or(self.states.len(), |child| first_child + child);
            counters.see_frontier(
                elsewhere + joined - parent - 1,
                depth + usize::from(joined > first_new),
            );
            if reached.is_some() {
                return Ok(Some(self.states[joined].clone()));
            } else if parent % HOLD_EVERY == 0 {
                self.hold_new_states()?;
            }
        }
        self.neighbours = neighbours;
        Ok(None)
    }

    /// For a trace: the queue from `first` on. The level being made begins at `first_new`.
    fn open_list(&self, first: usize, first_new: usize) -> Vec<OpenNode<D::State>> {
        let waiting = |place: usize| OpenNode {
            state: self.states[place].clone(),
            parent: self.states.get(self.parents[place] as usize).cloned(),
            moves: self.level_bounds.len() - 2 + usize::from(place >= first_new),
            estimate: None,
        };
        (first..self.states.len()).map(waiting).collect()
    }

    /// Starts to load the states that `neighbours` will be compared with. With nothing else in this
    /// loop, their cache misses overlap.
    fn prefetch(&self, neighbours: &[(u32, D::State)]) {
        for &(tag, _) in neighbours {
            if let Some(slot) = self.index.find(spread(tag), |slot| slot.tag == tag) {
                prefetch(self.states.as_ptr().wrapping_add(slot.place as usize));
            }
        }
    }

    fn hold_new_states(&self) -> Result<(), Stop> {
        self.memory.raise_states_to(self.states.len() as u64)
    }

    #[inline(always)]
    fn add(&mut self, tag: u32, state: D::State, parent: u32) -> Result<(), Stop> {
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
        let more = if held * size_of::<D::State>() < 256 << 10 { 3 * held } else { held };
        self.memory.grow_table::<Slot>(held, FIRST_CAPACITY.max(more), |more| {
            self.index.try_reserve(more, Slot::hash).is_ok()
        })?;
        self.memory.reserve(&mut self.states, self.index.capacity() - held)?;
        self.memory.reserve(&mut self.parents, self.index.capacity() - held)
    }

    /// Drops all but the last two levels, once the rest is most of the queue. Where moves reverse,
    /// growing needs no others. No path can be traced afterward.
    pub fn forget_inner_levels(&mut self) {
        let inner = self.level_bounds[self.level_bounds.len().saturating_sub(3)];
        let (count, state_bytes) =
            (inner as usize, size_of::<D::State>() + self.direction.heap_bytes_per_state());
        if count * state_bytes < LEAST_FORGOTTEN_BYTES || count < self.states.len() / 3 {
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

    /// From a root to `state`.
    pub fn path_to(&self, state: &D::State) -> Vec<D::State> {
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
