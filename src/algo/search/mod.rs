//! [`Search`], the public way to run any algorithm on any [`Problem`](crate::Problem). The caller sets limits on it, such as
//! time and memory, and then calls the method of an algorithm, such as `bfs` or `astar`, with a start and a
//! goal. That returns a report of the path and the work done.

mod builder;
mod from_both_ends;
mod from_start;

pub use builder::Search;
pub(crate) use from_start::EXHAUSTION_CHECK_STATES;
