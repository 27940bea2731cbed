//! The domain of boards: sliding tiles, the grasshopper ring and puzzle files.

pub(crate) mod anytime;
pub(crate) mod bitset;
pub(crate) mod census;
pub(crate) mod drawing;
pub(crate) mod heuristic;
pub(crate) mod open;
pub(crate) mod puzzle;
pub(crate) mod solve;
pub(crate) mod text;
