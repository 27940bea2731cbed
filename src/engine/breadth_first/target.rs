//! What a ball grows toward.

/// The states at which growing stops: those that pass a test, another ball, or [`Nowhere`].
pub(crate) trait Target<S> {
    fn includes(&self, state: &S) -> bool;

    /// Its states in one shard, if to list them is quicker than to test each new state.
    fn listed<'s>(&'s self, _shard: usize) -> Option<impl Iterator<Item = &'s [S]>>
    where
        S: 's,
    {
        None::<std::iter::Empty<_>>
    }
}

impl<S, F: Fn(&S) -> bool> Target<S> for F {
    #[inline(always)]
    fn includes(&self, state: &S) -> bool {
        self(state)
    }
}

pub(crate) struct Nowhere;

impl<S> Target<S> for Nowhere {
    fn includes(&self, _: &S) -> bool {
        false
    }
}
