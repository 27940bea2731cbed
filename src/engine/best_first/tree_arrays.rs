//! The arrays in which a search tree keeps its nodes. If the states are numbered from 0 in advance,
//! as a graph's are, the arrays are filled once and then reused by one search after another.

use super::chunked_vec::ChunkedVec;
use super::state_id::StateId;
use crate::base::cost::Cost;
use crate::base::report::Stop;
use crate::engine::limits::reservation::Reservation;
use crate::engine::pool::Pool;

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// A root is its own parent.
    pub parent: StateId,
    /// Twice the number of moves, plus 1 if the state is open.
    pub depth_and_flag: u32,
}

pub(super) const UNREACHED: Node = Node { parent: StateId(0), depth_and_flag: u32::MAX - 1 };

impl Node {
    pub fn depth(self) -> usize {
        self.depth_and_flag as usize / 2
    }

    pub fn is_open(self) -> bool {
        self.depth_and_flag % 2 == 1
    }
}

#[derive(Default)]
pub(super) struct TreeArrays {
    pub nodes: ChunkedVec<Node>,
    /// Each state's g. With unit costs that is its depth, and this list is not used.
    pub costs: ChunkedVec<Cost>,
    /// In arrays from a pool: the states that were reached, which are all that must be reset.
    pub reached: Vec<StateId>,
}

/// The spare arrays of one graph.
pub(crate) struct TreePool {
    states: usize,
    spare: Pool<TreeArrays>,
}

impl TreePool {
    pub fn new(states: usize) -> Self {
        Self { states, spare: Pool::default() }
    }

    /// Arrays in which every state is unreached.
    pub(super) fn take(&self, memory: &Reservation, has_costs: bool) -> Result<TreeArrays, Stop> {
        let costs = if has_costs { self.states } else { 0 };
        memory.add_bytes(
            self.states * (size_of::<Node>() + size_of::<StateId>()) + costs * size_of::<Cost>(),
        )?;
        let mut arrays = self.spare.take();
        if arrays.nodes.len() < self.states {
            arrays.nodes = ChunkedVec::filled(UNREACHED, self.states)?;
        }
        if arrays.costs.len() < costs {
            arrays.costs = ChunkedVec::filled(Cost::MAX, costs)?;
        }
        arrays.reached.try_reserve_exact(self.states).or(Err(Stop::Memory))?;
        Ok(arrays)
    }

    pub(super) fn give_back(&self, mut arrays: TreeArrays, has_costs: bool) {
        if arrays.reached.len() > self.states / 4 {
            arrays.reached.clear();
            arrays.nodes.head_mut().fill(UNREACHED);
            arrays.costs.head_mut().fill(Cost::MAX);
        }
        for state in arrays.reached.drain(..) {
            arrays.nodes[state] = UNREACHED;
            if has_costs {
                arrays.costs[state] = Cost::MAX;
            }
        }
        self.spare.give_back(arrays);
    }
}
