//! The `compare` task, which times several search algorithms on one problem or many, checks that their
//! answers agree, and summarises the time, memory and expansions that they took.

mod baseline;
mod charts;
mod comparison;
mod expected;
mod methods;
mod overview;
mod rank;
mod results;
mod saved;
mod statistics;

pub(crate) use baseline::Baseline;
pub(crate) use charts::{charts, length_against_time};
pub(crate) use comparison::{Compared, Comparison};
pub(crate) use expected::Checks;
pub(crate) use methods::{CompareOptions, DEFAULT_TIMEOUT, MAX_REPEATS, named};
pub(crate) use overview::{BOUND_NOTE, Overview};
pub(crate) use results::{Grouping, ResultTable};
