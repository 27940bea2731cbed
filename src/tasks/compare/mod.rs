//! The `compare` task, which times several search algorithms on one problem or many, checks that their
//! answers agree, and summarises the time, memory and expansions that they took.

mod baseline;
mod charts;
mod comparison;
mod expected;
mod identity;
mod methods;
mod overview;
mod rank;
mod report;
mod results;
mod resume;
mod saved;
mod selection;
mod statistics;

pub(crate) use baseline::Baseline;
pub(crate) use charts::{charts, length_against_time, one_against_another, over_bound};
pub(crate) use comparison::{Compared, Comparison, relate};
pub(crate) use expected::Checks;
pub(crate) use methods::{CompareOptions, DEFAULT_TIMEOUT, MAX_REPEATS, named};
pub(crate) use overview::{BOUND_NOTE, Overview, by_board};
pub(crate) use report::SavedRuns;
pub(crate) use results::{Grouping, ResultTable};
pub(crate) use resume::KeptRuns;
