//! IDA*: iterative-deepening A* (Korf, 1985).
//!
//! Search depth first, cutting off every path whose f = g + h passes a bound. If that finds no
//! goal, raise the bound to the least f that was cut off, and begin again. Every shorter solution
//! would have been found under an earlier bound, so the first one is shortest. Only the present
//! path is stored; the price is that states are expanded again and again.
//!
//! With no record of where it has been, IDA* would circle for ever around a goal it cannot reach.
//! So where that is possible, a small breadth-first [`ExhaustionCheck`] runs beside it.
//!
//! Where speed counts for more than the textbook's figures, a [`MovePruning`] leaves out paths that only
//! repeat others, and a [`Lookahead`] often spares the last pass.

use super::exhaustion_check::ExhaustionCheck;
use crate::base::problem::Problem;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::{
    BatchHeuristic, DepthFirst, Lookahead, Monitor, MovePruning, Node, Pass, PruningState, Trace,
};

/// A pass is shared among threads once the one before it expanded this many states.
const WORTH_THREADS: u64 = 2_000;

/// What IDA* searches, and how many states its scout may visit: none if a path is known to exist.
pub(crate) struct Idastar<'a, P: Problem, H, G> {
    pub problem: &'a P,
    pub heuristic: &'a H,
    pub is_goal: G,
    pub exhaustion_check_states: u64,
    /// With the start's site.
    pub pruning: Option<(&'a MovePruning, PruningState)>,
    pub trace: Trace<'a, P::State>,
}

impl<'a, P: Problem, H: BatchHeuristic<P::State>, G: Fn(&P::State) -> bool> Idastar<'a, P, H, G> {
    pub fn textbook(
        problem: &'a P,
        heuristic: &'a H,
        is_goal: G,
        exhaustion_check_states: u64,
    ) -> Self {
        Self { problem, heuristic, is_goal, exhaustion_check_states, pruning: None, trace: None }
    }

    pub fn serial(&self, monitor: &Monitor, start: P::State) -> Answer<P::State> {
        self.deepen(monitor, start, |pass, root, _| pass.run(root))
    }

    pub fn parallel(&self, monitor: &Monitor, start: P::State) -> Answer<P::State>
    where
        P: Problem<State: Send + Sync> + Sync,
        H: BatchHeuristic<P::State, Memo: Send> + Sync,
        G: Sync,
    {
        self.deepen(monitor, start, |pass, root, work_before| {
            if work_before >= WORTH_THREADS
                && self.trace.is_none()
                && rayon::current_num_threads() > 1
            {
                pass.run_parallel(root)
            } else {
                pass.run(root)
            }
        })
    }

    fn deepen(
        &self,
        monitor: &Monitor,
        start: P::State,
        run: impl Fn(&DepthFirst<P, H, G>, Node<P::State, H::Memo>, u64) -> Result<Pass<P::State>, Stop>,
    ) -> Answer<P::State> {
        let Self { problem, heuristic, ref is_goal, exhaustion_check_states, pruning, trace } =
            *self;
        let (pruning, site) = pruning.unzip();
        let estimate = heuristic.estimate(&start);
        let mut bound = u64::from(estimate.moves);
        let mut scout = ExhaustionCheck::new(exhaustion_check_states);
        let (mut work, mut rise) = (0, 0);
        monitor.prove_at_least(bound as usize)?;
        loop {
            let (before, lookahead) =
                (monitor.expanded(), pruning.map(|_| Lookahead::new(bound, rise)));
            let pass = DepthFirst {
                monitor,
                problem,
                heuristic,
                is_goal,
                bound,
                pruning,
                lookahead: lookahead.as_ref(),
                trace,
            };
            let root = Node::root(start.clone(), estimate.clone()).at_site(site.unwrap_or(0));
            let next_bound = match run(&pass, root, work)? {
                Pass::Found(path) => return Ok(Some(path)),
                Pass::Failed { next_bound } => next_bound,
            };
            work = monitor.expanded() - before;
            monitor.finish_level(Side::Forward, bound as usize, work);
            match next_bound {
                Some(next) if !scout.proves_unreachable(monitor, problem, &start, is_goal)? => {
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
