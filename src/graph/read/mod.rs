//! Reads graphs and maps, the tables that go with a graph, and files of queries.

mod builder;
mod dimacs;
mod edge_list;
mod maze;
mod moving_ai;
pub(super) mod node_values;
pub(super) mod rows;

pub(super) use builder::GraphBuilder;

use crate::base::error::Error;
use crate::graph::grid::Layout;
use crate::graph::network::Network;
use crate::text::lines::Lines;
use crate::text::notes::Notes;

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

/// Reads a MovingAI map or a maze. Also returns whether its cells usually have eight neighbours.
pub(super) fn map(mut lines: Lines, notes: &mut Vec<String>) -> Result<(Layout, bool), Error> {
    let mut skipped = Notes::default();
    let is_moving_ai = moving_ai::is_moving_ai(&mut lines);
    let layout = if is_moving_ai {
        moving_ai::read(lines, &mut skipped)
    } else {
        maze::read(lines, &mut skipped)
    }?;
    notes.extend(skipped.sentences());
    Ok((layout, is_moving_ai))
}
