//! The data structures and inner loops from which the search algorithms are built, with all of their tuning
//! for speed. This layer, the *engine*, knows nothing of any particular puzzle.
//!
//! | Part | Serves |
//! |---|---|
//! | [`breadth_first`] | BFS from one end or both, on one thread or many |
//! | [`best_first`] | A* and every other search that keeps a record for each state |
//! | [`bucketed`] | A* and BAE* on many threads, from the parts of `breadth_first` |
//! | [`depth_first`] | IDA* |
//! | [`dense`] | the first two, with arrays in place of hash tables, if the states are numbered in advance |
//! | [`limits`] | all of them: the time and memory limits, and the counters |
//!
//! To keep the build short, the engine sees a problem only through trait objects such as [`Moves`].
//! It is then compiled once for each type of state, and not for each problem, goal and heuristic.

mod any_estimator;
mod best_first;
mod breadth_first;
mod bucketed;
mod dense;
mod depth_first;
mod estimator;
mod hashing;
mod limits;
mod moves;
mod pool;
mod recent;
mod report;
mod target;
mod trace;
mod used_moves;

pub(crate) use any_estimator::AnyEstimator;
pub(crate) use best_first::contours::Contours;
pub(crate) use best_first::evaluator::{Evaluator, evaluator};
pub(crate) use best_first::key::{Age, Key};
pub(crate) use best_first::open_list::OpenList;
pub(crate) use best_first::path_space::{KeptPaths, PathSpace};
pub(crate) use best_first::registry::StateRegistry;
pub(crate) use best_first::search_tree::SearchTree;
pub(crate) use best_first::state_id::StateId;
pub(crate) use best_first::state_space::{Edge, StateSpace};
pub(crate) use breadth_first::growth::Growth;
pub(crate) use breadth_first::levels::{BfsLevels, SHARED_FROM_WIDTH};
pub(crate) use breadth_first::sharded_levels::Keep;
pub(crate) use bucketed::search::{
    BucketSearch, Buckets, FarEnd, Informed, Priority as BucketPriority, UNSUITED,
};
pub(crate) use dense::arrays::DenseArrays;
pub(crate) use dense::graph::DenseGraph;
pub(crate) use dense::moves::{DenseMoves, Ends};
pub(crate) use depth_first::cost_walker::{BranchAndBound, CostWalker, PassFindings};
pub(crate) use depth_first::lookahead::Lookahead;
pub(crate) use depth_first::move_pruning::{MovePruning, PruningState};
pub(crate) use depth_first::pass::{Pass, PassEnd, TreeWalker};
pub(crate) use depth_first::transpositions::Transpositions;
pub(crate) use depth_first::walker::Walker;
pub(crate) use estimator::{Estimator, FromHeuristic, Memo, ZeroEstimator};
pub(crate) use hashing::Hasher;
pub(crate) use limits::counters::Counters;
pub(crate) use limits::monitor::Monitor;
pub(crate) use limits::reservation::Reservation;
pub(crate) use limits::search_limits::{Limits, Promise};
pub(crate) use moves::move_costs;
pub(crate) use moves::{Moves, OneWay, TwoWay};
pub(crate) use recent::RecentCache;
pub(crate) use report::{Objective, run_search};
pub(crate) use target::{Nowhere, Target};
pub(crate) use trace::{Expansion, OpenNode, Trace};
pub(crate) use used_moves::{Child, MoveSet};
