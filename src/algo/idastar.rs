//! IDA*: iterative-deepening A* (Korf, 1985).
//!
//! Search depth first, cutting off every path whose f = g + h passes a bound. If that finds no
//! goal, raise the bound to the least f that was cut off, and begin again. Every shorter solution
//! would have been found under an earlier bound, so the first one is shortest. Only the present
//! path is stored; the price is that states are expanded again and again.
//!
//! Each search under one bound is a *pass*, and threads can share a long one. Two additions make it faster,
//! where the textbook's counts are not needed. [`MovePruning`] skips paths that only repeat others, and a
//! [`Lookahead`] often saves the last pass. Moves with costs need another rule for the next bound, which
//! [`idastar_cr`](super::idastar_cr) has.

use std::hash::Hash;

use super::exhaustion_check::ExhaustionCheck;
use crate::base::cost::Cost;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::{
    Lookahead, Monitor, MovePruning, Pass, PassEnd, PruningState, Trace, TreeWalker,
};

/// A pass is shared among threads if the one before it expanded this many states.
const WORTH_THREADS: u64 = 2_000;

pub(crate) struct Idastar<'a, S> {
    pub monitor: &'a Monitor<'a>,
    pub start_estimate: Cost,
    pub exhaustion_check: ExhaustionCheck<'a, S>,
    /// The move pruning, with its state at the start. It also turns the lookahead on.
    pub pruning: Option<(&'a MovePruning, PruningState)>,
    pub trace: Trace<'a, S>,
}

/// Runs one pass, given the number of states that the one before it expanded.
pub(super) type RunPass<'a, S> = &'a dyn Fn(&Pass<S>, u64) -> Result<PassEnd<S>, Stop>;

impl<S: Clone + Eq + Hash> Idastar<'_, S> {
    pub fn serial(self, walker: &dyn TreeWalker<S>) -> Answer<S> {
        self.deepen(&|pass, _| pass.run(walker))
    }

    pub fn parallel(self, walker: &(dyn TreeWalker<S> + Sync)) -> Answer<S>
    where
        S: Send + Sync,
    {
        self.deepen(&|pass, work_before| run_shared(pass, walker, work_before))
    }

    fn deepen(self, run: RunPass<S>) -> Answer<S> {
        let Self { monitor, start_estimate, mut exhaustion_check, pruning, trace } = self;
        let (mut bound, mut rise, mut work) = (start_estimate, 0, 0);
        monitor.prove_at_least(bound as usize)?;
        loop {
            if let Some(answer) = monitor.end_at_infinity(bound) {
                return answer;
            }
            let (before, lookahead) =
                (monitor.expanded(), pruning.map(|_| Lookahead::new(bound, rise)));
            let pass = Pass { monitor, bound, pruning, lookahead: lookahead.as_ref(), trace };
            let next_bound = match run(&pass, work)? {
                PassEnd::Found(path) => return Ok(Some(path)),
                PassEnd::Failed { next_bound } => next_bound,
            };
            work = monitor.expanded() - before;
            monitor.finish_level(Side::Forward, bound as usize, work);
            match next_bound {
                Some(next) if !exhaustion_check.proves_unreachable()? => {
                    (rise, bound) = (next - bound, next)
                }
                _ => return Ok(None),
            }
            monitor.prove_at_least(bound as usize)?;
            if let Some(path) = lookahead.and_then(|lookahead| lookahead.path_within(bound)) {
                return Ok(Some(path));
            }
        }
    }
}

/// Runs `pass`, on all threads if the one before it expanded enough states to repay that.
pub(super) fn run_shared<S: Send + Sync>(
    pass: &Pass<S>,
    walker: &(dyn TreeWalker<S> + Sync),
    work_before: u64,
) -> Result<PassEnd<S>, Stop> {
    let may_share =
        pass.trace.is_none() && work_before >= WORTH_THREADS && rayon::current_num_threads() > 1;
    if may_share { pass.run_parallel(walker) } else { pass.run(walker) }
}
