//! [`Instance`]: one start and its goal, in a built-in puzzle or in the caller's own problem. It is the
//! library's public way to solve that, compare algorithms on it, grade answers and check heuristics.

mod results;
mod tools;

pub use results::{Audit, Comparison, Grade, Measured, Step};
pub use tools::Instance;
