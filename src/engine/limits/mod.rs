//! The limits and counters of a search, and the accounting of its memory.

pub(super) mod counters;
pub(super) mod monitor;
pub(super) mod reservation;
pub(super) mod search_limits;
