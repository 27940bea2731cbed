//! The floor beneath the algorithms: their data structures, and all the tuning. It knows no puzzle.

mod best_first;
mod breadth_first;
mod depth_first;
mod direction;
mod hashing;
mod limits;
mod recent;
mod trace;

pub(crate) use best_first::contours::Contours;
pub(crate) use best_first::nodes::{NodeId, Nodes};
pub(crate) use best_first::open_list::BucketQueue;
pub(crate) use breadth_first::levels::{Ball, SHARED_FROM_WIDTH};
pub(crate) use breadth_first::sharded_levels::Keep;
pub(crate) use breadth_first::target::{Nowhere, Target};
pub(crate) use depth_first::batch_heuristic::{Hinted, Staged};
pub(crate) use depth_first::lookahead::Foray;
pub(crate) use depth_first::move_pruning::{History, Pruning};
pub(crate) use depth_first::pass::{DepthFirst, Pass};
pub(crate) use depth_first::stack::Node;
pub(crate) use direction::{Direction, Growth, OneWay, TwoWay};
pub(crate) use hashing::Hasher;
pub(crate) use limits::counters::Tally;
pub(crate) use limits::monitor::Meter;
pub(crate) use limits::reservation::Account;
pub(crate) use limits::search_limits::Limits;
pub(crate) use recent::Recent;
pub(crate) use trace::{Expansion, Trace, Waiting};
