//! The state registry: it stores each state once, and gives it a number when it is first seen.
//!
//! This is the only part of a best-first search that handles the states themselves. Both sides of a
//! bidirectional search share one registry, so a state has the same number on each.

use std::hash::Hash;

use super::chunked_vec::ChunkedVec;
use super::evaluator::Evaluator;
use super::id_table::IdTable;
use super::state_id::StateId;
use super::state_space::{Edge, StateSpace};
use crate::base::cost::{Cost, INVALID_COST};
use crate::base::problem::Structure;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::hashing::hash;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::moves::Moves;
use crate::engine::target::Target;
use crate::engine::trace::{Expansion, Trace};

pub(crate) struct StateRegistry<'a, S> {
    moves: &'a dyn Moves<S>,
    goal: &'a dyn Target<S>,
    /// By side: the heuristic toward the end that it is heading for.
    evaluators: [Option<Box<dyn Evaluator<S> + 'a>>; 2],
    pub trace: Trace<'a, S>,
    memory: Reservation<'a>,
    heap_per_state: usize,
    states: ChunkedVec<S>,
    ids: IdTable,
    roots: [Vec<StateId>; 2],
    /// The states before this one are never freed.
    first_temporary: usize,
    /// If the goals were added as roots, they are the states before this one.
    goal_count: Option<usize>,
    /// The neighbours of the state that is being expanded, with their costs, and their hashes.
    neighbours: (Vec<(S, Cost)>, Vec<u64>),
}

impl<'a, S: Clone + Eq + Hash> StateRegistry<'a, S> {
    /// `evaluators` are the heuristics toward the goal and toward the start.
    pub fn new(
        monitor: &'a Monitor<'a>,
        moves: &'a dyn Moves<S>,
        goal: &'a dyn Target<S>,
        evaluators: [Option<Box<dyn Evaluator<S> + 'a>>; 2],
    ) -> Self {
        Self {
            moves,
            goal,
            evaluators,
            trace: None,
            memory: Reservation::new(monitor, 0),
            heap_per_state: moves.heap_bytes_per_state(),
            states: ChunkedVec::new(),
            ids: IdTable::new(),
            roots: Default::default(),
            first_temporary: 0,
            goal_count: None,
            neighbours: Default::default(),
        }
    }

    /// Adds the states at which `side` begins. The goals must be added before any other state.
    pub fn add_roots(
        &mut self,
        side: Side,
        roots: &mut dyn Iterator<Item = S>,
    ) -> Result<(), Stop> {
        for (count, root) in roots.enumerate() {
            if count % 256 == 255 {
                self.memory.monitor.check()?;
            }
            let id = self.register(hash(&root), root, None)?;
            self.memory.push(&mut self.roots[side as usize], id)?;
        }
        self.first_temporary = self.states.len();
        if side == Side::Backward {
            self.goal_count = Some(self.states.len());
        }
        Ok(())
    }

    /// Runs `algorithm` from `start`, and turns the numbers of its path back into states.
    pub fn search(
        mut self,
        start: S,
        algorithm: &dyn Fn(&mut dyn StateSpace) -> Answer<StateId>,
    ) -> Answer<S> {
        self.add_roots(Side::Forward, &mut [start].into_iter())?;
        let path = algorithm(&mut self)?;
        Ok(path.map(|path| path.into_iter().map(|id| self.state(id).clone()).collect()))
    }

    pub fn state(&self, id: StateId) -> &S {
        &self.states[id]
    }

    /// The number of `state`, which is stored and evaluated if it is new.
    #[inline(always)]
    fn register(&mut self, hash: u64, state: S, parent: Option<StateId>) -> Result<StateId, Stop> {
        let new = u32::try_from(self.states.len() + 1)
            .map(|len| StateId(len - 1))
            .or(Err(Stop::Memory))?;
        let id = self.ids.find_or_add(&self.memory, hash, |id| self.states[id] == state, new)?;
        if id == new {
            if self.heap_per_state > 0 {
                self.memory.add_bytes(self.heap_per_state)?;
            }
            for evaluator in self.evaluators.iter_mut().flatten() {
                evaluator.add(&self.memory, &state, parent.map(|id| (id, &self.states[id])))?;
            }
            self.states.push(&self.memory, state)?;
        }
        Ok(id)
    }
}

impl<S: Clone + Eq + Hash> StateSpace for StateRegistry<'_, S> {
    fn structure(&self) -> Structure {
        self.moves.structure()
    }

    fn roots(&self, side: Side) -> &[StateId] {
        &self.roots[side as usize]
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.goal_count
            .map_or_else(|| self.goal.includes(&self.states[state]), |count| state.index() < count)
    }

    fn expand(&mut self, side: Side, state: StateId, found: &mut Vec<Edge>) -> Result<(), Stop> {
        let (mut neighbours, mut hashes) = std::mem::take(&mut self.neighbours);
        self.moves.neighbours_with_costs(
            side,
            &self.states[state],
            self.memory.monitor.costs,
            &mut neighbours,
        );
        hashes.extend(
            neighbours.iter().map(|(next, _)| hash(next)).inspect(|&hash| self.ids.prefetch(hash)),
        );
        found.clear();
        for ((next, cost), hash) in neighbours.drain(..).zip(hashes.drain(..)) {
            if cost == INVALID_COST {
                return Err(Stop::InvalidCost);
            }
            found.push(Edge { to: self.register(hash, next, Some(state))?, cost });
        }
        self.neighbours = (neighbours, hashes);
        Ok(())
    }

    fn estimate(&self, side: Side, state: StateId) -> Cost {
        self.evaluators[side as usize].as_ref().map_or(0, |evaluator| evaluator.estimate(state))
    }

    fn prefetch(&self, state: StateId) {
        self.states.prefetch(state);
    }

    fn keep_only(&mut self, kept: &mut [StateId]) -> Result<(), Stop> {
        let (first, end) = (self.first_temporary, self.states.len());
        for id in (first..end).rev().map(|index| StateId(index as u32)) {
            self.ids.remove(hash(&self.states[id]), id);
        }
        self.states.keep_only(first, kept);
        self.evaluators.iter_mut().flatten().for_each(|evaluator| evaluator.keep_only(first, kept));
        self.memory.remove_bytes((end - self.states.len()) * self.heap_per_state);
        for (id, index) in kept.iter_mut().zip(first..) {
            *id = StateId(index as u32);
            self.ids.find_or_add(&self.memory, hash(&self.states[*id]), |_| false, *id)?;
        }
        self.first_temporary = self.states.len();
        Ok(())
    }

    fn is_traced(&self) -> bool {
        self.trace.is_some()
    }

    fn trace(&self, expansion: Expansion<StateId>) {
        if let Some(watcher) = self.trace {
            expansion.tell_as(watcher, &|id| self.states[id].clone());
        }
    }
}
