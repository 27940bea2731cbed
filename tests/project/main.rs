//! The project as a whole: the order of its imports, and the examples in its manual.

#[path = "../common/mod.rs"]
mod common;

mod layers;
mod manual;
