//! The explicit stack of a depth-first search: the path to the present node, and the nodes beside that path
//! that still wait to be expanded. Those can be split off as subtrees, for other threads to search.

use std::ops::Range;

use super::move_pruning::PruningState;
use super::pass::Subtree;
use crate::base::cost::{Cost, CostModel};
use crate::base::report::Side;
use crate::engine::trace::{Expansion, OpenNode};

/// The parent of the root.
const NO_PARENT: u32 = u32::MAX;

#[derive(Clone)]
pub(super) struct Node<S, V> {
    pub state: S,
    /// The moves from the start.
    pub moves: u32,
    pub pruning_state: PruningState,
    /// The parent's place in the stack.
    pub parent: u32,
    /// The heuristic's value.
    pub value: V,
}

impl<S, V> Node<S, V> {
    pub fn root(state: S, value: V) -> Self {
        Self { state, moves: 0, pruning_state: 0, parent: NO_PARENT, value }
    }
}

pub(super) struct Stack<S, V> {
    /// A node stays in its place until its whole subtree is done.
    pub nodes: Vec<Node<S, V>>,
    /// The places of the nodes that are not yet expanded, ascending. The last is expanded first.
    pub open: Vec<u32>,
}

impl<S: Clone, V> Stack<S, V> {
    pub fn new(root: Node<S, V>) -> Self {
        Self { nodes: vec![root], open: vec![0] }
    }

    /// Takes the places of the next open nodes: at most `most`, all as deep as the first.
    #[inline(always)]
    pub fn pop(&mut self, most: usize) -> Option<Range<usize>> {
        let last = self.open.pop()? as usize;
        self.nodes.truncate(last + 1);
        let mut first = last;
        while last - first + 1 < most
            && let Some(&before) = self.open.last()
            && self.nodes[before as usize].moves == self.nodes[last].moves
        {
            self.open.pop();
            first -= 1;
        }
        Some(first..last + 1)
    }

    #[inline(always)]
    pub fn push(&mut self, node: Node<S, V>) {
        self.open.push(self.nodes.len() as u32);
        self.nodes.push(node);
    }

    /// The states from the start to the node at `place`.
    #[cold]
    pub fn path_to(&self, place: usize) -> Vec<S> {
        let (mut path, mut place) = (Vec::new(), place);
        while let Some(node) = self.nodes.get(place) {
            path.push(node.state.clone());
            place = node.parent as usize;
        }
        path.reverse();
        path
    }

    /// Turns the open node that is nearest the root into a subtree, for another walk to search. It
    /// never takes the last one.
    #[cold]
    pub fn split_off(&mut self) -> Option<Subtree<S>> {
        let place = (self.open.len() > 1).then(|| self.open.remove(0))? as usize;
        let path = self.path_to(place).split_off(1);
        Some(Subtree { path, pruning_state: self.nodes[place].pruning_state })
    }

    /// Reports the expansion of the node at `place`, which was just popped.
    #[cold]
    pub fn tell(
        &self,
        watcher: &dyn Fn(Expansion<S>),
        place: usize,
        costs: CostModel,
        g_and_h: impl Fn(&Node<S, V>) -> (Cost, Cost),
    ) {
        let node = |place: usize| {
            let (Node { state, moves, parent, .. }, (g, h)) =
                (&self.nodes[place], g_and_h(&self.nodes[place]));
            OpenNode {
                state: state.clone(),
                parent: self.nodes.get(*parent as usize).map(|parent| parent.state.clone()),
                moves: *moves as usize,
                g: costs.amount(g),
                estimate: Some((costs.amount(h), costs.amount(g + h))),
            }
        };
        watcher(Expansion {
            side: Side::Forward,
            node: node(place),
            frontier: self.open.len() + 1,
            others: &|| self.open.iter().rev().map(|&place| node(place as usize)).collect(),
        });
    }
}
