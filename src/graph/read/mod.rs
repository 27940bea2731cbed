//! Reads graphs and maps, the tables that go with a graph, and files of queries.

mod builder;
mod dimacs;
mod edge_list;
mod rows;

pub(super) use builder::GraphBuilder;

use crate::base::error::Error;
use crate::graph::network::Network;
use crate::text::lines::Lines;

/// Reads a DIMACS graph or an edge list.
pub(super) fn graph(
    mut lines: Lines,
    builder: GraphBuilder,
    notes: &mut Vec<String>,
) -> Result<Network, Error> {
    if dimacs::is_dimacs(&mut lines) {
        dimacs::read(lines, builder, notes)
    } else {
        edge_list::read(lines, builder, notes)
    }
}
