//! [`Instance`]: the public way to run every tool on a board or on a caller's own problem.

mod results;
mod tools;

pub use results::{Audit, Comparison, Grade, Measured, Step};
pub use tools::Instance;
