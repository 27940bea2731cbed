//! [`Graph`]: a graph or a map that has been read, together with its heuristics' tables.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::io::{BufReader, Read};
use std::sync::{Arc, Mutex};

use super::grid::{GridMap, Layout, Terrain};
use super::heuristic::coordinates::Coordinates;
use super::heuristic::landmarks::Landmarks;
use super::heuristic::table::EstimateTable;
use super::network::Network;
use super::read::{self, GraphBuilder, node_values};
use crate::CostRule;
use crate::base::error::Error;
use crate::text::decode::Source;
use crate::text::lines::{Lines, PIECE_BYTES};
use crate::text::memory::ReadingMemory;

/// A graph, a game map or a maze. Its clones share it, and so do the arrays that its searches reuse.
/// [`Instance::of_graph`](crate::Instance::of_graph) chooses a start and a goal in it.
///
/// ```
/// use hopsearch::{Graph, Instance, Solver};
///
/// let roads = Graph::from_edges([("Arad", "Sibiu", 140.0), ("Sibiu", "Fagaras", 99.0)], false)?;
/// let trip = Instance::of_graph(&roads, "Fagaras", "Arad")?;
/// assert_eq!(trip.solve(&Solver::default())?.cost, Some(239.0));
///
/// let maze = Graph::read_map(&b"S#G\n.5."[..])?;
/// assert_eq!(Instance::of_graph(&maze, None, None)?.solve(&Solver::default())?.cost, Some(8.0));
/// # Ok::<(), hopsearch::Error>(())
/// ```
#[derive(Clone)]
pub struct Graph {
    pub(super) name: Arc<str>,
    pub(super) network: Arc<Network>,
    pub(super) coordinates: Option<Arc<Coordinates>>,
    pub(super) table: Option<Arc<EstimateTable>>,
    /// They are built when a search first needs them.
    pub(super) landmarks: Arc<Mutex<Option<Arc<Landmarks>>>>,
    pub(super) cost_rule: Option<CostRule>,
    pub(super) notes: Arc<Vec<String>>,
}

fn lines_of(file: impl Read + Send + 'static) -> Result<Lines, Error> {
    Lines::new(Source::new(BufReader::with_capacity(PIECE_BYTES, file)), ReadingMemory::UNLIMITED)
}

impl Graph {
    /// Reads an edge list or a DIMACS graph, which may be gzipped. The edges of a list are two-way
    /// unless it `is_directed`.
    ///
    /// # Errors
    ///
    /// If the input is malformed. The error gives the line. The same holds for the methods below.
    pub fn read(file: impl Read + Send + 'static, is_directed: bool) -> Result<Self, Error> {
        Self::of_graph_lines(lines_of(file)?, is_directed, true)
    }

    /// Makes a graph of edges, each of which is two nodes and a cost. Nodes are known by their text.
    pub fn from_edges<N: fmt::Display>(
        edges: impl IntoIterator<Item = (N, N, f64)>,
        is_directed: bool,
    ) -> Result<Self, Error> {
        let (mut builder, mut notes) =
            (GraphBuilder::new(is_directed, true, ReadingMemory::UNLIMITED), Vec::new());
        for (from, to, cost) in edges {
            builder.add(from.to_string().trim(), to.to_string().trim(), cost)?;
        }
        Ok(Self::new("graph", builder.finish(&mut notes)?, notes))
    }

    /// Reads a MovingAI map, whose cells have eight neighbours, or a maze, whose cells have four.
    pub fn read_map(file: impl Read + Send + 'static) -> Result<Self, Error> {
        let mut notes = Vec::new();
        let (layout, has_diagonals) = read::map(lines_of(file)?, &mut notes)?;
        Self::of_layout(layout, has_diagonals.then_some(SQRT_2), notes)
    }

    /// The same map, on which a diagonal step has this `cost` or, with `None`, is not allowed. It has
    /// no table of estimates.
    pub fn with_diagonals(self, cost: Option<f64>) -> Result<Self, Error> {
        let map =
            self.network.map().ok_or_else(|| Error::unsupported("only a map has diagonals"))?;
        Self::of_layout(map.layout.clone(), cost, self.notes.to_vec())
    }

    /// Adds the heuristic [`Table`](crate::GraphHeuristic::Table), from a file with a node and its
    /// estimate on each line.
    pub fn with_estimates(self, file: impl Read + Send + 'static) -> Result<Self, Error> {
        self.with_estimate_lines(lines_of(file)?)
    }

    /// Allows the heuristic [`Euclidean`](crate::GraphHeuristic::Euclidean) in a graph, by a file with
    /// a node and its x and y on each line.
    pub fn with_coordinates(self, file: impl Read + Send + 'static) -> Result<Self, Error> {
        self.with_coordinate_lines(lines_of(file)?)
    }

    /// A sentence for each thing that was skipped, merged or assumed in reading.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    fn new(name: &str, network: Network, notes: Vec<String>) -> Self {
        let (coordinates, table, landmarks, cost_rule) = Default::default();
        Self {
            name: name.into(),
            network: Arc::new(network),
            coordinates,
            table,
            landmarks,
            cost_rule,
            notes: notes.into(),
        }
    }

    pub(super) fn of_graph_lines(
        lines: Lines,
        is_directed: bool,
        keeps_costs: bool,
    ) -> Result<Self, Error> {
        let (builder, mut notes) =
            (GraphBuilder::new(is_directed, keeps_costs, lines.memory), Vec::new());
        Ok(Self::new("graph", read::graph(lines, builder, &mut notes)?, notes))
    }

    pub(super) fn of_layout(
        layout: Layout,
        diagonal: Option<f64>,
        notes: Vec<String>,
    ) -> Result<Self, Error> {
        if diagonal.is_some_and(|cost| !(0.0..f64::INFINITY).contains(&cost)) {
            return Err(Error::input("a diagonal step must cost a number from 0 up"));
        } else if layout.terrain.iter().all(|&terrain| terrain == Terrain::WALL) {
            return Err(Error::input("the map has nothing but walls"));
        }
        Ok(Self::new("map", Network::of_map(GridMap::new(layout, diagonal)?), notes))
    }

    pub(super) fn with_estimate_lines(mut self, lines: Lines) -> Result<Self, Error> {
        self.table = Some(
            node_values::estimates(lines, &self.network, Arc::make_mut(&mut self.notes))?.into(),
        );
        Ok(self)
    }

    pub(super) fn with_coordinate_lines(mut self, lines: Lines) -> Result<Self, Error> {
        if self.network.map().is_some() {
            return Err(Error::unsupported(
                "a map needs no coordinates, since its cells have their own",
            ));
        }
        self.coordinates = Some(
            node_values::coordinates(lines, &self.network, Arc::make_mut(&mut self.notes))?.into(),
        );
        Ok(self)
    }

    /// The memory that the graph takes, with its estimates and its coordinates.
    pub(super) fn bytes(&self) -> usize {
        let coordinates =
            self.coordinates.as_ref().map_or(0, |coordinates| size_of_val(&*coordinates.points));
        self.network.bytes()
            + coordinates
            + self.table.as_ref().map_or(0, |table| size_of_val(&*table.estimates))
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.name)
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Graph({} nodes, {} edges)", self.network.nodes, self.network.edges())
    }
}
