//! A trait for testing whether a search has reached a state that it is looking for. The target may be a goal
//! test, the other side of a bidirectional search, or nothing, for a search of the whole space.

use std::slice;

/// A goal test, the other side of a bidirectional search, or [`Nowhere`].
pub(crate) trait Target<S> {
    /// The index of the first of `states` that is a target.
    fn find(&self, states: &[S]) -> Option<usize>;

    fn includes(&self, state: &S) -> bool {
        self.find(slice::from_ref(state)).is_some()
    }

    /// The target states whose hash puts them in `shard`, if they are stored that way. To look
    /// those up among the new states is then quicker than to test each new state.
    fn in_shard(&self, _shard: usize) -> Option<Vec<&[S]>> {
        None
    }
}

impl<S, F: Fn(&S) -> bool> Target<S> for F {
    fn find(&self, states: &[S]) -> Option<usize> {
        states.iter().position(self)
    }
}

/// No state at all, for a search that explores the whole space.
pub(crate) struct Nowhere;

impl<S> Target<S> for Nowhere {
    fn find(&self, _: &[S]) -> Option<usize> {
        None
    }
}
