//! A view of a state space in which each *path* to a state is a node of its own.
//!
//! A search keeps one path to each state. Run on this view, the same search keeps several:
//!
//! - For *tree search* it keeps every path that does not undo its last move.
//! - Under a depth limit it keeps a path unless another to the same state is neither dearer nor longer.
//!   The path that a search would normally keep may have too many moves to reach the goal within the
//!   limit, while another does not.

use super::chunked_vec::ChunkedVec;
use super::state_id::StateId;
use super::state_space::{Edge, StateSpace};
use crate::base::cost::{Cost, plus};
use crate::base::problem::Structure;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::trace::Expansion;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeptPaths {
    All,
    Undominated,
}

#[derive(Clone, Copy)]
struct PathNode {
    /// The state at its end, as the space beneath numbers it.
    state: StateId,
    /// A root is its own parent.
    parent: StateId,
    cost: Cost,
    moves: u32,
    /// The node that was added before this one for the same state.
    earlier: Option<StateId>,
}

pub(crate) struct PathSpace<'a> {
    states: &'a mut dyn StateSpace,
    kept: KeptPaths,
    memory: Reservation<'a>,
    nodes: ChunkedVec<PathNode>,
    /// The latest node of each state.
    latest: ChunkedVec<Option<StateId>>,
    roots: Vec<StateId>,
}

impl PathSpace<'_> {
    /// Runs a forward `algorithm` on the paths of `states` or, if `kept` is `None`, on the states themselves.
    pub fn search(
        monitor: &Monitor,
        states: &mut dyn StateSpace,
        kept: Option<KeptPaths>,
        algorithm: &dyn Fn(&mut dyn StateSpace) -> Answer<StateId>,
    ) -> Answer<StateId> {
        let Some(kept) = kept else { return algorithm(states) };
        let (starts, memory) = (states.roots(Side::Forward).to_vec(), Reservation::new(monitor, 0));
        let mut space = PathSpace {
            states,
            kept,
            memory,
            nodes: ChunkedVec::new(),
            latest: ChunkedVec::new(),
            roots: Vec::new(),
        };
        for (state, number) in starts.into_iter().zip(0..) {
            let root = space.add(PathNode {
                state,
                parent: StateId(number),
                cost: 0,
                moves: 0,
                earlier: None,
            })?;
            space.roots.push(root);
        }
        let path = algorithm(&mut space)?;
        Ok(path.map(|path| path.into_iter().map(|node| space.nodes[node].state).collect()))
    }

    fn add(&mut self, node: PathNode) -> Result<StateId, Stop> {
        while self.latest.len() <= node.state.index() {
            self.latest.push(&self.memory, None)?;
        }
        let id = StateId(u32::try_from(self.nodes.len()).or(Err(Stop::Memory))?);
        self.nodes.push(
            &self.memory,
            PathNode { earlier: self.latest[node.state].replace(id), ..node },
        )?;
        Ok(id)
    }

    /// The node that makes `new` needless, if there is one. The search then sees a duplicate of it.
    fn better_than(&self, new: &PathNode) -> Option<StateId> {
        if self.kept == KeptPaths::All {
            return Some(self.nodes[new.parent].parent)
                .filter(|&before| self.nodes[before].state == new.state);
        }
        let mut others =
            std::iter::successors(*self.latest.get(new.state)?, |&node| self.nodes[node].earlier);
        others.find(|&other| {
            self.nodes[other].cost <= new.cost && self.nodes[other].moves <= new.moves
        })
    }
}

impl StateSpace for PathSpace<'_> {
    fn structure(&self) -> Structure {
        Structure::Directed
    }

    fn roots(&self, side: Side) -> &[StateId] {
        if side == Side::Forward { &self.roots } else { &[] }
    }

    fn is_goal(&self, node: StateId) -> bool {
        self.states.is_goal(self.nodes[node].state)
    }

    fn expand(&mut self, side: Side, parent: StateId, found: &mut Vec<Edge>) -> Result<(), Stop> {
        let PathNode { state, cost, moves, .. } = self.nodes[parent];
        self.states.expand(side, state, found)?;
        for edge in found {
            let new = PathNode {
                state: edge.to,
                parent,
                cost: plus(cost, edge.cost),
                moves: moves + 1,
                earlier: None,
            };
            edge.to = self.better_than(&new).map_or_else(|| self.add(new), Ok)?;
        }
        Ok(())
    }

    fn estimate(&self, side: Side, node: StateId) -> Cost {
        self.states.estimate(side, self.nodes[node].state)
    }

    fn is_traced(&self) -> bool {
        self.states.is_traced()
    }

    fn trace(&self, expansion: Expansion<StateId>) {
        expansion
            .tell_as(&|expansion| self.states.trace(expansion), &|node| self.nodes[node].state);
    }
}
