//! One pass of IDA*: depth first through every path whose moves plus estimate stay within a bound.
//!
//! The stack is explicit, so no solution is too deep. Only the move straight back is skipped, or
//! what a [`MovePruning`] rules out: a visited set would hide shorter ways to a state.

use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;

use rayon::prelude::*;

use super::batch_heuristic::BatchHeuristic;
use super::lookahead::Lookahead;
use super::move_pruning::{MovePruning, PruningState};
use super::stack::{Node, Stack};
use crate::base::problem::{Estimate, Problem};
use crate::base::report::Stop;
use crate::engine::limits::counters::Counters;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::trace::{Expansion, Trace};

/// A parallel pass is cut into about this many subtrees a thread, whose sizes vary widely.
const SUBTREES_PER_THREAD: usize = 64;
/// A tree that has not branched by this depth is not worth cutting further.
const MAX_SPLIT_DEPTH: usize = 64;
/// A pruned pass, which owes nothing to the textbook's counts, expands this many nodes together.
/// Their lookups in large tables then overlap.
const PRUNED_BATCH: usize = 8;

/// One thread's part in a pass.
struct Worker<'a, S, Begun> {
    counters: Counters<'a>,
    /// Scratch space: each with its history, and its parent's place.
    children: Vec<(S, PruningState, u32)>,
    begun: Begun,
    /// The least moves plus estimate that was past the bound.
    least_cut: u64,
}

impl<'a, S, Begun: Default> Worker<'a, S, Begun> {
    fn new(monitor: &'a Monitor<'a>) -> Self {
        Self {
            counters: monitor.counters(),
            children: Vec::new(),
            begun: Begun::default(),
            least_cut: u64::MAX,
        }
    }
}

/// How a pass ended.
pub(crate) enum Pass<S> {
    Found(Vec<S>),
    /// No goal lies within the bound. This is the least bound that reaches further, if any does.
    Failed {
        next_bound: Option<u64>,
    },
}

impl<S> Pass<S> {
    fn failed(least_cut: u64) -> Self {
        Self::Failed { next_bound: (least_cut != u64::MAX).then_some(least_cut) }
    }
}

pub(crate) struct DepthFirst<'a, P: Problem, H, G> {
    pub monitor: &'a Monitor<'a>,
    pub problem: &'a P,
    pub heuristic: &'a H,
    pub is_goal: &'a G,
    pub bound: u64,
    pub pruning: Option<&'a MovePruning>,
    pub lookahead: Option<&'a Lookahead<P::State>>,
    pub trace: Trace<'a, P::State>,
}

