//! Heuristics for one blank on a graph. All are consistent, and updated by the move.

mod conflict;
mod distance;
pub(crate) mod pdb;
mod tile_move;

pub(crate) use conflict::Conflict;
pub(crate) use distance::Distance;
