//! Measures the data for the pictures on the *lesson*, a web page that teaches search algorithms. Each
//! picture has a module here, and a script of the same name in `web/lesson/pictures/` that draws it.
//!
//! A module's `fit` says whether the picture can use a board, and its `measure` runs the searches.

pub(super) mod cost;
pub(super) mod frontiers;
pub(super) mod memory;
pub(super) mod race;
pub(super) mod solution;
pub(super) mod threads;
pub(super) mod trade;

pub(super) mod two_ends;
