//! The options that more than one front end takes. Each is declared once, in [`table`].
//!
//! The command line is built from that table, and so are the JSON requests of Python and the
//! playground. Either becomes a [`Request`], from which [`read`] makes the typed options of a task.
//! [`command`] goes the other way, and prints the command that repeats a search.

pub(crate) mod command;
mod read;
mod request;
mod spec;
pub(crate) mod table;
pub(crate) mod values;

pub(crate) use request::{Request, Value};
pub(crate) use spec::{Kind, Opt, Spec};
