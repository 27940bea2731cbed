//! One pass of IDA*: a depth-first search of every path whose f = g + h stays within a bound.
//!
//! To share a pass among threads, the top of the search tree is expanded level by level until there
//! are enough subtrees. Each thread then walks whole subtrees by itself.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, PoisonError};

use super::lookahead::Lookahead;
use super::move_pruning::{MovePruning, PruningState};
use crate::base::cost::Cost;
use crate::base::report::Stop;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::trace::Trace;
use crate::platform::threads::{lock, try_in_parallel};

/// A parallel pass is cut into about this many subtrees for each thread, since their sizes vary widely.
const SUBTREES_PER_THREAD: usize = 64;
/// A tree that has not branched by this depth is not worth cutting further.
const MAX_SPLIT_DEPTH: usize = 64;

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
    /// If this is given, only the subtree's root is expanded, and its children are put here.
    pub(super) children: Option<&'a mut Vec<Subtree<S>>>,
    /// Set by another thread once it has found a goal.
    pub(super) is_abandoned: &'a AtomicBool,
    /// Called with each path to a goal. The walk ends if it breaks.
    pub(super) on_goal: OnGoal<'a, S>,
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
            children: None,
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
        let (path, is_found) = (Mutex::new(None), AtomicBool::new(false));
        let least_cut = AtomicU64::new(Cost::MAX);
        let search = |subtree: &Subtree<S>, children: Option<&mut Vec<Subtree<S>>>| {
            if is_found.load(Relaxed) {
                return Ok(());
            }
            match self.find_goal(walker, subtree, children, &is_found)? {
                PassEnd::Found(found) => {
                    is_found.store(true, Relaxed);
                    lock(&path).get_or_insert(found);
                }
                PassEnd::Failed { next_bound } => {
                    least_cut.fetch_min(next_bound.unwrap_or(Cost::MAX), Relaxed);
                }
            }
            Ok(())
        };

        let mut subtrees = vec![self.whole_tree()];
        for _ in 0..MAX_SPLIT_DEPTH {
            if subtrees.len() < SUBTREES_PER_THREAD * rayon::current_num_threads() {
                let parents = std::mem::take(&mut subtrees);
                parents.iter().try_for_each(|parent| search(parent, Some(&mut subtrees)))?;
            }
        }
        let memory = Reservation::new(self.monitor, walker.heap_bytes_per_state());
        let states: usize = subtrees.iter().map(|subtree| subtree.path.len()).sum();
        memory.add_bytes(states * size_of::<S>())?;
        memory.add_states(states as u64)?;

        let ended = try_in_parallel(subtrees.len(), &|index| search(&subtrees[index], None));
        match path.into_inner().unwrap_or_else(PoisonError::into_inner) {
            Some(path) => Ok(PassEnd::Found(path)),
            None => ended.map(|()| PassEnd::failed(least_cut.into_inner())),
        }
    }

    fn whole_tree(&self) -> Subtree<S> {
        Subtree { path: Vec::new(), pruning_state: self.pruning.map_or(0, |(_, state)| state) }
    }

    fn find_goal(
        &self,
        walker: &dyn TreeWalker<S>,
        subtree: &Subtree<S>,
        children: Option<&mut Vec<Subtree<S>>>,
        is_abandoned: &AtomicBool,
    ) -> Result<PassEnd<S>, Stop> {
        let on_goal = &mut |_: &[S]| Ok(ControlFlow::Break(()));
        walker.walk(self, Walk { subtree, children, is_abandoned, on_goal })
    }
}
