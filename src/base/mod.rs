//! The basic types that every other layer uses: the traits that describe a problem, the costs of moves, the
//! reports of searches, errors, and enums that users choose from by name. It also has helpers for
//! permutations and for formatting messages.

pub(crate) mod amount;
pub(crate) mod closure;
pub(crate) mod cost;
pub(crate) mod error;
pub(crate) mod multiset;
pub(crate) mod named;
pub(crate) mod problem;
pub(crate) mod report;
pub(crate) mod weighted;
pub(crate) mod words;
