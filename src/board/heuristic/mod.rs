//! The heuristics for boards. Every one of them is consistent.

mod conflict;
mod distance;
mod pairs;
pub(crate) mod pdb;
mod tile_move;

pub(crate) use conflict::Conflict;
pub(crate) use distance::Distance;
pub(crate) use pairs::{Pairs, Parts};
