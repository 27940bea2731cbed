//! Watching a search, one expansion at a time.

use crate::base::report::Side;

/// A state that is about to be expanded.
pub(crate) struct Expansion<'a, S> {
    pub side: Side,
    pub state: &'a S,
    /// Moves from its side's end: g.
    pub moves: usize,
    /// h, and the priority f that was made of it.
    pub estimate: Option<(u32, f64)>,
    /// The states waiting on its side, itself included.
    pub frontier: usize,
}

/// Whoever is told of each expansion. A search that is watched keeps to the textbook's order.
pub(crate) type Trace<'a, S> = Option<&'a (dyn Fn(Expansion<S>) + Sync)>;

impl<'a, S> Expansion<'a, S> {
    pub fn forward(state: &'a S, moves: usize, frontier: usize) -> Self {
        Self { side: Side::Forward, state, moves, estimate: None, frontier }
    }

    pub fn ranked(self, estimate: u32, priority: f64) -> Self {
        Self { estimate: Some((estimate, priority)), ..self }
    }

    #[inline(always)]
    pub fn tell(self, trace: Trace<S>) {
        if let Some(watcher) = trace {
            watcher(self);
        }
    }
}
