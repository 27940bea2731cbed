//! A graph, together with the arrays that its searches reuse.

use std::sync::Arc;

use super::graph::DenseGraph;
use super::levels::{DenseLevels, LevelArrays};
use super::moves::{AnyDenseLevels, DenseMoves, Ends};
use super::space::DenseSpace;
use crate::base::problem::Structure;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::best_first::state_id::StateId;
use crate::engine::best_first::state_space::StateSpace;
use crate::engine::best_first::tree_arrays::TreePool;
use crate::engine::limits::monitor::Monitor;
use crate::engine::pool::Pool;

pub(crate) struct DenseArrays<G> {
    graph: Arc<G>,
    structure: Structure,
    trees: Arc<TreePool>,
    levels: Arc<Pool<LevelArrays>>,
}

impl<G: DenseGraph> DenseArrays<G> {
    pub fn new(graph: Arc<G>, structure: Structure) -> Self {
        let trees = Arc::new(TreePool::new(graph.node_count()));
        Self { graph, structure, trees, levels: Arc::default() }
    }
}

/// A state is its node's number. It is a `u64`, as a small board is, so that the rest of the engine
/// need not be compiled for one more type.
impl<G: DenseGraph> DenseMoves<u64> for DenseArrays<G> {
    fn search(
        &self,
        monitor: &Monitor,
        Ends { roots, estimates }: Ends<u64>,
        algorithm: &mut dyn FnMut(&mut dyn StateSpace) -> Answer<StateId>,
    ) -> Answer<u64> {
        let path = algorithm(&mut DenseSpace {
            graph: &*self.graph,
            structure: self.structure,
            trees: &self.trees,
            is_unit: monitor.costs.is_unit,
            roots: roots.map(|roots| roots.into_iter().map(|root| StateId(root as u32)).collect()),
            estimates,
        })?;
        Ok(path.map(|path| path.into_iter().map(|state| state.0.into()).collect()))
    }

    fn levels<'a>(
        &self,
        monitor: &'a Monitor<'a>,
        side: Side,
        roots: &mut dyn Iterator<Item = u64>,
    ) -> Result<Box<dyn AnyDenseLevels<u64> + 'a>, Stop> {
        let shared = (Arc::clone(&self.graph), Arc::clone(&self.levels));
        Ok(Box::new(DenseLevels::new(monitor, shared, side, roots)?))
    }
}
