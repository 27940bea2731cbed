//! The traits that a caller implements to describe a problem whose moves have costs, which may be integers or
//! floats. It also has a wrapper for a heuristic whose estimates are floats.

use std::hash::Hash;

use super::cost::{Cost, CostModel, INVALID_COST, MAX_COST};
use super::problem::{Estimate, Heuristic, Predecessors, Problem, Structure};

/// A state space in which each move has a cost. Every such type is also a [`Problem`], so it can be
/// passed to each method of [`Search`](crate::Search).
///
/// ```
/// use hopsearch::{Search, WeightedProblem};
///
/// /// Reach a number by adding one, which costs 1, or by doubling, which costs 7.
/// struct Doubling;
///
/// impl WeightedProblem for Doubling {
///     type State = u64;
///     type Cost = u32;
///
///     fn moves(&self, &number: &u64, mut visit: impl FnMut(u64, u32)) {
///         visit(number + 1, 1);
///         visit(number * 2, 7);
///     }
/// }
///
/// let report = Search::new().ucs(&Doubling, 1, |&number| number == 20);
/// assert_eq!(report.cost, Some(16.0));
/// ```
pub trait WeightedProblem {
    /// The type of a state.
    type State: Clone + Eq + Hash;

    /// The type of a cost: an integer or a float.
    type Cost: MoveCost;

    /// Calls `visit` with each state that is one move from `state`, and the cost of that move. A cost
    /// may be 0. One that is negative or not finite ends the search with [`Stop::InvalidCost`](crate::Stop::InvalidCost).
    fn moves(&self, state: &Self::State, visit: impl FnMut(Self::State, Self::Cost));

    /// Promises that every move can be undone by one move of the same cost. A false promise gives wrong answers.
    fn is_reversible(&self) -> bool {
        false
    }

    /// The heap memory that a typical state owns, so that the memory limit can count it.
    fn state_heap_bytes(&self) -> usize {
        0
    }
}

/// A problem with costs that can also be searched backward from its goals.
pub trait WeightedPredecessors: WeightedProblem {
    /// Calls `visit` with each state that has a move to `state`, and the cost of that move.
    fn moves_into(&self, state: &Self::State, visit: impl FnMut(Self::State, Self::Cost));
}

/// A number that can be the cost of a move: `f32`, `f64`, or an integer of up to 64 bits.
///
/// Integers are added exactly. Floats are kept to nine digits of the cheapest move from the start, and
/// are then added exactly, so that 0.1 + 0.2 equals 0.3.
pub trait MoveCost: Copy {
    #[doc(hidden)]
    fn model(samples: impl FnOnce() -> Vec<Self>) -> CostModel;

    #[doc(hidden)]
    fn ticks(self, costs: CostModel) -> Cost;
}

macro_rules! whole_costs {
    ($($integer:ty),+) => {$(
        impl MoveCost for $integer {
            fn model(_: impl FnOnce() -> Vec<Self>) -> CostModel {
                CostModel::WHOLE
            }

            #[inline(always)]
            fn ticks(self, _: CostModel) -> Cost {
                Cost::try_from(self).map_or(INVALID_COST, |cost| cost.min(MAX_COST))
            }
        }
    )+};
}

whole_costs!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

impl MoveCost for f64 {
    fn model(samples: impl FnOnce() -> Vec<Self>) -> CostModel {
        CostModel::fitting(samples().into_iter())
    }

    #[inline(always)]
    fn ticks(self, costs: CostModel) -> Cost {
        costs.ticks(self)
    }
}

impl MoveCost for f32 {
    fn model(samples: impl FnOnce() -> Vec<Self>) -> CostModel {
        CostModel::fitting(samples().into_iter().map(f64::from))
    }

    #[inline(always)]
    fn ticks(self, costs: CostModel) -> Cost {
        costs.ticks(self.into())
    }
}

/// The ticks of a move, for a search that may be counting moves instead.
#[inline(always)]
pub(crate) fn ticks(cost: impl MoveCost, costs: CostModel) -> Cost {
    if costs.is_unit { 1 } else { cost.ticks(costs) }
}

impl<W: WeightedProblem> Problem for W {
    type State = W::State;

    #[inline]
    fn successors(&self, state: &W::State, mut visit: impl FnMut(W::State)) {
        self.moves(state, |next, _| visit(next));
    }

    fn structure(&self) -> Structure {
        if self.is_reversible() { Structure::Undirected } else { Structure::Directed }
    }

    fn heap_bytes_per_state(&self) -> usize {
        self.state_heap_bytes()
    }

    fn cost_model(&self, start: &W::State) -> CostModel {
        W::Cost::model(|| {
            let mut samples = Vec::new();
            self.moves(start, |_, cost| samples.push(cost));
            samples
        })
    }

    #[inline]
    fn successors_with_costs(
        &self,
        state: &W::State,
        costs: CostModel,
        mut visit: impl FnMut(W::State, Cost),
    ) {
        self.moves(state, |next, cost| visit(next, ticks(cost, costs)));
    }
}

impl<W: WeightedPredecessors> Predecessors for W {
    #[inline]
    fn predecessors(&self, state: &W::State, mut visit: impl FnMut(W::State)) {
        self.moves_into(state, |before, _| visit(before));
    }

    #[inline]
    fn predecessors_with_costs(
        &self,
        state: &W::State,
        costs: CostModel,
        mut visit: impl FnMut(W::State, Cost),
    ) {
        self.moves_into(state, |before, cost| visit(before, ticks(cost, costs)));
    }
}

/// Makes a [`Heuristic`] of a function that returns a float, such as a straight-line distance.
///
/// The estimate keeps its fraction, unless the cost of every move is an integer. It is then rounded up.
#[derive(Clone, Copy, Debug)]
pub struct Fractional<F>(pub F);

impl<S, F: Fn(&S) -> f64> Heuristic<S> for Fractional<F> {
    type Memo = f64;

    fn estimate(&self, state: &S) -> Estimate<f64> {
        let estimate = self.0(state);
        Estimate { moves: estimate as u32, memo: estimate }
    }

    #[inline]
    fn ticks(&self, estimate: &Estimate<f64>, costs: CostModel) -> Cost {
        costs.estimate_ticks(estimate.memo)
    }
}
