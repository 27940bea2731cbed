//! The data structures for a problem whose states are numbered from 0 in advance, as the nodes of a
//! graph are. The algorithms stay the same, but arrays take the place of hash tables.
//!
//! A problem implements [`graph::DenseGraph`], and [`arrays::DenseArrays`] wraps it for the
//! algorithms: as a [`space`] for best-first searches, and as [`levels`] for breadth-first ones.

pub(super) mod arrays;
pub(super) mod graph;
mod levels;
pub(super) mod moves;
mod space;
