//! Several methods side by side, on one board or many.

mod baseline;
mod charts;
mod comparison;
mod methods;
mod rank;
mod results;

pub(crate) use baseline::Baseline;
pub(crate) use charts::{charts, length_against_time};
pub(crate) use comparison::{Checks, Compared, Comparison};
pub(crate) use methods::{CompareOptions, DEFAULT_TIMEOUT, MAX_REPEATS};
pub(crate) use results::{Grouping, ResultTable};
