//! Permutation groups: what a set of moves can do, found without making them. It knows no puzzle.
//!
//! Chance only guides the work. Every answer is exact, and work that would take too long gives none.

mod builder;
mod chain;
mod effort;
mod giant;
mod matching;
mod orbits;
mod permutation;
mod scramble;

pub(crate) use builder::LazyChain;
pub(crate) use effort::{Effort, GaveUp, ShouldStop, after_a_moment};
pub(crate) use orbits::Orbits;
pub(crate) use permutation::Permutation;
