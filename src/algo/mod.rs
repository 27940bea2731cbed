//! The search algorithms, such as BFS and A*, one to a file. They work on any problem. [`search`] is the
//! public interface through which users of the library call them.

pub(crate) mod all_cheapest;
pub(crate) mod all_shortest;
pub(crate) mod baestar;
pub(crate) mod beam;
pub(crate) mod best_first;
pub(crate) mod bfs;
pub(crate) mod bidir;
pub(crate) mod bidir_ucs;
pub(crate) mod by_buckets;
pub(crate) mod census;
pub(crate) mod dfs;
pub(crate) mod direction_optimising;
pub(crate) mod distances;
pub(crate) mod exhaustion_check;
mod half_search;
pub(crate) mod idastar;
pub(crate) mod idastar_cr;
pub(crate) mod iddfs;
pub(crate) mod late_bfs;
pub(crate) mod mm;
pub(crate) mod must_expand;
pub(crate) mod nbs;
pub(crate) mod search;
pub(crate) mod ties;
