//! Lookahead for IDA*, which repeats a depth-first search, or *pass*, under a rising bound on f = g + h. It
//! lets a pass go past its bound at the deep nodes, where a goal is most likely.
//!
//! An estimate errs least near the goal. So of the nodes that a pass cuts off, the deepest are the
//! likeliest to lie on a solution within the next bound, and their subtrees are the smallest. If the
//! lookahead finds such a solution, and the pass finds no shorter one, the next pass can be skipped.
//! That pass would have cost several times as much as all the earlier ones together.

use std::sync::OnceLock;

/// The share of the bound from which a node counts as deep. On the 15- and 24-puzzle, anything from
/// 0.4 to 0.5 saves about a third of all expansions.
const DEEP_FROM: f64 = 0.45;

pub(crate) struct Lookahead<S> {
    from_depth: u32,
    reach: u64,
    found: OnceLock<Vec<S>>,
}

impl<S> Lookahead<S> {
    /// A lookahead for the pass with `bound`. It goes past that by `rise`, the last rise of the bound.
    pub fn new(bound: u64, rise: u64) -> Self {
        let from_depth = (DEEP_FROM * bound as f64).ceil() as u32;
        Self { from_depth, reach: rise, found: OnceLock::new() }
    }

    /// The path that the lookahead found, if it has at most `moves`.
    pub fn path_within(self, moves: u64) -> Option<Vec<S>> {
        self.found.into_inner().filter(|path| path.len() as u64 <= moves + 1)
    }

    /// How far past the bound a node at `depth` may lie.
    #[inline(always)]
    pub(super) fn allowance(&self, depth: u32) -> u64 {
        if depth >= self.from_depth && self.found.get().is_none() { self.reach } else { 0 }
    }

    pub(super) fn keep(&self, path: Vec<S>) {
        drop(self.found.set(path));
    }
}
