//! The jobs that a front end offers. Each goes from typed options to typed records, and neither
//! prints nor exits.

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
