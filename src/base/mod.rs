//! What every layer speaks of: problems, reports, errors and names.

pub(crate) mod closure;
pub(crate) mod error;
pub(crate) mod multiset;
pub(crate) mod named;
pub(crate) mod problem;
pub(crate) mod report;
pub(crate) mod words;
