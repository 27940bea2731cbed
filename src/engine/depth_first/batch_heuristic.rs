//! A heuristic as depth-first search uses it: in two stages, so that lookups in large tables overlap.

use crate::base::problem::{Estimate, Heuristic, Problem};

/// Several moves are begun, and then finished in the same order.
pub(crate) trait BatchHeuristic<S> {
    type Memo: Clone;
    /// What the first stage leaves for the second.
    type Begun: Default;

    fn estimate(&self, state: &S) -> Estimate<Self::Memo>;

    /// Calls `visit` for each successor of a state, in the problem's order. One whose estimate is
    /// more than `most` may be skipped, as `None`. Returns the least estimate of those, or `u32::MAX`.
    #[inline(always)]
    fn successors(
        &self,
        problem: &impl Problem<State = S>,
        (state, _): (&S, &Estimate<Self::Memo>),
        _most: u64,
        mut visit: impl FnMut(Option<S>),
    ) -> u32 {
        problem.successors(
            state,
            #[inline(always)]
            |next| visit(Some(next)),
        );
        u32::MAX
    }

    fn begin(&self, begun: &mut Self::Begun, before: &Estimate<Self::Memo>, from: &S, to: &S);

    /// The estimate for `to`, or only its moves if they are more than `most`.
    fn finish(
        &self,
        begun: &mut Self::Begun,
        before: &Estimate<Self::Memo>,
        step: (&S, &S),
        most: u64,
    ) -> Result<Estimate<Self::Memo>, u32>;
}

/// Any heuristic, whose first stage is its hint.
pub(crate) struct Unbatched<'a, H>(pub &'a H);

impl<S, H: Heuristic<S>> BatchHeuristic<S> for Unbatched<'_, H> {
    type Memo = H::Memo;
    type Begun = ();

    fn estimate(&self, state: &S) -> Estimate<H::Memo> {
        self.0.estimate(state)
    }

    #[inline(always)]
    fn begin(&self, (): &mut (), before: &Estimate<H::Memo>, from: &S, to: &S) {
        self.0.prefetch(before, from, to);
    }

    #[inline(always)]
    fn finish(
        &self,
        (): &mut (),
        before: &Estimate<H::Memo>,
        (from, to): (&S, &S),
        most: u64,
    ) -> Result<Estimate<H::Memo>, u32> {
        let estimate = self.0.update(before, from, to);
        if u64::from(estimate.moves) <= most { Ok(estimate) } else { Err(estimate.moves) }
    }
}
