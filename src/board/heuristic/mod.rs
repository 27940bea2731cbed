//! Heuristics for one blank on a graph, and for named moves. All but a user's own are consistent.

mod conflict;
mod distance;
pub(crate) mod own;
mod pairs;
pub(crate) mod pdb;
mod tile_move;

pub(crate) use conflict::Conflict;
pub(crate) use distance::Distance;
pub(crate) use pairs::{Pairs, Parts};
