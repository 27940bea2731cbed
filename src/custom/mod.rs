//! A caller's own problem as a domain of the common model.

mod domain;
mod instance;
mod job;

pub use domain::Domain;
pub(crate) use instance::{CustomGoal, CustomInstance};
