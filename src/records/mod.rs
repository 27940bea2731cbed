//! The results of tasks such as solving and grading, in the form in which they are output. A *record* is a
//! struct that is written as JSON or as a row of a table. The command, Python and the web pages all use them.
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
pub(crate) mod run;
pub(crate) mod schema;
pub(crate) mod search;
pub(crate) mod states;
pub(crate) mod step;
pub(crate) mod summary;
pub(crate) mod table;
