//! [`Query`]: a start and a goal in a graph, and the form in which the searches see them.

use std::sync::Arc;

use super::grid::DIRECTIONS;
use super::loaded::Graph;
use super::network::{Network, Node};
use crate::base::cost::{Cost, CostModel};
use crate::base::error::Error;
use crate::base::problem::{Predecessors, Problem, Structure};
use crate::base::report::Side;
use crate::base::words::quote;
use crate::engine::Target;
use crate::solver::{AnyState, MoveOrder, StateRef, TypedInstance};

#[derive(Clone)]
pub(crate) struct Query {
    pub(super) graph: Graph,
    pub(super) start: u32,
    /// A path may end at any of these. Only a maze can have several.
    pub(super) goals: Vec<u32>,
    /// How many queries came before this one in its file.
    pub(super) number: usize,
}

pub(crate) fn number_of(state: &dyn AnyState) -> u32 {
    state.typed::<Node>().number
}

impl Query {
    pub(super) fn between(graph: &Graph, start: u32, goals: Vec<u32>) -> Self {
        Self { graph: graph.clone(), start, goals, number: 0 }
    }

    /// Reads a query. Where `start` or `goal` is `None`, the one that the files mark is taken.
    pub fn read(graph: &Graph, start: Option<&str>, goal: Option<&str>) -> Result<Self, Error> {
        let (network, marked) =
            (&graph.network, graph.network.map().and_then(|map| map.layout.start));
        let lacking = || {
            Error::input(format!(
                "{graph} needs a start, such as {}",
                quote(&network.name(first_node(graph)))
            ))
        };
        let start = start.map_or_else(|| marked.ok_or_else(lacking), |text| network.node(text))?;
        Ok(Self::between(graph, start, goals(graph, goal)?))
    }

    pub(super) fn network(&self) -> &Network {
        &self.graph.network
    }

    pub(super) fn node(&self, number: u32) -> StateRef {
        Arc::new(Node { network: Arc::clone(&self.graph.network), number })
    }
}

/// The start that a maze marks, or else the first node of the file.
pub(super) fn first_node(graph: &Graph) -> u32 {
    graph
        .network
        .map()
        .and_then(|map| map.layout.start)
        .or(graph.network.all_nodes().next())
        .unwrap_or(0)
}

/// The goals that `text` names, or else those of a maze, or else the one that the estimates are for.
pub(super) fn goals(graph: &Graph, text: Option<&str>) -> Result<Vec<u32>, Error> {
    let (network, zeros) =
        (&graph.network, graph.table.as_ref().map_or(&[][..], |table| &table.zeros));
    let node = |text| network.node(text).map_err(|error| error.within("in the goal"));
    match (text, network.map()) {
        (Some(text), Some(_)) => text.split(" or ").map(node).collect(),
        (Some(text), None) => Ok(vec![node(text)?]),
        (None, Some(map)) if !map.layout.goals.is_empty() => Ok(map.layout.goals.clone()),
        (None, _) if zeros.len() == 1 => Ok(zeros.into()),
        _ => Err(Error::input(format!("{graph} needs a goal; give one with --goal"))),
    }
}

/// A query as the searches see it, with a node's number as its state.
pub(super) struct SearchedQuery<'a> {
    pub query: &'a Query,
    /// The order in which a map's directions are tried, if the caller chose one.
    pub order: Option<MoveOrder>,
}

impl SearchedQuery<'_> {
    fn neighbours(
        &self,
        side: Side,
        node: u64,
        costs: CostModel,
        mut visit: impl FnMut(u64, Cost),
    ) {
        let (network, node) = (self.query.network(), node as u32);
        let mut visit =
            |other: u32, ticks| visit(other.into(), if costs.is_unit { 1 } else { ticks });
        let Some((order, map)) = self.order.zip(network.map()) else {
            return network.each_arc(side, node, visit);
        };
        let mut arcs = Vec::new();
        network.each_arc(side, node, |other, ticks| arcs.push((other, ticks)));
        let direction = |other| {
            DIRECTIONS.iter().find(|&&(_, dx, dy)| map.layout.step(node, dx, dy) == Some(other))
        };
        arcs.sort_by_key(|&(other, _)| {
            direction(other).and_then(|(name, ..)| order.rank(name)).unwrap_or(usize::MAX)
        });
        arcs.into_iter().for_each(|(other, ticks)| visit(other, ticks));
    }
}

impl Problem for SearchedQuery<'_> {
    type State = u64;

    fn successors(&self, &node: &u64, mut visit: impl FnMut(u64)) {
        self.neighbours(Side::Forward, node, CostModel::UNIT, |next, _| visit(next));
    }

    fn structure(&self) -> Structure {
        self.query.network().structure
    }

    fn successors_with_costs(&self, &node: &u64, costs: CostModel, visit: impl FnMut(u64, Cost)) {
        self.neighbours(Side::Forward, node, costs, visit);
    }
}

impl Predecessors for SearchedQuery<'_> {
    fn predecessors(&self, &node: &u64, mut visit: impl FnMut(u64)) {
        self.neighbours(Side::Backward, node, CostModel::UNIT, |before, _| visit(before));
    }

    fn predecessors_with_costs(&self, &node: &u64, costs: CostModel, visit: impl FnMut(u64, Cost)) {
        self.neighbours(Side::Backward, node, costs, visit);
    }
}

impl Target<u64> for SearchedQuery<'_> {
    fn find(&self, nodes: &[u64]) -> Option<usize> {
        nodes.iter().position(|&node| self.query.goals.iter().any(|&goal| u64::from(goal) == node))
    }
}

impl TypedInstance for SearchedQuery<'_> {
    fn start(&self) -> u64 {
        self.query.start.into()
    }

    fn goals(&self) -> Box<dyn Iterator<Item = u64> + '_> {
        Box::new(self.query.goals.iter().map(|&goal| goal.into()))
    }

    fn erase(&self, node: u64) -> StateRef {
        self.query.node(node as u32)
    }

    fn erased_bytes(&self) -> usize {
        size_of::<StateRef>() + size_of::<Node>() + 2 * size_of::<usize>()
    }
}
