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
    /// Lists those in the order of their turns, so itself first.
    pub open: &'a dyn Fn() -> Vec<OpenNode<S>>,
}

/// A state on the open list.
pub(crate) struct OpenNode<S> {
    pub state: S,
    pub parent: Option<S>,
    pub moves: usize,
    pub estimate: Option<(u32, f64)>,
}

impl<S> OpenNode<S> {
    pub fn map<T>(self, convert: impl Fn(S) -> T) -> OpenNode<T> {
        let Self { state, parent, moves, estimate } = self;
        OpenNode { parent: parent.map(&convert), state: convert(state), moves, estimate }
    }
}

/// Whoever is told of each expansion. A search that is watched keeps to the textbook's order.
pub(crate) type Trace<'a, S> = Option<&'a (dyn Fn(Expansion<S>) + Sync)>;

impl<'a, S> Expansion<'a, S> {
    pub fn forward(state: &'a S, moves: usize, frontier: usize) -> Self {
        Self { side: Side::Forward, state, moves, estimate: None, frontier, open: &Vec::new }
    }

    pub fn ranked(self, estimate: u32, priority: f64) -> Self {
        Self { estimate: Some((estimate, priority)), ..self }
    }

    pub fn among(self, open: &'a dyn Fn() -> Vec<OpenNode<S>>) -> Self {
        Self { open, ..self }
    }

    #[inline(always)]
    pub fn tell(self, trace: Trace<S>) {
        if let Some(watcher) = trace {
            watcher(self);
        }
    }
}
