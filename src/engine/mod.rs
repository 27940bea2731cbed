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
pub(crate) use best_first::open_list::OpenList;
pub(crate) use breadth_first::levels::{BfsLevels, SHARED_FROM_WIDTH};
pub(crate) use breadth_first::sharded_levels::Keep;
pub(crate) use breadth_first::target::{Nowhere, Target};
pub(crate) use depth_first::batch_heuristic::{BatchHeuristic, Unbatched};
pub(crate) use depth_first::lookahead::Lookahead;
pub(crate) use depth_first::move_pruning::{MovePruning, PruningState};
pub(crate) use depth_first::pass::{DepthFirst, Pass};
pub(crate) use depth_first::stack::Node;
pub(crate) use direction::{Direction, Growth, OneWay, TwoWay};
pub(crate) use hashing::Hasher;
pub(crate) use limits::counters::Counters;
pub(crate) use limits::monitor::Monitor;
pub(crate) use limits::reservation::Reservation;
pub(crate) use limits::search_limits::Limits;
pub(crate) use recent::RecentCache;
pub(crate) use trace::{Expansion, OpenNode, Trace};
