//! The open and closed lists of best-first search.

pub(super) mod contours;
pub(super) mod nodes;
pub(super) mod open_list;
