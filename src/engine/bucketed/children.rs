//! Generates the children of a bucket's states, estimates them, and deals them into a list for each
//! bucket that they belong to.

use std::collections::HashMap;

use super::bucket::{List, Node, Place};
use crate::base::cost::{Cost, INVALID_COST, plus};
use crate::base::report::{Side, Stop};
use crate::engine::estimator::{Estimates, Memo, Parents};
use crate::engine::hashing::Hasher;
use crate::engine::limits::reservation::Reservation;
use crate::engine::moves::Moves;
use crate::engine::used_moves::{Child, MoveSet};

/// The most states that are expanded together.
pub(super) const BLOCK: usize = 256;

/// A move that costs 1 changes each consistent estimate by -1, 0 or 1.
const CHANGES: usize = 9;

/// The moves and the heuristics of a search.
pub(super) struct Rules<'a, S> {
    pub moves: &'a (dyn Moves<S> + Sync),
    pub heuristics: [Option<&'a (dyn Estimates<S> + Sync)>; 2],
    /// For each numbered move, the bit of its inverse. It is empty unless used moves are marked.
    pub inverses: Vec<MoveSet>,
}

/// Lists of children, each with the place of its bucket.
pub(super) type Dealt<N> = Vec<(Place, List<N>)>;

/// One thread's buffers.
pub(super) struct Children<S, const MEMOS: usize> {
    parents: Vec<S>,
    memos: Vec<Memo>,
    neighbours: Vec<(S, Cost)>,
    children: Vec<Child<S>>,
    estimates: [(Vec<Cost>, Vec<Memo>); 2],
    /// The first lists are for numbered moves, by their number and their [`CHANGES`].
    lists: Vec<Vec<Node<S, MEMOS>>>,
    /// The index of each later list that is in use.
    others: HashMap<Place, usize, Hasher>,
}

impl<S: Clone, const MEMOS: usize> Children<S, MEMOS> {
    pub fn new(rules: &Rules<S>) -> Self {
        let (parents, memos, neighbours, children, estimates, others) = Default::default();
        Self {
            parents,
            memos,
            neighbours,
            children,
            estimates,
            lists: vec![Vec::new(); CHANGES * rules.inverses.len()],
            others,
        }
    }

    /// Expands a block of `nodes` of the bucket at `place`. Returns the number of their moves, including
    /// those that are used. `memory` counts the lists.
    pub fn add(
        &mut self,
        (rules, memory): (&Rules<S>, &Reservation),
        (side, place): (Side, Place),
        nodes: &[Node<S, MEMOS>],
        used: &[MoveSet],
    ) -> Result<usize, Stop> {
        self.parents.clear();
        self.parents.extend(nodes.iter().map(|node| node.state.clone()));
        let add =
            |number| rules.moves.add_children(number, &self.parents, used, &mut self.children);
        let passed: usize = (0..rules.inverses.len()).map(add).sum();
        for (state, parent) in self.parents.iter().zip(0..).filter(|_| rules.inverses.is_empty()) {
            rules.moves.neighbours_with_costs(
                side,
                state,
                memory.monitor.costs,
                &mut self.neighbours,
            );
            self.children.extend(self.neighbours.drain(..).map(|(state, cost)| Child {
                state,
                parent,
                number: 0,
                cost,
            }));
        }
        let generated = passed + self.children.len();

        for (end, found) in self.estimates.iter_mut().enumerate() {
            self.memos.clear();
            self.memos.extend(nodes.iter().filter_map(|node| node.memos.get(end)));
            let parents = Parents {
                states: &self.parents,
                estimate: place.estimates[end],
                memos: &self.memos,
            };
            match rules.heuristics[end] {
                Some(heuristic) => heuristic.estimate_children(parents, &self.children, found),
                None => found.0.resize(self.children.len(), 0),
            }
        }
        self.deal(memory, place, CHANGES * rules.inverses.len()).map(|()| generated)
    }

    fn deal(&mut self, memory: &Reservation, from: Place, numbered: usize) -> Result<(), Stop> {
        let [(to_goal, _), (to_start, _)] = &self.estimates;
        for (index, (Child { state, number, cost, .. }, (&first, &second))) in
            self.children.drain(..).zip(to_goal.iter().zip(to_start)).enumerate()
        {
            let changes = [
                (first + 1).wrapping_sub(from.estimates[0]),
                (second + 1).wrapping_sub(from.estimates[1]),
            ];
            let list = if numbered > 0 && changes[0] < 3 && changes[1] < 3 {
                CHANGES * number as usize + (3 * changes[0] + changes[1]) as usize
            } else if numbered > 0 {
                return Err(Stop::Inconsistent);
            } else if cost == INVALID_COST {
                return Err(Stop::InvalidCost);
            } else {
                let (place, next) = (
                    Place { estimates: [first, second], g: plus(from.g, cost) },
                    self.others.len(),
                );
                self.lists.resize_with(self.lists.len().max(next + 1), Vec::new);
                *self.others.entry(place).or_insert(next)
            };
            let memos = std::array::from_fn(|end| {
                self.estimates[end].1.get(index).copied().unwrap_or_default()
            });
            memory.push(&mut self.lists[list], Node { state, memos })?;
        }
        Ok(())
    }

    /// Moves out the children so far, whose parents lie at `from`. `memory` counts the new lists.
    pub fn take(
        &mut self,
        rules: &Rules<S>,
        memory: &Reservation,
        from: Place,
    ) -> Result<Dealt<Node<S, MEMOS>>, Stop> {
        let numbered = (0..CHANGES * rules.inverses.len())
            .filter(|&list| !self.lists[list].is_empty())
            .map(|list| {
                let changes = [list % CHANGES / 3, list % 3].map(|change| change as Cost);
                let estimates = [0, 1].map(|end| from.estimates[end] + changes[end] - 1);
                (Place { estimates, g: from.g + 1 }, list, rules.inverses[list / CHANGES])
            });
        let filled = Vec::from_iter(
            numbered.chain(self.others.drain().map(|(place, list)| (place, list, 0))),
        );
        let bytes = |&(_, list, _): &(Place, usize, MoveSet)| {
            size_of::<List<S>>() + size_of_val(&*self.lists[list])
        };
        memory.add_bytes(filled.iter().map(bytes).sum())?;
        let take = |(place, list, used): (Place, usize, MoveSet)| {
            let mut nodes = Vec::new();
            nodes.try_reserve_exact(self.lists[list].len()).or(Err(Stop::Memory))?;
            nodes.append(&mut self.lists[list]);
            Ok((place, List { nodes, used }))
        };
        filled.into_iter().map(take).collect()
    }
}
