//! A trait object that lists the successors or the predecessors of states, so that a search can go in either
//! direction without knowing the problem's type. It can also give the cost of each move of a path.

use super::dense::moves::DenseMoves;
use super::used_moves::{self, Child, MoveSet};
use crate::base::cost::{Cost, CostModel, INVALID_COST};
use crate::base::problem::{Predecessors, Problem, Structure};
use crate::base::report::Side;

/// A [`Problem`] with its type erased. Calls take many states at once, so their cost is small.
pub(crate) trait Moves<S> {
    fn structure(&self) -> Structure;

    fn heap_bytes_per_state(&self) -> usize;

    /// Whether [`neighbours`](Self::neighbours) may be asked to go backward.
    fn has_predecessors(&self) -> bool;

    /// The arrays to search in, if the states are numbered in advance.
    fn dense(&self) -> Option<&dyn DenseMoves<S>> {
        None
    }

    /// Appends to `found` the successors of each of `states` or, going backward, its predecessors.
    fn neighbours(&self, direction: Side, states: &[S], found: &mut Vec<S>);

    /// See [`Problem::inverse_moves`].
    fn inverse_moves(&self) -> Vec<usize>;

    /// See [`used_moves::make_move`].
    fn make_move(
        &self,
        number: usize,
        states: &[S],
        used: &[MoveSet],
        room: &mut Vec<S>,
    ) -> (usize, usize);

    /// See [`used_moves::add_children`].
    fn add_children(
        &self,
        number: usize,
        states: &[S],
        used: &[MoveSet],
        children: &mut Vec<Child<S>>,
    ) -> usize;

    /// Appends to `found` the neighbours of one `state`, each with the cost of the move between them.
    fn neighbours_with_costs(
        &self,
        direction: Side,
        state: &S,
        costs: CostModel,
        found: &mut Vec<(S, Cost)>,
    );
}

/// A problem that lists only successors. If its moves can be undone, those are its predecessors too.
pub(crate) struct OneWay<'a, P>(pub &'a P);

/// A problem that lists predecessors too.
pub(crate) struct TwoWay<'a, P>(pub &'a P);

impl<P: Problem> Moves<P::State> for OneWay<'_, P> {
    fn structure(&self) -> Structure {
        self.0.structure()
    }

    fn heap_bytes_per_state(&self) -> usize {
        self.0.heap_bytes_per_state()
    }

    fn has_predecessors(&self) -> bool {
        self.structure() != Structure::Directed
    }

    fn inverse_moves(&self) -> Vec<usize> {
        self.0.inverse_moves()
    }

    fn make_move(
        &self,
        number: usize,
        states: &[P::State],
        used: &[MoveSet],
        room: &mut Vec<P::State>,
    ) -> (usize, usize) {
        used_moves::make_move(self.0, number, states, used, room)
    }

    fn add_children(
        &self,
        number: usize,
        states: &[P::State],
        used: &[MoveSet],
        children: &mut Vec<Child<P::State>>,
    ) -> usize {
        used_moves::add_children(self.0, number, states, used, children)
    }

    fn neighbours(&self, _: Side, states: &[P::State], found: &mut Vec<P::State>) {
        for state in states {
            self.0.successors(state, |next| found.push(next));
        }
    }

    fn neighbours_with_costs(
        &self,
        _: Side,
        state: &P::State,
        costs: CostModel,
        found: &mut Vec<(P::State, Cost)>,
    ) {
        self.0.successors_with_costs(state, costs, |next, cost| found.push((next, cost)));
    }
}

impl<P: Predecessors> Moves<P::State> for TwoWay<'_, P> {
    fn structure(&self) -> Structure {
        self.0.structure()
    }

    fn heap_bytes_per_state(&self) -> usize {
        self.0.heap_bytes_per_state()
    }

    fn has_predecessors(&self) -> bool {
        true
    }

    fn inverse_moves(&self) -> Vec<usize> {
        self.0.inverse_moves()
    }

    fn make_move(
        &self,
        number: usize,
        states: &[P::State],
        used: &[MoveSet],
        room: &mut Vec<P::State>,
    ) -> (usize, usize) {
        OneWay(self.0).make_move(number, states, used, room)
    }

    fn add_children(
        &self,
        number: usize,
        states: &[P::State],
        used: &[MoveSet],
        children: &mut Vec<Child<P::State>>,
    ) -> usize {
        OneWay(self.0).add_children(number, states, used, children)
    }

    fn neighbours(&self, direction: Side, states: &[P::State], found: &mut Vec<P::State>) {
        match direction {
            Side::Forward => OneWay(self.0).neighbours(direction, states, found),
            Side::Backward => {
                states.iter().for_each(|state| self.0.predecessors(state, |next| found.push(next)))
            }
        }
    }

    fn neighbours_with_costs(
        &self,
        direction: Side,
        state: &P::State,
        costs: CostModel,
        found: &mut Vec<(P::State, Cost)>,
    ) {
        match direction {
            Side::Forward => OneWay(self.0).neighbours_with_costs(direction, state, costs, found),
            Side::Backward => {
                self.0.predecessors_with_costs(state, costs, |next, cost| found.push((next, cost)))
            }
        }
    }
}

/// The cost of each move of `path`. If several moves join two states, the cheapest counts.
pub(crate) fn move_costs<S: Eq>(moves: &dyn Moves<S>, costs: CostModel, path: &[S]) -> Vec<Cost> {
    let mut found = Vec::new();
    let cost_of = |step: &[S]| {
        if costs.is_unit {
            return 1;
        }
        moves.neighbours_with_costs(Side::Forward, &step[0], costs, &mut found);
        found
            .drain(..)
            .filter(|(next, _)| *next == step[1])
            .map(|(_, cost)| cost)
            .min()
            .unwrap_or(INVALID_COST)
    };
    path.windows(2).map(cost_of).collect()
}

/// For each move, the bit of the move that undoes it. It is empty if the moves are not numbered, or if
/// they are too many. It is also empty if the numbers break their promises on one of the `samples`, so
/// that such a mistake costs only time.
pub(super) fn inverse_bits<S: Clone + Eq>(moves: &dyn Moves<S>, samples: &[S]) -> Vec<MoveSet> {
    let inverses = moves.inverse_moves();
    let is_paired = |(number, &inverse): (usize, &usize)| inverses.get(inverse) == Some(&number);
    let made = |state: &S, number| {
        let mut found = Vec::new();
        let (made, _) = moves.make_move(number, std::slice::from_ref(state), &[0], &mut found);
        found.pop().filter(|_| made == 1)
    };
    let is_true_of = |state: &S| {
        let mut listed = Vec::new();
        moves.neighbours(Side::Forward, std::slice::from_ref(state), &mut listed);
        let mut reached =
            (0..inverses.len()).filter_map(|number| Some((number, made(state, number)?)));
        reached.all(|(number, next)| {
            let place = listed.iter().position(|other| *other == next);
            place.map(|place| listed.swap_remove(place)).is_some()
                && made(&next, inverses[number]).as_ref() == Some(state)
        }) && listed.is_empty()
    };
    let is_usable = moves.structure() != Structure::Directed
        && (1..=MoveSet::BITS as usize).contains(&inverses.len())
        && inverses.iter().enumerate().all(is_paired)
        && samples.iter().all(is_true_of);
    inverses.iter().filter(|_| is_usable).map(|inverse| 1 << inverse).collect()
}
