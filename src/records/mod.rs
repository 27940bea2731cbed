//! The results of tasks, as typed records and as tables, which every front end shows.
//!
//! Their JSON fields and CSV columns are a stable interface, and must not be renamed or removed.

pub(crate) mod audit;
pub(crate) mod census;
pub(crate) mod chart;
pub(crate) mod dealt;
pub(crate) mod forecast;
pub(crate) mod mark;
pub(crate) mod measurement;
pub(crate) mod ratios;
pub(crate) mod route;
pub(crate) mod schema;
pub(crate) mod search;
pub(crate) mod states;
pub(crate) mod step;
pub(crate) mod summary;
pub(crate) mod table;
