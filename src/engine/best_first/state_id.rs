//! The number by which a best-first search knows a state.

/// The number of a state. Two states are equal exactly if their numbers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StateId(pub(in crate::engine) u32);

impl StateId {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
