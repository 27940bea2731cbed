//! The floor beneath the algorithms: their data structures, and all the tuning. It knows no puzzle.

mod account;
mod ball;
mod bucket_queue;
mod contours;
mod depth_first;
mod direction;
mod hashing;
mod levels;
mod limits;
mod meter;
mod nodes;
mod round;
mod sharded;
mod tally;
mod trace;
mod tree;
mod visited;

pub(crate) use account::Account;
pub(crate) use ball::Ball;
pub(crate) use bucket_queue::BucketQueue;
pub(crate) use contours::Contours;
pub(crate) use depth_first::{DepthFirst, Node, Pass};
pub(crate) use direction::{Direction, Growth, OneWay, TwoWay};
pub(crate) use hashing::Hasher;
pub(crate) use limits::Limits;
pub(crate) use meter::Meter;
pub(crate) use nodes::{NodeId, Nodes};
pub(crate) use tally::Tally;
pub(crate) use trace::{Expansion, Trace};
pub(crate) use tree::SHARED_FROM_WIDTH;
