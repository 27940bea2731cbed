//! The ways in which expanding one level of a breadth-first search can end.

/// The result of expanding a level.
pub(crate) enum Growth<S> {
    /// The next level is finished.
    Grew,
    /// This new state is a target. The next level is left unfinished.
    Reached(S),
    /// The next level is empty, so every reachable state has been seen.
    Exhausted,
}
