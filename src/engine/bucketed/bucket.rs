//! A *bucket*: the states of one side that have the same g and the same estimates toward both ends.
//!
//! It is only a collection of lists, and may hold a state several times until it is expanded. A large
//! one is then sorted by *shard*, which is a few bits of the hash, so that it can be merged in parts.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::base::cost::Cost;
use crate::engine::breadth_first::scatter::{SHARDS_PER_SEGMENT, Segment};
use crate::engine::estimator::Memo;
use crate::engine::used_moves::MoveSet;

/// A state, with the memos of its heuristics. Only the state is compared.
#[derive(Clone)]
pub(super) struct Node<S, const MEMOS: usize> {
    pub state: S,
    pub memos: [Memo; MEMOS],
}

impl<S: Eq, const MEMOS: usize> PartialEq for Node<S, MEMOS> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<S: Eq, const MEMOS: usize> Eq for Node<S, MEMOS> {}

impl<S: Hash, const MEMOS: usize> Hash for Node<S, MEMOS> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

/// Which bucket of a side a state belongs to. The buckets with the same estimates sort together.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Place {
    /// Toward the goal, and toward the start. The second is 0 in a search from one end.
    pub estimates: [Cost; 2],
    pub g: Cost,
}

impl Place {
    /// The places with the same estimates, and one of these `costs`.
    pub fn with_costs(self, costs: Range<Cost>) -> Range<Self> {
        Self { g: costs.start.min(costs.end), ..self }..Self { g: costs.end, ..self }
    }
}

/// States that have the same used moves.
pub(super) struct List<N> {
    pub nodes: Vec<N>,
    pub used: MoveSet,
}

impl<N> List<N> {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.nodes)
    }
}

pub(super) struct Bucket<N> {
    /// The states that have not been sorted, and those that have.
    pub lists: Vec<List<N>>,
    pub runs: Vec<Vec<Segment<N>>>,
    /// It counts every copy.
    pub len: usize,
    /// The most moves on the way to any of its states.
    pub moves: usize,
}

impl<N> Default for Bucket<N> {
    fn default() -> Self {
        Self { lists: Vec::new(), runs: Vec::new(), len: 0, moves: 0 }
    }
}

impl<N> Bucket<N> {
    pub fn add(&mut self, list: List<N>) {
        self.len += list.nodes.len();
        self.lists.push(list);
    }

    /// The states of `shards`, in slices that each have the same used moves. Unless those are all the
    /// shards, the bucket must have been sorted.
    pub fn slices(&self, shards: Range<usize>) -> impl Iterator<Item = (&[N], MoveSet)> + Clone {
        let segments = shards.start / SHARDS_PER_SEGMENT..shards.end.div_ceil(SHARDS_PER_SEGMENT);
        let within = shards.start..shards.end.min(shards.start + SHARDS_PER_SEGMENT);
        let sorted = self.runs.iter().flat_map(move |run| &run[segments.clone()]);
        let sorted = sorted.map(move |segment| (segment.in_shards(within.clone()), segment.used));
        sorted.chain(self.lists.iter().map(|list| (&list.nodes[..], list.used)))
    }

    pub fn bytes(&self) -> usize {
        self.runs
            .iter()
            .flatten()
            .map(Segment::bytes)
            .chain(self.lists.iter().map(List::bytes))
            .sum()
    }
}
