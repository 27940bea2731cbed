//! The heuristics for boards, such as Manhattan distance, which estimate the cost of reaching the goal. Every
//! one of them is *consistent*: a move never lowers the estimate by more than the move costs.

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
