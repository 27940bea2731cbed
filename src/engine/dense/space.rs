//! A graph as a best-first search sees it. A node's number is its ID, so nothing is looked up.

use std::sync::Arc;

use super::graph::DenseGraph;
use crate::base::cost::Cost;
use crate::base::problem::Structure;
use crate::base::report::{Side, Stop};
use crate::engine::best_first::state_id::StateId;
use crate::engine::best_first::state_space::{Edge, StateSpace};
use crate::engine::best_first::tree_arrays::TreePool;
use crate::engine::estimator::Estimates;

pub(super) struct DenseSpace<'a, G> {
    pub graph: &'a G,
    pub structure: Structure,
    pub trees: &'a Arc<TreePool>,
    /// Whether the search counts moves, so that every arc costs 1.
    pub is_unit: bool,
    pub roots: [Vec<StateId>; 2],
    pub estimates: [Option<&'a dyn Estimates<u64>>; 2],
}

impl<G: DenseGraph> StateSpace for DenseSpace<'_, G> {
    fn structure(&self) -> Structure {
        self.structure
    }

    fn roots(&self, side: Side) -> &[StateId] {
        &self.roots[side as usize]
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.roots(Side::Backward).contains(&state)
    }

    fn expand(&mut self, side: Side, state: StateId, found: &mut Vec<Edge>) -> Result<(), Stop> {
        let is_unit = self.is_unit;
        found.clear();
        found.extend(
            self.graph
                .arcs(side, state.0)
                .map(|(to, cost)| Edge { to: StateId(to), cost: if is_unit { 1 } else { cost } }),
        );
        Ok(())
    }

    /// Whether a move is cheaper is hard to predict, so this loop has no branch on it.
    fn expand_if_cheaper<'a>(
        &mut self,
        side: Side,
        state: StateId,
        known: &[Cost],
        buffer: &'a mut Vec<Edge>,
    ) -> Result<(&'a mut [Edge], usize), Stop> {
        if self.is_unit || known.len() < self.graph.node_count() {
            self.expand(side, state, buffer)?;
            let moves = buffer.len();
            return Ok((buffer, moves));
        }
        let arcs = self.graph.arcs(side, state.0);
        let (moves, so_far, mut kept) = (arcs.len(), known[state.index()], 0);
        if buffer.len() < moves {
            buffer.resize(moves, Edge { to: state, cost: 0 });
        }
        let buffer = &mut buffer[..];
        for (to, cost) in arcs {
            buffer[kept] = Edge { to: StateId(to), cost };
            self.graph.prefetch(side, to);
            kept += usize::from(so_far + cost < known[to as usize]);
        }
        Ok((&mut buffer[..kept], moves))
    }

    fn estimate(&self, side: Side, state: StateId) -> Cost {
        self.estimates[side as usize].map_or(0, |heuristic| heuristic.estimate(&state.0.into()))
    }

    fn tree_pool(&self) -> Option<Arc<TreePool>> {
        Some(Arc::clone(self.trees))
    }
}
