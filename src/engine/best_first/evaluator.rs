//! Computes and stores the heuristic's value for each state that a search has seen, indexed by the state's
//! number. A new state's value is updated from its parent's, which is quicker than starting afresh.

use super::chunked_vec::ChunkedVec;
use super::state_id::StateId;
use crate::base::cost::Cost;
use crate::base::report::Stop;
use crate::engine::estimator::Estimator;
use crate::engine::limits::reservation::Reservation;

/// An [`Estimator`] with its type erased, together with the values that it has given.
pub(crate) trait Evaluator<S> {
    /// Evaluates the state that has just been given the next number. If it was reached from a
    /// `parent`, that one's value is updated, which is quicker than to start from nothing.
    fn add(
        &mut self,
        memory: &Reservation,
        state: &S,
        parent: Option<(StateId, &S)>,
    ) -> Result<(), Stop>;

    fn estimate(&self, state: StateId) -> Cost;

    /// Replaces the values from number `first` on with those of `kept`.
    fn keep_only(&mut self, first: usize, kept: &[StateId]);

    /// Drops the values from number `len` on.
    fn truncate(&mut self, len: usize);
}

pub(crate) fn evaluator<'a, S, E: Estimator<S, Value: 'a>>(
    estimator: &'a E,
) -> Box<dyn Evaluator<S> + 'a> {
    Box::new(Values { estimator, values: ChunkedVec::new() })
}

struct Values<'a, E, V> {
    estimator: &'a E,
    values: ChunkedVec<V>,
}

impl<S, V: Clone, E: Estimator<S, Value = V>> Evaluator<S> for Values<'_, E, V> {
    fn add(
        &mut self,
        memory: &Reservation,
        state: &S,
        parent: Option<(StateId, &S)>,
    ) -> Result<(), Stop> {
        let value = match parent {
            Some((id, parent)) => self.estimator.update(&self.values[id], parent, state),
            None => self.estimator.evaluate(state),
        };
        self.values.push(memory, value)
    }

    fn estimate(&self, state: StateId) -> Cost {
        self.estimator.cost(&self.values[state])
    }

    fn keep_only(&mut self, first: usize, kept: &[StateId]) {
        self.values.keep_only(first, kept);
    }

    fn truncate(&mut self, len: usize) {
        self.values.truncate(len);
    }
}
