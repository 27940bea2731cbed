//! [`from_fn`] and [`from_fn_with_costs`] make a search problem from a closure, so that the caller
//! need not implement a trait.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use super::problem::{Predecessors, Problem, Structure};
use super::weighted::{MoveCost, WeightedPredecessors, WeightedProblem};

/// Makes a [`Problem`] from a function that lists the successors of a state. The result can be
/// passed to the methods of [`Search`](crate::Search).
///
/// ```
/// use hopsearch::{Search, from_fn};
///
/// let doubling = from_fn(|&number: &u64| [number + 1, number * 2]);
/// let report = Search::new().bfs(&doubling, 1, |&number| number == 100);
/// assert_eq!(report.outcome.path(), Some(&[1, 2, 3, 6, 12, 24, 25, 50, 100][..]));
/// ```
pub fn from_fn<S, F, I>(successors: F) -> FromFn<S, F>
where
    S: Clone + Eq + Hash,
    F: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
{
    FromFn { successors, predecessors: (), structure: Structure::Directed, state: PhantomData }
}

/// A problem made by [`from_fn`]. `B` is the type of the function that lists predecessors, or `()`
/// if there is none.
#[derive(Clone, Copy)]
pub struct FromFn<S, F, B = ()> {
    successors: F,
    predecessors: B,
    structure: Structure,
    state: PhantomData<fn(S) -> S>,
}

impl<S, F> FromFn<S, F> {
    /// Promises that every move can be undone by one move, which allows a search from both ends
    /// and saves memory. A false promise gives wrong answers.
    ///
    /// ```
    /// use hopsearch::{Search, from_fn};
    ///
    /// let walk = from_fn(|&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
    /// let report = Search::new().bidir(&walk.reversible(), (0, 0), [(3, 4)]);
    /// assert_eq!(report.outcome.length(), Some(7));
    /// ```
    pub fn reversible(self) -> FromFn<S, F, F>
    where
        F: Clone,
    {
        let Self { successors, state, .. } = self;
        FromFn {
            predecessors: successors.clone(),
            successors,
            structure: Structure::Undirected,
            state,
        }
    }

    /// Allows a search from both ends where moves are one-way. `predecessors` must return exactly
    /// the states that lead to the given one.
    pub fn with_predecessors<B, I>(self, predecessors: B) -> FromFn<S, F, B>
    where
        B: Fn(&S) -> I,
        I: IntoIterator<Item = S>,
    {
        let Self { successors, structure, state, .. } = self;
        FromFn { successors, predecessors, structure, state }
    }
}

impl<S, F, B, I> Problem for FromFn<S, F, B>
where
    S: Clone + Eq + Hash,
    F: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
{
    type State = S;

    #[inline]
    fn successors(&self, state: &S, visit: impl FnMut(S)) {
        (self.successors)(state).into_iter().for_each(visit);
    }

    fn structure(&self) -> Structure {
        self.structure
    }
}

impl<S, F, B, I> Predecessors for FromFn<S, F, B>
where
    Self: Problem<State = S>,
    B: Fn(&S) -> I,
    I: IntoIterator<Item = S>,
{
    #[inline]
    fn predecessors(&self, state: &S, visit: impl FnMut(S)) {
        (self.predecessors)(state).into_iter().for_each(visit);
    }
}

impl<S, F, B> fmt::Debug for FromFn<S, F, B> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("FromFn").field("structure", &self.structure).finish_non_exhaustive()
    }
}

/// Makes a [`WeightedProblem`] from a function that lists the successors of a state, each with the cost of the move to it.
///
/// ```
/// use hopsearch::{Search, from_fn_with_costs};
///
/// let stairs = from_fn_with_costs(|&step: &u32| [(step + 1, 1.0), (step + 3, 2.5)]);
/// assert_eq!(Search::new().ucs(&stairs, 0, |&step| step == 7).cost, Some(6.0));
/// ```
pub fn from_fn_with_costs<S, C, F, I>(moves: F) -> WeightedFn<S, F>
where
    S: Clone + Eq + Hash,
    C: MoveCost,
    F: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
{
    WeightedFn(FromFn {
        successors: moves,
        predecessors: (),
        structure: Structure::Directed,
        state: PhantomData,
    })
}

/// A problem made by [`from_fn_with_costs`]. Its type parameters are those of [`FromFn`].
#[derive(Clone, Copy, Debug)]
pub struct WeightedFn<S, F, B = ()>(FromFn<S, F, B>);

impl<S, F> WeightedFn<S, F> {
    /// Promises that every move can be undone by one move of the same cost, which allows a search from both ends.
    pub fn reversible(self) -> WeightedFn<S, F, F>
    where
        F: Clone,
    {
        WeightedFn(self.0.reversible())
    }

    /// Allows a search from both ends where moves are one-way. `predecessors` must return exactly the
    /// states that lead to the given one, each with the cost of that move.
    pub fn with_predecessors<B, C, I>(self, predecessors: B) -> WeightedFn<S, F, B>
    where
        B: Fn(&S) -> I,
        I: IntoIterator<Item = (S, C)>,
    {
        let FromFn { successors, structure, state, .. } = self.0;
        WeightedFn(FromFn { successors, predecessors, structure, state })
    }
}

impl<S, C, F, B, I> WeightedProblem for WeightedFn<S, F, B>
where
    S: Clone + Eq + Hash,
    C: MoveCost,
    F: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
{
    type State = S;
    type Cost = C;

    #[inline]
    fn moves(&self, state: &S, mut visit: impl FnMut(S, C)) {
        (self.0.successors)(state).into_iter().for_each(|(next, cost)| visit(next, cost));
    }

    fn is_reversible(&self) -> bool {
        self.0.structure != Structure::Directed
    }
}

impl<S, C, F, B, I> WeightedPredecessors for WeightedFn<S, F, B>
where
    Self: WeightedProblem<State = S, Cost = C>,
    B: Fn(&S) -> I,
    I: IntoIterator<Item = (S, C)>,
{
    #[inline]
    fn moves_into(&self, state: &S, mut visit: impl FnMut(S, C)) {
        (self.0.predecessors)(state).into_iter().for_each(|(before, cost)| visit(before, cost));
    }
}
