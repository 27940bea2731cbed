//! The algorithms.

mod buckets;
mod frontier;
mod generic;
mod large_searches;
mod pruning;
mod textbook;
mod weighted;
