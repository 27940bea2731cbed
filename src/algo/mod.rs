//! The algorithms, one a file, for any problem. [`search`] offers them to users.

pub(crate) mod all_shortest;
pub(crate) mod astar;
pub(crate) mod baestar;
pub(crate) mod bfs;
pub(crate) mod bidir;
pub(crate) mod census;
pub(crate) mod idastar;
pub(crate) mod search;
