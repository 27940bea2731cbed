//! The library, through its public interface. The folders mirror those of `src`.

#[path = "../common/mod.rs"]
mod common;

mod algo;
mod custom;
mod graph;
mod heuristic;
mod solver;
mod text;
