//! A census by the sweep: in memory, or kept in a work folder and shared among processes.

#[cfg(feature = "cli")]
mod checkpoint;
mod count;
#[cfg(feature = "cli")]
mod folder;
#[cfg(feature = "cli")]
mod long;
#[cfg(feature = "cli")]
mod process_group;
#[cfg(feature = "cli")]
mod resume;
#[cfg(feature = "cli")]
mod snapshot;
#[cfg(feature = "cli")]
mod spill;
#[cfg(feature = "cli")]
mod watchdog;

pub(crate) use count::{CandidateRule, in_memory};
#[cfg(feature = "cli")]
pub(crate) use long::{LongCensus, LongOptions, Note};
