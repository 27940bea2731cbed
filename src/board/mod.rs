//! Everything that is specific to board puzzles, in which moves rearrange labels on cells: sliding tiles,
//! pancake flipping, the grasshopper ring (whose tiles step or jump into a blank) and puzzles that users
//! define in files. The modules hold their rules, text formats, heuristics and specialised searches, and
//! connect them to the generic solver.

pub(crate) mod anytime;
pub(crate) mod bitset;
pub(crate) mod census;
pub(crate) mod drawing;
pub(crate) mod heuristic;
pub(crate) mod open;
pub(crate) mod puzzle;
pub(crate) mod solve;
pub(crate) mod text;
