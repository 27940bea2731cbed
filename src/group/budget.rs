//! A limit on the work that may be spent on analysing which rearrangements a puzzle's moves can make (their
//! *permutation group*). A computation gives up when its budget runs out, or when its caller tells it to
//! stop.
//!
//! Work is counted in cells visited, not in time, so a computation gives up at the same point on
//! every machine. A billion units take about a second.

/// A callback that is called about once a millisecond. The computation gives up when it returns
/// `true`.
pub(crate) type ShouldStop<'a> = &'a dyn Fn() -> bool;

/// The amount of work between two calls of [`ShouldStop`].
pub(super) const SLICE: usize = 1 << 20;

/// The work that a computation may still do.
pub(crate) struct WorkBudget<'a> {
    pub(super) work_left: usize,
    should_stop: ShouldStop<'a>,
}

/// The computation has no answer, because its budget ran out or it was told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GaveUp;

impl<'a> WorkBudget<'a> {
    pub fn new(work: usize, should_stop: ShouldStop<'a>) -> Self {
        Self { work_left: work, should_stop }
    }

    pub(super) fn spend(&mut self, work: usize) -> Result<(), GaveUp> {
        let slice_before = self.work_left / SLICE;
        self.work_left = self.work_left.checked_sub(work).ok_or(GaveUp)?;
        if self.work_left / SLICE < slice_before && (self.should_stop)() {
            self.work_left = 0;
            return Err(GaveUp);
        }
        Ok(())
    }
}

/// Returns a [`ShouldStop`] callback that stops a computation after about 20 ms. It suits answers
/// that the caller can do without.
pub(crate) fn after_a_moment() -> impl Fn() -> bool {
    let slices = std::cell::Cell::new(0);
    move || slices.replace(slices.get() + 1) >= 20
}
