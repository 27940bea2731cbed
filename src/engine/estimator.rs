//! The trait through which the searches call a heuristic. For speed, it can update a parent's estimate after
//! a move, and overlap the table lookups of several states. The file also has an adapter for a caller's own
//! heuristic, and the heuristic that is always 0.

use super::used_moves::Child;
use crate::base::cost::{Cost, CostModel};
use crate::base::problem::{Estimate, Heuristic, Problem};

/// A few bytes from which a heuristic can quickly work out a state's value again.
pub(crate) type Memo = [u8; 10];

/// The engine's form of [`Heuristic`]. Only [`evaluate`](Self::evaluate) and [`cost`](Self::cost)
/// are needed; the other methods make a heuristic faster.
pub(crate) trait Estimator<S> {
    /// The estimate of one state, with whatever is needed to update it after a move.
    type Value: Clone;
    /// Table lookups that have been begun and not yet finished.
    type Lookups: Default;

    /// Whether it serves only problems with costs. The inner loop of IDA* for unit costs is then not compiled for it.
    const NEEDS_COSTS: bool = false;

    /// The value of `state`, worked out from nothing.
    fn evaluate(&self, state: &S) -> Self::Value;

    /// The lower bound that `value` gives on the cost to the goal.
    fn cost(&self, value: &Self::Value) -> Cost;

    /// Whether a value is so slow to work out from nothing that a search without room for values should
    /// keep a [`memo`](Self::memo) of each.
    const HAS_MEMO: bool = false;

    fn memo(&self, _value: &Self::Value) -> Memo {
        Memo::default()
    }

    /// The value of `state` once more, given its cost and, if the heuristic has them, its memo.
    #[inline(always)]
    fn recall(&self, state: &S, _cost: Cost, _memo: Option<&Memo>) -> Self::Value {
        self.evaluate(state)
    }

    /// The value of `to`, which is one move from `from`, whose value was `before`.
    #[inline(always)]
    fn update(&self, _before: &Self::Value, _from: &S, to: &S) -> Self::Value {
        self.evaluate(to)
    }

    /// The first half of an update, which starts to load table entries from memory.
    ///
    /// IDA* begins the updates of several states, and then finishes them in the same order. Their
    /// cache misses then overlap.
    #[inline(always)]
    fn begin(&self, _lookups: &mut Self::Lookups, _before: &Self::Value, _from: &S, _to: &S) {}

    /// The second half. If the cost is more than `most`, only that cost is returned, as an error.
    #[inline(always)]
    fn finish(
        &self,
        _lookups: &mut Self::Lookups,
        before: &Self::Value,
        (from, to): (&S, &S),
        most: Cost,
    ) -> Result<Self::Value, Cost> {
        let value = self.update(before, from, to);
        if self.cost(&value) <= most { Ok(value) } else { Err(self.cost(&value)) }
    }

    /// Calls `visit` for each successor of a state, in the problem's order.
    ///
    /// A heuristic that can tell without making a move that its estimate would be more than `most`
    /// may pass `None` for it. It returns the least estimate among those, or else `Cost::MAX`.
    #[inline(always)]
    fn successors(
        &self,
        problem: &impl Problem<State = S>,
        (state, _): (&S, &Self::Value),
        _most: Cost,
        mut visit: impl FnMut(Option<S>),
    ) -> Cost {
        problem.successors(
            state,
            #[inline(always)]
            |next| visit(Some(next)),
        );
        Cost::MAX
    }
}

/// A heuristic as a trait object, which hides its values.
pub(crate) trait Estimates<S> {
    fn estimate(&self, state: &S) -> Cost;

    /// The memo of `state`, if the heuristic has them.
    fn memo_of(&self, state: &S) -> Option<Memo>;

    /// Replaces `found` with the estimates of `children`, and with their memos if the heuristic has them.
    fn estimate_children(
        &self,
        parents: Parents<S>,
        children: &[Child<S>],
        found: &mut (Vec<Cost>, Vec<Memo>),
    );
}

impl<S, E: Estimator<S>> Estimates<S> for E {
    #[inline]
    fn estimate(&self, state: &S) -> Cost {
        self.cost(&self.evaluate(state))
    }

    fn memo_of(&self, state: &S) -> Option<Memo> {
        E::HAS_MEMO.then(|| self.memo(&self.evaluate(state)))
    }

    fn estimate_children(
        &self,
        Parents { states, estimate, memos }: Parents<S>,
        children: &[Child<S>],
        (costs, new_memos): &mut (Vec<Cost>, Vec<Memo>),
    ) {
        let recall = |(index, state)| self.recall(state, estimate, memos.get(index));
        let values = Vec::from_iter(states.iter().enumerate().map(recall));
        let parent =
            |child: &Child<S>| (&values[child.parent as usize], &states[child.parent as usize]);
        costs.clear();
        new_memos.clear();
        if !E::HAS_MEMO {
            let update = |child| self.update(parent(child).0, parent(child).1, &child.state);
            return costs.extend(children.iter().map(|child| self.cost(&update(child))));
        }
        let mut lookups = E::Lookups::default();
        for block in children.chunks(32) {
            block.iter().for_each(|child| {
                self.begin(&mut lookups, parent(child).0, parent(child).1, &child.state)
            });
            for child in block {
                let (before, from) = parent(child);
                let Ok(value) = self.finish(&mut lookups, before, (from, &child.state), Cost::MAX)
                else {
                    unreachable!("no estimate is above the greatest cost")
                };
                costs.push(self.cost(&value));
                new_memos.push(self.memo(&value));
            }
        }
    }
}

/// States that have the same estimate.
pub(crate) struct Parents<'a, S> {
    pub states: &'a [S],
    pub estimate: Cost,
    /// One for each state, or none.
    pub memos: &'a [Memo],
}

/// A caller's [`Heuristic`], as an [`Estimator`].
pub(crate) struct FromHeuristic<'a, H>(pub &'a H, pub CostModel);

impl<S, H: Heuristic<S>> Estimator<S> for FromHeuristic<'_, H> {
    type Value = Estimate<H::Memo>;
    type Lookups = ();

    fn evaluate(&self, state: &S) -> Self::Value {
        self.0.estimate(state)
    }

    #[inline(always)]
    fn cost(&self, value: &Self::Value) -> Cost {
        self.0.ticks(value, self.1)
    }

    #[inline(always)]
    fn update(&self, before: &Self::Value, from: &S, to: &S) -> Self::Value {
        self.0.update(before, from, to)
    }

    #[inline(always)]
    fn begin(&self, (): &mut (), before: &Self::Value, from: &S, to: &S) {
        self.0.prefetch(before, from, to);
    }
}

/// The heuristic that is 0 for every state.
pub(crate) struct ZeroEstimator;

impl<S> Estimator<S> for ZeroEstimator {
    type Value = ();
    type Lookups = ();

    fn evaluate(&self, _: &S) {}

    fn cost(&self, (): &()) -> Cost {
        0
    }
}
