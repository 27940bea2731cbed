//! The sort key of an open list. States are ordered by priority (f, for A*), then by a tie-breaker, and then
//! by when they were put on the list.

/// The lowest key is expanded first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub priority: u64,
    pub(super) tie: u32,
}

impl Key {
    /// Of equal priorities, the lower `tie` goes first. Only its first seven digits count.
    #[inline]
    pub fn new(priority: u64, tie: u64) -> Self {
        // The bits of floats that are not negative sort as the floats do.
        Self { priority, tie: (tie as i64 as f32).to_bits() }
    }

    /// Of equal priorities, the higher `tie` goes first.
    #[inline]
    pub fn high_first(priority: u64, tie: u64) -> Self {
        Self { priority, tie: !Self::new(priority, tie).tie }
    }
}

/// Which of two states with equal keys goes first, by the time at which it was put on the list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Age {
    Oldest,
    Newest,
}
