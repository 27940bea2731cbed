//! Permutation groups: what a set of moves can do, found without making them. It knows no puzzle.
//!
//! Chance only guides the work. Every answer is exact, and work that would take too long gives none.

mod budget;
mod builder;
mod chain;
mod giant;
mod matching;
mod orbits;
mod permutation;
mod random;

pub(crate) use budget::{GaveUp, ShouldStop, WorkBudget, after_a_moment};
pub(crate) use builder::LazyChain;
pub(crate) use orbits::Orbits;
pub(crate) use permutation::Permutation;
