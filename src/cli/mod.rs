//! The `search` command: arguments, printing, files and signals. The work itself is done by the
//! tasks in `crate::tasks`, whose results this module presents.

mod args;
mod cgroup;
mod commands;
mod comparison;
mod entry;
mod exit;
mod input;
pub(crate) mod machine;
mod options;
pub(crate) mod output;
mod pipe;
mod progress;
mod runtime;

pub use entry::run;
