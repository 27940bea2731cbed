//! The algorithms.

mod frontier;
mod generic;
mod large_searches;
mod pruning;
mod textbook;
mod weighted;
