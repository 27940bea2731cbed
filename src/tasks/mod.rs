//! The tasks that the front ends offer, such as solving, comparing and grading. Each takes typed
//! options and returns typed records. A task never prints or exits.

pub(crate) mod audit;
pub(crate) mod compare;
pub(crate) mod failure;
pub(crate) mod generate;
pub(crate) mod grade;
pub(crate) mod judge;
pub(crate) mod key;
pub(crate) mod measure;
pub(crate) mod solve;
pub(crate) mod verify;
