//! The data structures of a best-first search that expands a bucket at a time, on many threads.
//!
//! A [`bucket`] holds the states of one side that have the same g and the same estimates. The [`search`]
//! keeps all the buckets, and a [`step`] expands those that come first. Duplicates are found as in
//! a large breadth-first search: by sorting on a few bits of the hash, and merging in the cache.

mod bucket;
mod children;
mod read_back;
pub(super) mod search;
mod step;
