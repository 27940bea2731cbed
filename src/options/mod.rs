//! The options, such as the algorithm and the time limit, that the command line shares with the Python
//! package and the playground web page. Each is declared once, in [`table`].
//!
//! The command's arguments are built from that table, and so are the JSON requests of the other two. Either
//! becomes a [`Request`], from which [`read`] makes the typed options of a task, such as solving or grading.
//! [`command`] goes the other way, and prints the command that repeats a search.

pub(crate) mod command;
mod read;
mod request;
mod spec;
pub(crate) mod table;
pub(crate) mod values;

pub(crate) use request::{Request, Value};
pub(crate) use spec::{Kind, Opt, Spec};
