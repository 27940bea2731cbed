//! What a depth-first search holds: the way to where it is, and the nodes that wait beside it.

use super::move_pruning::PruningState;
use crate::base::problem::Estimate;
use crate::engine::trace::OpenNode;

/// The root's parent.
const NOWHERE: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct Node<S, M> {
    pub(super) state: S,
    /// Moves from the start: g.
    pub(super) moves: u32,
    pub(super) history: PruningState,
    /// Its place in the stack.
    pub(super) parent: u32,
    pub(super) estimate: Estimate<M>,
}

impl<S, M> Node<S, M> {
    pub fn root(state: S, estimate: Estimate<M>) -> Self {
        Self { state, moves: 0, history: 0, parent: NOWHERE, estimate }
    }

    /// For a pruned pass.
    pub fn at_site(self, history: PruningState) -> Self {
        Self { history, ..self }
    }
}

pub(super) struct Stack<S, M> {
    /// A node stays in its place until all that lies beneath it is done.
    pub nodes: Vec<Node<S, M>>,
    /// The places of those not yet expanded, ascending. The last goes first.
    pub waiting: Vec<u32>,
}

impl<S: Clone, M: Clone> Stack<S, M> {
    pub fn new(root: Node<S, M>) -> Self {
        Self { nodes: vec![root], waiting: vec![0] }
    }

    /// Takes the places of the next nodes: up to `most`, all as deep as the first.
    #[inline(always)]
    pub fn take(&mut self, most: usize) -> Option<std::ops::Range<usize>> {
        let last = self.waiting.pop()? as usize;
        self.nodes.truncate(last + 1);
        let mut first = last;
        while last - first + 1 < most
            && let Some(&before) = self.waiting.last()
            && self.nodes[before as usize].moves == self.nodes[last].moves
        {
            self.waiting.pop();
            first -= 1;
        }
        Some(first..last + 1)
    }

    #[inline(always)]
    pub fn push(&mut self, node: Node<S, M>) {
        self.waiting.push(self.nodes.len() as u32);
        self.nodes.push(node);
    }

    /// The node at `place` and its ancestors, the root first.
    fn line_to(&self, place: usize) -> impl Iterator<Item = &Node<S, M>> {
        let up = |node: &&Node<S, M>| self.nodes.get(node.parent as usize);
        let line: Vec<_> = std::iter::successors(self.nodes.get(place), up).collect();
        line.into_iter().rev()
    }

    pub fn path_to(&self, place: usize) -> Vec<S> {
        self.line_to(place).map(|node| node.state.clone()).collect()
    }

    /// For a trace: the node at `first`, and the `others` that waited beside it.
    pub fn open_list(&self, first: usize, others: usize) -> Vec<OpenNode<S>> {
        let waiting = |place: usize| {
            let Node { state, moves, parent, estimate, .. } = &self.nodes[place];
            OpenNode {
                state: state.clone(),
                parent: self.nodes.get(*parent as usize).map(|parent| parent.state.clone()),
                moves: *moves as usize,
                estimate: Some((estimate.moves, f64::from(moves + estimate.moves))),
            }
        };
        let others = self.waiting[..others].iter().rev().map(|&place| place as usize);
        std::iter::once(first).chain(others).map(waiting).collect()
    }

    /// A stack in which only the node at `place` waits.
    pub fn branch(&self, place: usize) -> Self {
        let parents = std::iter::once(NOWHERE).chain(0..);
        let nodes: Vec<_> = (self.line_to(place).zip(parents))
            .map(|(node, parent)| Node { parent, ..node.clone() })
            .collect();
        Self { waiting: vec![nodes.len() as u32 - 1], nodes }
    }
}
