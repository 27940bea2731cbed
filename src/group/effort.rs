//! A bound on work that is the same on every machine.

/// The cells that may still be visited. A billion take about a second.
pub(crate) struct Effort(pub usize);

/// The effort ran out before there was an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TooHard;

impl Effort {
    pub(super) fn spend(&mut self, cells: usize) -> Result<(), TooHard> {
        self.0 = self.0.checked_sub(cells).ok_or(TooHard)?;
        Ok(())
    }
}
