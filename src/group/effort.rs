//! A bound on the work of a group computation, which is the same on every machine.

/// Asked about once a millisecond. The computation gives up when it returns true.
pub(crate) type ShouldStop<'a> = &'a dyn Fn() -> bool;

/// The work between two such questions, in cells visited. A billion take about a second.
pub(super) const SLICE: usize = 1 << 20;

/// The work that a computation may still do.
pub(crate) struct Effort<'a> {
    pub(super) cells_left: usize,
    should_stop: ShouldStop<'a>,
}

/// There is no answer, because the effort ran out or the computation was told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GaveUp;

impl<'a> Effort<'a> {
    pub fn new(cells: usize, should_stop: ShouldStop<'a>) -> Self {
        Self { cells_left: cells, should_stop }
    }

    pub(super) fn spend(&mut self, cells: usize) -> Result<(), GaveUp> {
        let slice_before = self.cells_left / SLICE;
        self.cells_left = self.cells_left.checked_sub(cells).ok_or(GaveUp)?;
        if self.cells_left / SLICE < slice_before && (self.should_stop)() {
            self.cells_left = 0;
            return Err(GaveUp);
        }
        Ok(())
    }
}

/// Stops a computation after about 20 ms, for an answer that is only nice to have.
pub(crate) fn after_a_moment() -> impl Fn() -> bool {
    let slices = std::cell::Cell::new(0);
    move || slices.replace(slices.get() + 1) >= 20
}
