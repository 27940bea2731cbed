//! One pass of IDA*: a depth-first search of every path whose f = g + h stays within a bound.
//!
//! Threads share a pass by dividing it as they go. Whenever one has nothing to do, another gives away the
//! open node that is nearest the root, whose subtree is likely to be the largest.
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};
use std::sync::{Mutex, PoisonError};

use crossbeam::utils::CachePadded;
use rayon::Scope;

use super::lookahead::Lookahead;
use super::move_pruning::{MovePruning, PruningState};
use crate::base::cost::Cost;
use crate::base::report::Stop;
use crate::engine::limits::monitor::Monitor;
use crate::engine::trace::Trace;
use crate::platform::threads::{lock, releasing_on_panic};

/// A walk looks for an idle thread after every so many steps, so that it does some work itself too.
const STEPS_BETWEEN_OFFERS: u32 = 256;

/// The settings of one pass.
pub(crate) struct Pass<'a, S> {
    pub monitor: &'a Monitor<'a>,
    pub bound: Cost,
    /// The move pruning, with its state at the start.
    pub pruning: Option<(&'a MovePruning, PruningState)>,
    pub lookahead: Option<&'a Lookahead<S>>,
    pub trace: Trace<'a, S>,
}

/// How a pass ended.
pub(crate) enum PassEnd<S> {
    Found(Vec<S>),
    /// No goal lies within the bound. `next_bound` is the least f that was cut off, if any was.
    Failed {
        next_bound: Option<Cost>,
    },
}

/// The part of the search tree that lies below one path.
pub(crate) struct Subtree<S> {
    /// The states that follow the start. It is empty for the whole tree.
    pub(super) path: Vec<S>,
    pub(super) pruning_state: PruningState,
}

/// What a walk through one subtree is to do.
pub(crate) struct Walk<'a, S> {
    pub(super) subtree: &'a Subtree<S>,
    /// How to give work to other threads, if there are any.
    pub(super) sharing: Option<Sharing<'a, S>>,
    /// Set by another thread once it has found a goal.
    pub(super) is_abandoned: &'a AtomicBool,
    /// Called with each path to a goal. The walk ends if it breaks.
    pub(super) on_goal: OnGoal<'a, S>,
}

pub(super) struct Sharing<'a, S> {
    /// How many more subtrees it would take to keep every thread busy.
    wanted: &'a AtomicIsize,
    give_away: &'a dyn Fn(Subtree<S>),
    steps: u32,
}

impl<S> Sharing<'_, S> {
    /// Counts a step of the walk. If a thread is idle, it gets the subtree that `split_off` gives.
    #[inline(always)]
    pub fn step(&mut self, split_off: impl FnOnce() -> Option<Subtree<S>>) {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_BETWEEN_OFFERS) && self.wanted.load(Relaxed) > 0 {
            split_off().into_iter().for_each(self.give_away);
        }
    }
}

/// A pass that threads share.
struct SharedPass<'a, S> {
    pass: &'a Pass<'a, S>,
    walker: &'a (dyn TreeWalker<S> + Sync),
    wanted: CachePadded<AtomicIsize>,
    is_over: AtomicBool,
    /// How the subtrees that are done have ended, taken together.
    end: Mutex<Result<PassEnd<S>, Stop>>,
}

impl<S: Send + Sync> SharedPass<'_, S> {
    fn spawn<'s>(&'s self, scope: &Scope<'s>, subtree: Subtree<S>) {
        self.wanted.fetch_sub(1, Relaxed);
        scope.spawn(move |scope| {
            let give_away = &|subtree| self.spawn(scope, subtree);
            let sharing = Some(Sharing { wanted: &self.wanted, give_away, steps: 0 });
            let search = || self.pass.find_goal(self.walker, &subtree, sharing, &self.is_over);
            self.record(releasing_on_panic(search, || self.is_over.store(true, Relaxed)));
            self.wanted.fetch_add(1, Relaxed);
        });
    }

    /// A path outranks a stop, and a stop outranks a failure.
    fn record(&self, ended: Result<PassEnd<S>, Stop>) {
        let mut end = lock(&self.end);
        match (&mut *end, ended) {
            (Ok(PassEnd::Failed { next_bound }), Ok(PassEnd::Failed { next_bound: other })) => {
                *next_bound = next_bound.iter().copied().chain(other).min();
            }
            (Ok(PassEnd::Failed { .. }), ended) | (Err(_), ended @ Ok(PassEnd::Found(_))) => {
                *end = ended;
                self.is_over.store(true, Relaxed);
            }
            _ => {}
        }
    }
}

type OnGoal<'a, S> = &'a mut dyn FnMut(&[S]) -> Result<ControlFlow<()>, Stop>;

/// A problem with a start, a goal and a heuristic, whose types are erased.
pub(crate) trait TreeWalker<S> {
    fn heap_bytes_per_state(&self) -> usize;

    fn walk(&self, pass: &Pass<S>, walk: Walk<S>) -> Result<PassEnd<S>, Stop>;
}

impl<S> PassEnd<S> {
    /// `least_cut` is `Cost::MAX` if nothing was cut off.
    pub(super) fn failed(least_cut: Cost) -> Self {
        Self::Failed { next_bound: (least_cut != Cost::MAX).then_some(least_cut) }
    }
}

impl<S> Pass<'_, S> {
    /// Stops at the first goal.
    pub fn run(&self, walker: &dyn TreeWalker<S>) -> Result<PassEnd<S>, Stop> {
        self.find_goal(walker, &self.whole_tree(), None, &AtomicBool::new(false))
    }

    /// Calls `on_path` with every path to a goal.
    pub fn for_each_path(
        &self,
        walker: &dyn TreeWalker<S>,
        on_path: &mut dyn FnMut(&[S]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let walk = Walk {
            subtree: &self.whole_tree(),
            sharing: None,
            is_abandoned: &AtomicBool::new(false),
            on_goal: &mut |path| on_path(path).map(ControlFlow::Continue),
        };
        walker.walk(self, walk).map(drop)
    }

    /// Like [`run`](Self::run), with the subtrees shared among the threads of the rayon pool.
    pub fn run_parallel(&self, walker: &(dyn TreeWalker<S> + Sync)) -> Result<PassEnd<S>, Stop>
    where
        S: Send + Sync,
    {
        let shared = SharedPass {
            pass: self,
            walker,
            wanted: AtomicIsize::new(rayon::current_num_threads() as isize).into(),
            is_over: false.into(),
            end: Mutex::new(Ok(PassEnd::Failed { next_bound: None })),
        };
        rayon::scope(|scope| shared.spawn(scope, self.whole_tree()));
        shared.end.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn whole_tree(&self) -> Subtree<S> {
        Subtree { path: Vec::new(), pruning_state: self.pruning.map_or(0, |(_, state)| state) }
    }

    fn find_goal(
        &self,
        walker: &dyn TreeWalker<S>,
        subtree: &Subtree<S>,
        sharing: Option<Sharing<S>>,
        is_abandoned: &AtomicBool,
    ) -> Result<PassEnd<S>, Stop> {
        let on_goal = &mut |_: &[S]| Ok(ControlFlow::Break(()));
        walker.walk(self, Walk { subtree, sharing, is_abandoned, on_goal })
    }
}
