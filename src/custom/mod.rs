//! Adapts a search problem that a user of the library has defined, so that the solver and the other tools can
//! work on it as they do on a built-in puzzle.

mod domain;
mod instance;
mod job;

pub use domain::Domain;
pub(crate) use instance::{CustomGoal, CustomInstance};
