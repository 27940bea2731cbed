//! Enforces a search's limits, such as those on time and memory, and counts its work and the memory that it
//! uses.

pub(super) mod counters;
pub(super) mod monitor;
pub(super) mod reservation;
pub(super) mod search_limits;
