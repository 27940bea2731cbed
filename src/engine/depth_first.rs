//! One pass of IDA*: depth first through every path whose moves plus estimate stay within a bound.
//!
//! The stack is explicit, so no solution is too deep. Only the move straight back is skipped: a
//! visited set would hide shorter ways to a state, and the solution would not be shortest.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::account::Account;
use super::meter::Meter;
use super::tally::Tally;
use super::trace::{Expansion, Trace};
use crate::base::problem::{Estimate, Heuristic, Problem};
use crate::base::report::Stop;

/// A parallel pass is cut into about this many subtrees a thread, whose sizes vary widely.
const SUBTREES_PER_THREAD: usize = 64;
/// A tree that has not branched by this depth is not worth cutting further.
const MAX_SPLIT_DEPTH: usize = 64;

#[derive(Clone)]
pub(crate) struct Node<S, M> {
    state: S,
    /// Moves from the start: g.
    moves: u32,
    estimate: Estimate<M>,
}

impl<S, M> Node<S, M> {
    pub fn root(state: S, estimate: Estimate<M>) -> Self {
        Self { state, moves: 0, estimate }
    }
}

/// A node, with the states on the way to it.
struct Subtree<S, M> {
    ancestors: Vec<S>,
    root: Node<S, M>,
}

type Subtrees<S, M> = Vec<Subtree<S, M>>;

/// One thread's part in a pass.
struct Worker<'a, S> {
    tally: Tally<'a>,
    /// Scratch space.
    children: Vec<S>,
    /// The least moves plus estimate that was past the bound.
    least_cut: u64,
}

impl<'a, S> Worker<'a, S> {
    fn new(meter: &'a Meter<'a>) -> Self {
        Self { tally: meter.tally(), children: Vec::new(), least_cut: u64::MAX }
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
    pub meter: &'a Meter<'a>,
    pub problem: &'a P,
    pub heuristic: &'a H,
    pub is_goal: &'a G,
    pub bound: u64,
    pub trace: Trace<'a, P::State>,
}

impl<P: Problem, H: Heuristic<P::State>, G: Fn(&P::State) -> bool> DepthFirst<'_, P, H, G> {
    /// Stops at the first goal.
    pub fn run(&self, root: Node<P::State, H::Memo>) -> Result<Pass<P::State>, Stop> {
        self.explore(
            Subtree { ancestors: Vec::new(), root },
            || false,
            |_| Ok(ControlFlow::Break(())),
        )
    }

    /// Calls `on_path` with every path to a goal.
    pub fn for_each_path(
        &self,
        root: Node<P::State, H::Memo>,
        mut on_path: impl FnMut(&[P::State]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let whole = Subtree { ancestors: Vec::new(), root };
        self.explore(whole, || false, |path| on_path(path).map(ControlFlow::Continue)).map(drop)
    }

    /// Like [`run`](Self::run), with the subtrees shared among the threads of the rayon pool.
    pub fn run_parallel(&self, root: Node<P::State, H::Memo>) -> Result<Pass<P::State>, Stop>
    where
        Self: Sync,
        P::State: Send + Sync,
        H::Memo: Send,
    {
        let mut splitter = Worker::new(self.meter);
        let subtrees = self.split(root, &mut splitter)?;
        let least_cut = splitter.least_cut;
        let account = Account::new(self.meter, self.problem.heap_bytes_per_state());
        let states: usize = subtrees.iter().map(|subtree| subtree.ancestors.len() + 1).sum();
        account.charge(size_of_val(subtrees.as_slice()) + states * size_of::<P::State>())?;
        account.hold(states as u64)?;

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
        subtree: Subtree<P::State, H::Memo>,
        is_abandoned: impl Fn() -> bool,
        mut on_goal: impl FnMut(&[P::State]) -> Result<ControlFlow<()>, Stop>,
    ) -> Result<Pass<P::State>, Stop> {
        let account = Account::new(self.meter, self.problem.heap_bytes_per_state());
        let (mut path, mut stack) = (subtree.ancestors, vec![subtree.root]);
        let (mut worker, mut most_held) = (Worker::new(self.meter), 0);
        worker.tally.see_frontier(1, path.len());
        while let Some(node) = stack.pop()
            && !is_abandoned()
        {
            path.truncate(node.moves as usize);
            if self.is_goal(&node) {
                path.push(node.state);
                if on_goal(&path)?.is_break() {
                    account.hold(path.len().saturating_sub(most_held) as u64)?;
                    return Ok(Pass::Found(path));
                }
                continue;
            }
            let waiting = stack.len();
            self.expand(&node, path.last(), &mut worker, |child| stack.push(child))?;
            let (g, h) = (node.moves as usize, node.estimate.moves);
            if self.trace.is_some() {
                let f = g as f64 + f64::from(h);
                Expansion::forward(&node.state, g, waiting + 1).ranked(h, f).tell(self.trace);
            }
            worker.tally.see_frontier(stack.len(), g + usize::from(stack.len() > waiting));
            path.push(node.state);
            if let Some(more @ 1..) = (path.len() + stack.len()).checked_sub(most_held) {
                account.charge(more * size_of::<Node<P::State, H::Memo>>())?;
                account.hold(more as u64)?;
                most_held += more;
            }
        }
        Ok(Pass::failed(worker.least_cut))
    }

    /// Expands the top of the tree level by level, until there are subtrees enough.
    fn split(
        &self,
        root: Node<P::State, H::Memo>,
        worker: &mut Worker<P::State>,
    ) -> Result<Subtrees<P::State, H::Memo>, Stop> {
        let wanted = SUBTREES_PER_THREAD * rayon::current_num_threads();
        let mut subtrees = vec![Subtree { ancestors: Vec::new(), root }];
        for _ in 0..MAX_SPLIT_DEPTH {
            if subtrees.len() >= wanted
                || subtrees.iter().any(|subtree| self.is_goal(&subtree.root))
            {
                break;
            }
            for Subtree { ancestors, root } in std::mem::take(&mut subtrees) {
                let path = [ancestors.as_slice(), std::slice::from_ref(&root.state)].concat();
                self.expand(&root, ancestors.last(), worker, |child| {
                    subtrees.push(Subtree { ancestors: path.clone(), root: child });
                })?;
            }
        }
        Ok(subtrees)
    }

    /// A heuristic that never overestimates says 0 at a goal, which is the quicker test.
    #[inline]
    fn is_goal(&self, node: &Node<P::State, H::Memo>) -> bool {
        node.estimate.moves == 0 && (self.is_goal)(&node.state)
    }

    /// Hands the children within the bound to `keep`.
    #[inline(always)]
    fn expand(
        &self,
        node: &Node<P::State, H::Memo>,
        parent: Option<&P::State>,
        worker: &mut Worker<P::State>,
        mut keep: impl FnMut(Node<P::State, H::Memo>),
    ) -> Result<(), Stop> {
        let Worker { tally, children, least_cut } = worker;
        tally.expand()?;
        self.problem.successors(
            &node.state,
            #[inline(always)]
            |state| {
                tally.generated += 1;
                if parent != Some(&state) {
                    self.heuristic.prefetch(&node.estimate, &node.state, &state);
                    children.push(state);
                }
            },
        );
        for state in children.drain(..) {
            let estimate = self.heuristic.update(&node.estimate, &node.state, &state);
            let total = u64::from(node.moves) + 1 + u64::from(estimate.moves);
            if total <= self.bound {
                keep(Node { state, moves: node.moves + 1, estimate });
            } else {
                *least_cut = total.min(*least_cut);
            }
        }
        Ok(())
    }
}