impl<P: Problem, H: BatchHeuristic<P::State>, G: Fn(&P::State) -> bool> DepthFirst<'_, P, H, G> {
    /// Stops at the first goal.
    pub fn run(&self, root: Node<P::State, H::Memo>) -> Result<Pass<P::State>, Stop> {
        self.explore(Stack::new(root), || false, |_| Ok(ControlFlow::Break(())))
    }

    /// Calls `on_path` with every path to a goal.
    pub fn for_each_path(
        &self,
        root: Node<P::State, H::Memo>,
        mut on_path: impl FnMut(&[P::State]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let whole = Stack::new(root);
        self.explore(whole, || false, |path| on_path(path).map(ControlFlow::Continue)).map(drop)
    }

    /// Like [`run`](Self::run), with the subtrees shared among the threads of the rayon pool.
    pub fn run_parallel(&self, root: Node<P::State, H::Memo>) -> Result<Pass<P::State>, Stop>
    where
        Self: Sync,
        P::State: Send + Sync,
        H::Memo: Send,
    {
        let mut splitter = Worker::new(self.monitor);
        let subtrees = self.split(root, &mut splitter)?;
        let least_cut = splitter.least_cut;
        let memory = Reservation::new(self.monitor, self.problem.heap_bytes_per_state());
        let states: usize = subtrees.iter().map(|subtree| subtree.nodes.len()).sum();
        memory.add_bytes(states * size_of::<Node<P::State, H::Memo>>())?;
        memory.add_states(states as u64)?;

        let found = OnceLock::new();
        let explore = |subtree| {
            match self.explore(subtree, || found.get().is_some(), |_| Ok(ControlFlow::Break(())))? {
                Pass::Found(path) => drop(found.set(path)),
                Pass::Failed { next_bound: Some(cut) } => return Ok(cut),
                Pass::Failed { next_bound: None } => {}
            }
            Ok(u64::MAX)
        };
        let cut = subtrees
            .into_par_iter()
            .with_max_len(1)
            .map(explore)
            .try_reduce(|| least_cut, |a, b| Ok(a.min(b)));
        found.into_inner().map_or_else(|| cut.map(Pass::failed), |path| Ok(Pass::Found(path)))
    }

    fn explore(
        &self,
        mut stack: Stack<P::State, H::Memo>,
        is_abandoned: impl Fn() -> bool,
        mut on_goal: impl FnMut(&[P::State]) -> Result<ControlFlow<()>, Stop>,
    ) -> Result<Pass<P::State>, Stop> {
        let memory = Reservation::new(self.monitor, self.problem.heap_bytes_per_state());
        let (mut worker, mut most_held) = (Worker::new(self.monitor), 0);
        let most = if self.pruning.is_some() { PRUNED_BATCH } else { 1 };
        worker.counters.see_frontier(1, stack.nodes.len() - 1);
        while let Some(batch) = stack.take(most)
            && !is_abandoned()
        {
            if let Some(goal) = batch.clone().rfind(|&place| self.is_goal(&stack.nodes[place])) {
                let path = stack.path_to(goal);
                if let Some(lookahead) =
                    self.lookahead.filter(|_| path.len() as u64 > self.bound + 1)
                {
                    lookahead.keep(path);
                } else if on_goal(&path)?.is_break() {
                    memory.add_states(path.len().saturating_sub(most_held) as u64)?;
                    return Ok(Pass::Found(path));
                }
                continue;
            }
            let waiting = stack.waiting.len();
            self.expand(&mut stack, batch.clone(), &mut worker)?;
            let node = &stack.nodes[batch.start];
            let (g, h) = (node.moves as usize, node.estimate.moves);
            if self.trace.is_some() {
                let f = g as f64 + f64::from(h);
                Expansion::forward(&node.state, g, waiting + 1)
                    .ranked(h, f)
                    .among(&|| stack.open_list(batch.start, waiting))
                    .tell(self.trace);
            }
            let now_waiting = stack.waiting.len();
            worker.counters.see_frontier(now_waiting, g + usize::from(now_waiting > waiting));
            if let Some(more @ 1..) = stack.nodes.len().checked_sub(most_held) {
                memory.add_bytes(more * size_of::<Node<P::State, H::Memo>>())?;
                memory.add_states(more as u64)?;
                most_held += more;
            }
        }
        Ok(Pass::failed(worker.least_cut))
    }

    /// Expands the top of the tree level by level, until there are subtrees enough.
    #[expect(clippy::type_complexity, reason = "a name would say no more")]
    fn split(
        &self,
        root: Node<P::State, H::Memo>,
        worker: &mut Worker<P::State, H::Begun>,
    ) -> Result<Vec<Stack<P::State, H::Memo>>, Stop> {
        let wanted = SUBTREES_PER_THREAD * rayon::current_num_threads();
        let (mut top, mut level) = (Stack::new(root), 0..1);
        for _ in 0..MAX_SPLIT_DEPTH {
            let nodes = &top.nodes[level.clone()];
            if nodes.len() >= wanted || nodes.iter().any(|node| self.is_goal(node)) {
                break;
            }
            self.expand(&mut top, level.clone(), worker)?;
            level = level.end..top.nodes.len();
        }
        Ok(level.map(|place| top.branch(place)).collect())
    }

    /// A heuristic that never overestimates says 0 at a goal, which is the quicker test.
    #[inline]
    fn is_goal(&self, node: &Node<P::State, H::Memo>) -> bool {
        node.estimate.moves == 0 && (self.is_goal)(&node.state)
    }

    /// Adds to `stack` the children of the nodes in `batch`, which are equally deep, that lie within the bound.
    #[inline(always)]
    fn expand(
        &self,
        stack: &mut Stack<P::State, H::Memo>,
        batch: Range<usize>,
        worker: &mut Worker<P::State, H::Begun>,
    ) -> Result<(), Stop> {
        let Worker { counters, children, begun, least_cut } = worker;
        let moves = stack.nodes.get(batch.start).map_or(0, |node| node.moves + 1);
        let limit = self.bound + self.lookahead.map_or(0, |lookahead| lookahead.allowance(moves));
        let most = limit.saturating_sub(moves.into());
        for place in batch {
            counters.expand()?;
            let node = &stack.nodes[place];
            let came_from = stack.nodes.get(node.parent as usize).map(|parent| &parent.state);
            let mut listed = 0;
            let least_skipped = self.heuristic.successors(
                self.problem,
                (&node.state, &node.estimate),
                // The textbook's next bound comes only from moves that it would have tried.
                if self.pruning.is_some() { most } else { u64::MAX },
                #[inline(always)]
                |state| {
                    listed += 1;
                    let Some(state) = state else { return };
                    let history = match self.pruning {
                        Some(pruning) => pruning.after(node.history, listed - 1),
                        None => (came_from != Some(&state)).then_some(0),
                    };
                    if let Some(history) = history {
                        self.heuristic.begin(begun, &node.estimate, &node.state, &state);
                        children.push((state, history, place as u32));
                    }
                },
            );
            if least_skipped != u32::MAX {
                *least_cut = (u64::from(moves) + u64::from(least_skipped)).min(*least_cut);
            }
            counters.generated += listed as u64;
        }
        for (state, history, parent) in children.drain(..) {
            let node = &stack.nodes[parent as usize];
            let estimate =
                self.heuristic.finish(begun, &node.estimate, (&node.state, &state), most);
            let (Ok(Estimate { moves: left, .. }) | Err(left)) = estimate;
            let total = u64::from(moves) + u64::from(left);
            *least_cut = if total > self.bound { total.min(*least_cut) } else { *least_cut };
            if let Ok(estimate) = estimate
                && total <= limit
            {
                stack.push(Node { state, moves, history, parent, estimate });
            }
        }
        Ok(())
    }
}
