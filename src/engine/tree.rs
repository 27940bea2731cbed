//! The levels of a small ball: one queue, one hash set and a parent for each state.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::account::Account;
use super::direction::{Direction, Growth};
use super::hashing::hash;
use super::meter::Meter;
use super::trace::{Expansion, Trace};
use crate::base::report::Stop;

/// From this width on, sorting a level by shard is faster than probing one table, and
/// threads gain more than they cost.
pub(crate) const SHARED_FROM_WIDTH: usize = 16_384;
/// A long thin ball, or one of large states, moves on too, before its table takes long to rehash.
const MAX_BYTES: usize = 4 << 20;
/// Room for the smallest puzzles, which would otherwise spend half their time regrowing.
const FIRST_CAPACITY: usize = 448;

const NO_PARENT: u32 = u32::MAX;

pub(super) struct Tree<'a, D: Direction> {
    direction: D,
    account: Account<'a>,
    seen: HashTable<D::State>,
    /// In the order found, so each level is a range.
    states: Vec<D::State>,
    parents: Vec<u32>,
    /// Level `d` is `states[level_bounds[d]..level_bounds[d + 1]]`.
    level_bounds: Vec<usize>,
}

impl<'a, D: Direction> Tree<'a, D> {
    pub fn new(
        meter: &'a Meter<'a>,
        direction: D,
        roots: impl IntoIterator<Item = D::State>,
    ) -> Result<Self, Stop> {
        let mut tree = Self {
            direction,
            // Each state is cloned into both the set and the list.
            account: Account::new(meter, 2 * direction.heap_bytes_per_state()),
            seen: HashTable::new(),
            states: Vec::new(),
            parents: Vec::new(),
            level_bounds: Vec::with_capacity(32),
        };
        for root in roots {
            tree.add(root, NO_PARENT)?;
        }
        tree.level_bounds.extend([0, tree.states.len()]);
        tree.account.hold(tree.states.len() as u64)?;
        Ok(tree)
    }

    pub fn level(&self, depth: usize) -> &[D::State] {
        &self.states[self.level_bounds[depth]..self.level_bounds[depth + 1]]
    }

    #[inline(always)]
    pub fn contains(&self, state: &D::State) -> bool {
        self.seen.find(hash(state), |held| held == state).is_some()
    }

    pub fn is_outgrown(&self) -> bool {
        self.level(self.level_bounds.len() - 2).len() >= SHARED_FROM_WIDTH
            || size_of_val(self.states.as_slice()) >= MAX_BYTES
    }

    /// `elsewhere` is how many states wait on the other side of the search.
    pub fn grow(
        &mut self,
        is_target: impl Fn(&D::State) -> bool,
        elsewhere: usize,
        trace: Trace<D::State>,
    ) -> Result<Growth<D::State>, Stop> {
        let end = self.states.len();
        let target = self.expand_frontier(is_target, elsewhere, trace);
        self.account.hold((self.states.len() - end) as u64)?;
        Ok(match target? {
            Some(target) => Growth::Reached(target),
            None if self.states.len() == end => Growth::Exhausted,
            None => {
                self.level_bounds.push(self.states.len());
                Growth::Grew
            }
        })
    }

    fn expand_frontier(
        &mut self,
        is_target: impl Fn(&D::State) -> bool,
        elsewhere: usize,
        trace: Trace<D::State>,
    ) -> Result<Option<D::State>, Stop> {
        let mut tally = self.account.meter.tally();
        let frontier = self.level_bounds[self.level_bounds.len() - 2]..self.states.len();
        let (depth, first_new) = (self.level_bounds.len() - 2, frontier.end);
        for parent in frontier {
            tally.expand()?;
            let (state, first_child) = (self.states[parent].clone(), self.states.len());
            let expansion = Expansion::forward(&state, depth, first_child - parent);
            Expansion { side: self.direction.side(), ..expansion }.tell(trace);
            let mut added = Ok(());
            // Comparing is cheaper than hashing, and one move usually leads straight back.
            let came_from =
                self.states.get(self.parents[parent] as usize).unwrap_or(&state).clone();
            self.direction.outward(
                &state,
                #[inline(always)]
                |next| {
                    tally.generated += 1;
                    if next != came_from
                        && let Err(stop) = self.add(next, parent as u32)
                    {
                        added = Err(stop);
                    }
                },
            );
            added?;
            let target = self.states[first_child..].iter().position(&is_target);
            let joined = target.map_or(self.states.len(), |target| first_child + target);
            tally.see_frontier(
                elsewhere + joined - parent - 1,
                depth + usize::from(joined > first_new),
            );
            if target.is_some() {
                return Ok(Some(self.states[joined].clone()));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn add(&mut self, state: D::State, parent: u32) -> Result<(), Stop> {
        if self.seen.len() == self.seen.capacity() {
            self.make_room()?;
        }
        if let Entry::Vacant(slot) = self.seen.entry(hash(&state), |held| *held == state, hash) {
            slot.insert(state.clone());
            self.states.push(state);
            self.parents.push(parent);
        }
        Ok(())
    }

    #[cold]
    fn make_room(&mut self) -> Result<(), Stop> {
        let held = self.seen.len();
        self.account.meter.check()?;
        // Growing fourfold rehashes a third as much, and a small table can spare the memory.
        let more = if held * size_of::<D::State>() < MAX_BYTES / 16 { 3 * held } else { held };
        self.account.grow_table::<D::State>(held, FIRST_CAPACITY.max(more), |more| {
            self.seen.try_reserve(more, hash).is_ok()
        })?;
        self.account.reserve(&mut self.states, self.seen.capacity() - held)?;
        self.account.reserve(&mut self.parents, self.seen.capacity() - held)
    }

    pub fn path_to(&self, state: &D::State) -> Vec<D::State> {
        let last = self.states.iter().rposition(|held| held == state);
        let parent =
            |&child: &usize| Some(self.parents[child]).filter(|&parent| parent != NO_PARENT);
        let indices =
            std::iter::successors(last, |child| parent(child).map(|parent| parent as usize));
        let mut path = Vec::with_capacity(self.level_bounds.len());
        path.extend(indices.map(|index| self.states[index].clone()));
        path.reverse();
        path
    }
}
