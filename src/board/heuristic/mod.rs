//! The heuristics for boards. Every one of them is consistent.

mod conflict;
mod distance;
mod pairs;
pub(crate) mod pdb;
mod tile_move;
mod weighted_distance;
mod weighted_pairs;

pub(crate) use conflict::{Conflict, WeightedConflict};
pub(crate) use distance::Distance;
pub(crate) use pairs::{Pairs, Parts};
pub(crate) use weighted_distance::{Slides, WeightedDistance};
pub(crate) use weighted_pairs::WeightedPairs;
