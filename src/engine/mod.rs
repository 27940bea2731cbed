//! The floor beneath the algorithms: their data structures, and all the tuning.

mod account;
mod ball;
mod bounds;
mod bucket_queue;
mod depth_first;
mod direction;
mod meter;
mod nodes;
mod prefetch;
mod round;
mod sharded;
mod tree;
mod visited;

pub(crate) use account::Account;
pub(crate) use ball::{Ball, Growth};
pub(crate) use bucket_queue::BucketQueue;
pub(crate) use depth_first::{DepthFirst, Node, Pass};
pub(crate) use direction::{Direction, OneWay, TwoWay};
pub(crate) use meter::{Limits, Meter, Tally};
pub(crate) use nodes::{NodeId, Nodes};
pub(crate) use prefetch::prefetch;

/// A fixed seed makes a search repeat exactly. Of the hashers tried, foldhash spread packed
/// boards most evenly over shards.
pub(crate) type Hasher = foldhash::fast::FixedState;

#[inline(always)]
fn hash<S: std::hash::Hash>(state: &S) -> u64 {
    std::hash::BuildHasher::hash_one(&Hasher::default(), state)
}
