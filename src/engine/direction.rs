//! A problem as one side of a search sees it, so that the same code grows both sides.

use std::hash::Hash;

use crate::base::problem::{Predecessors, Problem, Structure};
use crate::base::report::Side;

/// Moves away from one end of a search, and back toward it where those are known.
pub(crate) trait Direction: Copy {
    type State: Clone + Eq + Hash;

    fn side(self) -> Side;
    fn structure(self) -> Structure;
    fn heap_bytes_per_state(self) -> usize;
    fn outward(self, state: &Self::State, visit: impl FnMut(Self::State));

    /// Whether [`inward`](Self::inward) can be used.
    fn knows_inward(self) -> bool;
    fn inward(self, state: &Self::State, visit: impl FnMut(Self::State));
}

/// What came of going one level further outward.
pub(crate) enum Growth<S> {
    /// The level is finished.
    Grew,
    /// This new state is a target. The level is left unfinished.
    Reached(S),
    /// There are no more states.
    Exhausted,
}

/// Forward through a problem that has only successors.
pub(crate) struct OneWay<'a, P>(pub &'a P);

/// Either way through a problem that has predecessors too.
pub(crate) struct TwoWay<'a, P>(pub &'a P, pub Side);

/// The opposite of a direction that knows its way inward.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Inward<D>(pub D);

impl<D: Direction> Direction for Inward<D> {
    type State = D::State;

    fn side(self) -> Side {
        self.0.side()
    }

    fn structure(self) -> Structure {
        self.0.structure()
    }

    fn heap_bytes_per_state(self) -> usize {
        self.0.heap_bytes_per_state()
    }

    fn outward(self, state: &D::State, visit: impl FnMut(D::State)) {
        self.0.inward(state, visit);
    }

    fn knows_inward(self) -> bool {
        true
    }

    fn inward(self, state: &D::State, visit: impl FnMut(D::State)) {
        self.0.outward(state, visit);
    }
}

impl<P: Problem> Direction for OneWay<'_, P> {
    type State = P::State;

    fn side(self) -> Side {
        Side::Forward
    }

    fn structure(self) -> Structure {
        self.0.structure()
    }

    fn heap_bytes_per_state(self) -> usize {
        self.0.heap_bytes_per_state()
    }

    #[inline]
    fn outward(self, state: &P::State, visit: impl FnMut(P::State)) {
        self.0.successors(state, visit);
    }

    fn knows_inward(self) -> bool {
        self.structure() != Structure::Directed
    }

    fn inward(self, state: &P::State, visit: impl FnMut(P::State)) {
        self.0.successors(state, visit);
    }
}

impl<P: Predecessors> Direction for TwoWay<'_, P> {
    type State = P::State;

    fn side(self) -> Side {
        self.1
    }

    fn structure(self) -> Structure {
        self.0.structure()
    }

    fn heap_bytes_per_state(self) -> usize {
        self.0.heap_bytes_per_state()
    }

    #[inline]
    fn outward(self, state: &P::State, visit: impl FnMut(P::State)) {
        match self.1 {
            Side::Forward => self.0.successors(state, visit),
            Side::Backward => self.0.predecessors(state, visit),
        }
    }

    fn knows_inward(self) -> bool {
        true
    }

    fn inward(self, state: &P::State, visit: impl FnMut(P::State)) {
        match self.1 {
            Side::Forward => self.0.predecessors(state, visit),
            Side::Backward => self.0.successors(state, visit),
        }
    }
}

// Deriving these would ask for `P: Copy`.
impl<P> Copy for OneWay<'_, P> {}
impl<P> Clone for OneWay<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for TwoWay<'_, P> {}
impl<P> Clone for TwoWay<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}
