//! The domains `graph:FILE` and `map:FILE`: road maps, networks, game maps and mazes.
//!
//! Both number their nodes from 0, so they share everything but how they are read, stored and drawn.
//! A graph is stored as adjacency [`lists`], and a map as a [`grid`]. A [`network`] is either.

mod answer;
mod domain;
mod grid;
mod heuristic;
mod instance;
mod job;
mod lists;
mod loaded;
mod names;
mod network;
#[cfg(feature = "playground")]
pub(crate) mod outline;
mod picture;
mod queries;
mod query;
mod read;

pub(crate) use domain::{kind_and_path, open_graph};
pub use heuristic::GraphHeuristic;
pub use loaded::Graph;
pub use network::Node;
pub(crate) use query::{Query, number_of};
