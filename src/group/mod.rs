//! Permutation groups, used to work out what a set of moves can do without searching the boards.
//! This module knows nothing about particular puzzles.
//!
//! A move is a permutation of the cells. The *group* that some moves *generate* is the set of all
//! permutations that sequences of these moves can make. Its *order* is its number of members. The *orbit* of
//! a cell is the set of cells to which the group can take that cell's label. A permutation's *parity* is
//! whether an even or an odd number of swaps makes it. A *stabiliser chain* is a compact table from which the
//! members can be counted, tested and drawn.
//!
//! | File | Job |
//! |---|---|
//! | [`permutation`] | Represents and composes permutations. |
//! | [`orbits`] | Finds the orbits and parities, which are cheap to compute. |
//! | [`chain`], [`builder`] | Describe the whole group by a stabiliser chain, and build it. |
//! | [`giant`], [`random`] | Speed up the building, with pseudo-random members of the group. |
//! | [`matching`] | Decides whether a board can reach a goal, and counts reachable boards. |
//! | [`budget`] | Limits the work. |
//!
//! Randomness affects only how long the work takes. Every answer is exact, and a computation that
//! would take too long gives no answer.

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
