//! The data that a web page needs to draw a map or a small graph.

use std::any::Any;

use serde::Serialize;

use super::grid::Terrain;
use super::query::Query;
use crate::base::error::Error;
use crate::base::problem::Structure;
use crate::base::report::Side;
use crate::base::words::grouped;
use crate::solver::AnyInstance;

const MOST_CELLS: usize = 100_000;
const MOST_NODES: usize = 200;

/// A node is given by its number. On a map, those run along the rows.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Outline {
    Map {
        width: usize,
        /// For each cell: `#` for a wall, `~` for water, `.` for floor, or else its cost.
        cells: String,
        neighbours: usize,
    },
    Graph {
        names: Vec<String>,
        /// Each has its two nodes and its cost.
        edges: Vec<(u32, u32, f64)>,
        is_directed: bool,
        points: Option<Vec<[f64; 2]>>,
    },
}

fn as_query(instance: &dyn AnyInstance) -> Result<&Query, Error> {
    (instance as &dyn Any)
        .downcast_ref()
        .ok_or_else(|| Error::unsupported("this needs a map or a graph"))
}

/// The numbers of the start and of the goals.
pub(crate) fn ends(instance: &dyn AnyInstance) -> Result<(u32, Vec<u32>), Error> {
    as_query(instance).map(|query| (query.start, query.goals.clone()))
}

/// The name of the last node, which can serve as a goal if none is given.
pub(crate) fn last_node(instance: &dyn AnyInstance) -> Result<String, Error> {
    let network = as_query(instance)?.network();
    Ok(network.name(network.all_nodes().last().unwrap_or(0)))
}

impl Outline {
    pub fn of(instance: &dyn AnyInstance) -> Result<Self, Error> {
        let query = as_query(instance)?;
        let network = query.network();
        let (most, noun) =
            if network.map().is_some() { (MOST_CELLS, "cells") } else { (MOST_NODES, "nodes") };
        if network.numbers() > most {
            return Err(Error::unsupported(format!(
                "the page draws at most {} {noun}; the command takes far more",
                grouped(most)
            )));
        }
        if let Some(map) = network.map() {
            let symbol = |terrain: &Terrain| match *terrain {
                Terrain::WALL => '#',
                Terrain::FLOOR => '.',
                Terrain::WATER => '~',
                ground => char::from(b'0' + ground.cost()),
            };
            let (width, cells) =
                (map.layout.width, map.layout.terrain.iter().map(symbol).collect());
            return Ok(Self::Map {
                width,
                cells,
                neighbours: if map.diagonal.is_some() { 8 } else { 4 },
            });
        }
        let (mut edges, is_directed) = (Vec::new(), network.structure == Structure::Directed);
        for from in network.all_nodes() {
            network.each_arc(Side::Forward, from, |to, ticks| {
                edges.extend(
                    (from < to || is_directed).then(|| (from, to, network.costs.amount(ticks))),
                )
            });
        }
        let points = query.graph.coordinates.as_ref().map(|coordinates| coordinates.points.clone());
        Ok(Self::Graph {
            names: network.all_nodes().map(|node| network.name(node)).collect(),
            edges,
            is_directed,
            points,
        })
    }
}
