//! The tasks that the command line, Python and the web pages offer, such as solving, comparing algorithms and
//! grading answers. Each takes a struct of options and returns its results as structs. A task never prints or
//! exits.

pub(crate) mod audit;
pub(crate) mod compare;
pub(crate) mod failure;
pub(crate) mod generate;
pub(crate) mod grade;
pub(crate) mod judge;
pub(crate) mod key;
pub(crate) mod measure;
pub(crate) mod picture;
pub(crate) mod solve;
pub(crate) mod verify;
