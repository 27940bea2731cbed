//! The algorithms, one a file, and the one list of them.

pub(crate) mod all_shortest;
pub(crate) mod astar;
pub(crate) mod baestar;
pub(crate) mod bfs;
pub(crate) mod bidir;
pub(crate) mod bitset;
pub(crate) mod census;
pub(crate) mod idastar;

use crate::named::named_enum;

named_enum! {
    /// A search strategy for boards. Every one returns a shortest solution.
    pub enum Algorithm as "algorithm" {
        /// Breadth-first search from the start.
        Bfs = "bfs",
        /// Breadth-first search from both ends.
        Bidir = "bidir",
        /// `bfs` with each level split over threads.
        Parallel = "parallel",
        /// `bidir` with each level split over threads.
        ParallelBidir = "parallel-bidir",
        /// Breadth-first search from both ends, with one bit for every state of the puzzle.
        Bitset = "bitset",
        /// Best-first search under a heuristic.
        Astar = "astar",
        /// Iterative deepening under a heuristic, in almost no memory.
        Idastar = "idastar",
        /// Best-first search from both ends, which also uses the heuristic's known error.
        Baestar = "baestar",
    }
}

impl Algorithm {
    /// Whether it takes a heuristic.
    pub fn is_informed(self) -> bool {
        matches!(self, Self::Astar | Self::Idastar | Self::Baestar)
    }

    /// Whether it can use more than one thread.
    pub fn is_parallel(self) -> bool {
        matches!(self, Self::Parallel | Self::ParallelBidir | Self::Bitset | Self::Idastar)
    }

    /// Whether it searches from the goals too, and so needs them listed.
    pub(crate) fn is_two_ended(self) -> bool {
        matches!(self, Self::Bidir | Self::ParallelBidir | Self::Bitset | Self::Baestar)
    }
}
