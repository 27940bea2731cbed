//! The traits that a caller implements to describe a search problem: the successors of a state, its
//! predecessors (for searching backward from the goal), and a heuristic.

use std::hash::Hash;

use super::cost::{Cost, CostModel, MAX_COST};

/// A state space in which every move costs 1.
///
/// ```
/// use hopsearch::{Problem, Search};
///
/// /// Reach a number by adding one or doubling.
/// struct Doubling;
///
/// impl Problem for Doubling {
///     type State = u64;
///
///     fn successors(&self, &number: &u64, mut visit: impl FnMut(u64)) {
///         visit(number + 1);
///         visit(number * 2);
///     }
/// }
///
/// let report = Search::new().bfs(&Doubling, 1, |&number| number == 100);
/// assert_eq!(report.outcome.length(), Some(8));
/// ```
pub trait Problem {
    /// The type of a state. Small `Copy` states, such as a board packed into a `u64`, are the
    /// fastest to search.
    type State: Clone + Eq + Hash;

    /// Calls `visit` with each state that is one move from `state`. It must give the same states
    /// every time.
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::State));

    /// Promises a property of the moves, which lets a search save time and memory. A false promise
    /// gives wrong answers.
    fn structure(&self) -> Structure {
        Structure::Directed
    }

    /// The heap memory that a typical state owns, so that the memory limit can count it.
    fn heap_bytes_per_state(&self) -> usize {
        0
    }

    /// Numbers the moves from 0, and gives for each the number of the move that undoes it. Implement
    /// it together with [`numbered_move`](Self::numbered_move) and [`structure`](Self::structure).
    ///
    /// A large breadth-first search then never makes a move back toward its start, and need not
    /// remember where it has been. That is about twice as fast, in half the memory. It takes up to 16
    /// moves, which must undo each other in pairs or undo themselves.
    ///
    /// ```
    /// use hopsearch::{Problem, Search, Structure};
    ///
    /// /// Sixteen lights, of which a move switches one.
    /// struct Lights;
    ///
    /// impl Problem for Lights {
    ///     type State = u16;
    ///
    ///     fn successors(&self, lights: &u16, visit: impl FnMut(u16)) {
    ///         (0..16).filter_map(|number| self.numbered_move(lights, number)).for_each(visit);
    ///     }
    ///
    ///     fn structure(&self) -> Structure {
    ///         Structure::Bipartite
    ///     }
    ///
    ///     fn inverse_moves(&self) -> Vec<usize> {
    ///         (0..16).collect()
    ///     }
    ///
    ///     fn numbered_move(&self, lights: &u16, number: usize) -> Option<u16> {
    ///         Some(lights ^ 1 << number)
    ///     }
    /// }
    ///
    /// assert_eq!(Search::new().census(&Lights, 0).counts[8], 12_870);
    /// ```
    fn inverse_moves(&self) -> Vec<usize> {
        Vec::new()
    }

    /// The state to which move `number` leads, or `None` if that move cannot be made from `state`.
    /// Together, the numbered moves must give exactly the [`successors`](Self::successors).
    #[expect(unused_variables, reason = "the names document the arguments")]
    fn numbered_move(&self, state: &Self::State, number: usize) -> Option<Self::State> {
        None
    }

    /// The same as `numbered_move`. A puzzle overrides it to look up the move's tables only once.
    #[doc(hidden)]
    #[inline(always)]
    fn numbered_move_fn(&self, number: usize) -> impl Fn(&Self::State) -> Option<Self::State> {
        move |state| self.numbered_move(state, number)
    }

    // The two methods below are how the engine sees costs. Callers implement `WeightedProblem`.

    #[doc(hidden)]
    fn cost_model(&self, _start: &Self::State) -> CostModel {
        CostModel::UNIT
    }

    #[doc(hidden)]
    #[inline]
    fn successors_with_costs(
        &self,
        state: &Self::State,
        costs: CostModel,
        mut visit: impl FnMut(Self::State, Cost),
    ) {
        self.successors(state, |next| visit(next, costs.one()));
    }
}

/// A problem that can also be searched backward from its goals.
///
/// There is no default implementation, because assuming that moves can be undone would give wrong
/// answers on puzzles with one-way moves.
pub trait Predecessors: Problem {
    /// Calls `visit` with exactly the states that have `state` among their successors.
    fn predecessors(&self, state: &Self::State, visit: impl FnMut(Self::State));

    #[doc(hidden)]
    #[inline]
    fn predecessors_with_costs(
        &self,
        state: &Self::State,
        costs: CostModel,
        mut visit: impl FnMut(Self::State, Cost),
    ) {
        self.predecessors(state, |before| visit(before, costs.one()));
    }
}

/// What is known about a problem's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Structure {
    /// Nothing is known, so a move may be one-way.
    Directed,
    /// Every move can be undone by one move.
    Undirected,
    /// Every move can be undone by one move, and no cycle has an odd number of moves.
    Bipartite,
}

/// A lower bound on the moves from a state to the nearest goal or, if moves have costs, on their cost.
///
/// Solutions are sure to be shortest only if the heuristic is admissible: it never overestimates.
/// Any `Fn(&S) -> u32` is a heuristic. Implement the trait yourself to update the estimate
/// incrementally after each move.
pub trait Heuristic<S> {
    /// What [`update`](Self::update) needs to know about the previous state.
    type Memo: Clone;

    /// Computes the estimate for `state` from scratch.
    fn estimate(&self, state: &S) -> Estimate<Self::Memo>;

    /// Computes the estimate for `to`, which is one move from `from`. `before` is the estimate for
    /// `from`.
    #[expect(unused_variables, reason = "the names document the arguments")]
    fn update(&self, before: &Estimate<Self::Memo>, from: &S, to: &S) -> Estimate<Self::Memo> {
        self.estimate(to)
    }

    /// A hint that [`update`](Self::update) is about to be called with these arguments. IDA* gives
    /// it for all of a state's successors first, so that lookups in large tables can overlap.
    #[expect(unused_variables, reason = "the names document the arguments")]
    fn prefetch(&self, before: &Estimate<Self::Memo>, from: &S, to: &S) {}

    #[doc(hidden)]
    #[inline(always)]
    fn ticks(&self, estimate: &Estimate<Self::Memo>, costs: CostModel) -> Cost {
        Cost::from(estimate.moves).saturating_mul(costs.one()).min(MAX_COST)
    }
}

/// What a [`Heuristic`] says about one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate<M> {
    /// A lower bound on the number of moves to the nearest goal, or on their cost.
    pub moves: u32,
    /// Data that is passed back to [`Heuristic::update`] for the state's successors.
    pub memo: M,
}

impl<S, F: Fn(&S) -> u32> Heuristic<S> for F {
    type Memo = ();

    fn estimate(&self, state: &S) -> Estimate<()> {
        Estimate { moves: self(state), memo: () }
    }
}

/// Wraps a heuristic to promise that it is consistent: it is 0 at its target, and falls by at most
/// the move's cost with each move toward it.
///
/// BAE* needs this, and stops with [`Stop::Inconsistent`](crate::Stop::Inconsistent) if it meets a
/// move that breaks it.
#[derive(Clone, Copy, Debug)]
pub struct Consistent<H>(pub H);
