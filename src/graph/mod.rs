//! The domains `graph:FILE` and `map:FILE`: road maps, networks, game maps and mazes.
//!
//! Both number their nodes from 0, so they share everything but how they are read, stored and drawn.
//! A graph is stored as adjacency [`lists`], and a map as a [`grid`]. A [`network`] is either.

mod answer;
mod grid;
mod heuristic;
mod instance;
mod job;
mod lists;
mod loaded;
mod names;
mod network;
mod query;
mod read;
