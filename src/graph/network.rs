//! [`Network`], which is a graph or a map, with the names of its nodes. [`Node`] is one of those.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::grid::{GridMap, Terrain};
use super::lists::AdjacencyLists;
use super::names::NodeNames;
use crate::algo::distances;
use crate::base::cost::{Cost, CostModel};
use crate::base::error::Error;
use crate::base::problem::Structure;
use crate::base::report::{Side, Stop};
use crate::engine::{DenseArrays, DenseGraph, DenseMoves, Ends, Limits, Monitor, StateId};

pub(super) enum Links {
    Lists(Arc<AdjacencyLists>, NodeNames),
    Map(Arc<GridMap>),
}

pub(super) struct Network {
    pub links: Links,
    pub arrays: Box<dyn DenseMoves<u64>>,
    pub structure: Structure,
    /// The ticks of the arcs. They are small even if every arc costs 1, since estimates have fractions.
    pub costs: CostModel,
    pub has_costs: bool,
    /// The number of nodes, not counting walls.
    pub nodes: usize,
    /// Whether some node's name has a space in it.
    pub has_spaces: bool,
}

impl Network {
    /// `costs` is `None` if every edge costs 1.
    pub fn of_lists(lists: AdjacencyLists, names: NodeNames, costs: Option<CostModel>) -> Self {
        let structure =
            if lists.is_directed() { Structure::Directed } else { Structure::Undirected };
        let lists = Arc::new(lists);
        Self {
            arrays: Box::new(DenseArrays::new(Arc::clone(&lists), structure)),
            structure,
            costs: costs.unwrap_or_else(CostModel::fine_unit),
            has_costs: costs.is_some(),
            nodes: names.len(),
            has_spaces: names.have_spaces(),
            links: Links::Lists(lists, names),
        }
    }

    pub fn of_map(map: GridMap) -> Self {
        let structure =
            if map.diagonal.is_some() { Structure::Undirected } else { Structure::Bipartite };
        let map = Arc::new(map);
        Self {
            arrays: Box::new(DenseArrays::new(Arc::clone(&map), structure)),
            structure,
            costs: map.costs,
            has_costs: map.has_costs(),
            nodes: map.layout.terrain.iter().filter(|&&terrain| terrain != Terrain::WALL).count(),
            has_spaces: false,
            links: Links::Map(map),
        }
    }

    pub fn map(&self) -> Option<&Arc<GridMap>> {
        if let Links::Map(map) = &self.links { Some(map) } else { None }
    }

    /// How many numbers the nodes take. On a map, walls have numbers too.
    pub fn numbers(&self) -> usize {
        self.map().map_or(self.nodes, |map| map.node_count())
    }

    /// The numbers of the nodes, without those of walls.
    pub fn all_nodes(&self) -> impl Iterator<Item = u32> + Clone {
        let is_node = |&node: &u32| {
            self.map().is_none_or(|map| map.layout.terrain[node as usize] != Terrain::WALL)
        };
        (0..self.numbers() as u32).filter(is_node)
    }

    /// The number of edges, in which a two-way edge counts once.
    pub fn edges(&self) -> usize {
        match &self.links {
            Links::Lists(lists, _) if lists.is_directed() => lists.arc_count(),
            Links::Lists(lists, _) => lists.arc_count() / 2,
            Links::Map(map) => map.arc_count() / 2,
        }
    }

    pub fn bytes(&self) -> usize {
        match &self.links {
            Links::Lists(lists, names) => lists.bytes() + names.bytes(),
            Links::Map(map) => 2 * map.node_count(),
        }
    }

    /// Calls `visit` with the other end and the ticks of each arc that leaves `node` or, going
    /// backward, that enters it.
    #[inline]
    pub fn each_arc(&self, side: Side, node: u32, mut visit: impl FnMut(u32, Cost)) {
        match &self.links {
            Links::Lists(lists, _) => {
                lists.arcs(side, node).for_each(|(other, cost)| visit(other, cost))
            }
            Links::Map(map) => map.arcs(side, node).for_each(|(other, cost)| visit(other, cost)),
        }
    }

    /// Calls `visit` with each node and its distance from `roots` or, going backward, to them. The
    /// nearest come first.
    pub fn each_distance(
        &self,
        limits: &Limits,
        side: Side,
        roots: &[u32],
        visit: &mut dyn FnMut(u32, Cost),
    ) -> Result<(), Stop> {
        let limits = Limits { max_expanded: None, ..limits.clone().unobserved() };
        let monitor = &Monitor::with_costs(&limits, self.costs);
        let ends = Ends {
            roots: Side::BOTH.map(|_| roots.iter().map(|&root| root.into()).collect()),
            estimates: [None; 2],
        };
        let visit = &mut |state: StateId, distance| visit(state.index() as u32, distance);
        self.arrays
            .search(monitor, ends, &mut |space| {
                distances::search(monitor, space, side, visit).map(|()| None)
            })
            .map(drop)
    }

    /// The node that `text` names, if there is one.
    pub fn find(&self, text: &str) -> Option<u32> {
        match &self.links {
            Links::Lists(_, names) => names.meant_by(text.trim()),
            Links::Map(map) => map.cell(text).ok(),
        }
    }

    /// Like [`find`](Self::find), with an error that says what is wrong.
    pub fn node(&self, text: &str) -> Result<u32, Error> {
        match &self.links {
            Links::Lists(_, names) => self.find(text).ok_or_else(|| names.unknown(text.trim())),
            Links::Map(map) => map.cell(text),
        }
    }

    pub fn name(&self, node: u32) -> String {
        match &self.links {
            Links::Lists(_, names) => names.name(node).into(),
            Links::Map(map) => {
                let [x, y] = map.layout.place(node);
                format!("{x},{y}")
            }
        }
    }
}

/// A node of a graph, which prints as its name, or a cell of a map, which prints as `x,y`.
#[derive(Clone)]
pub struct Node {
    pub(super) network: Arc<Network>,
    pub(super) number: u32,
}

impl Node {
    /// The x and y of a map's cell, counted from 0 at the top left. A graph's node has none.
    pub fn cell(&self) -> Option<(u32, u32)> {
        self.network.map().map(|map| map.layout.place(self.number).into())
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number && Arc::ptr_eq(&self.network, &other.network)
    }
}

impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.number.hash(hasher);
    }
}

impl fmt::Display for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.network.name(self.number))
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Node({self})")
    }
}
