//! IDA* for moves with costs, with controlled re-expansion (IDA*-CR; Sarkar, Chakrabarti, Ghose and De Sarkar, 1991).
//!
//! IDA* repeats a depth-first search, or *pass*, that cuts off every path whose f = g + h exceeds a rising
//! bound. When costs are many and close, the least f that a pass cut off lets in only a node or two more, and
//! IDA* would need about as many passes as there are nodes. So the bound is raised far enough to make the
//! next pass a few times larger. It may then lie above the cheapest solution, so the pass that finds a goal
//! goes on, as branch and bound, until no cheaper one can remain.
//!
//! Small passes keep to the textbook's rule, so that a search can be followed by hand.

use std::hash::Hash;

use super::idastar::{Idastar, RunPass, run_shared};
use crate::base::cost::Cost;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::{
    BranchAndBound, CostWalker, Evaluator, Moves, Pass, PassEnd, PassFindings, Target,
    Transpositions,
};

/// A pass that expands fewer states is followed by the textbook's bound, for this many passes.
const SMALL_PASS: u64 = 64;
/// How many times as large as the last one each other pass is meant to be.
const GROWTH: f64 = 3.0;

type NewEvaluator<'a, S> = dyn Fn() -> Box<dyn Evaluator<S> + 'a> + 'a;
type NewSharedEvaluator<'a, S> = dyn Fn() -> Box<dyn Evaluator<S> + 'a> + Sync + 'a;

impl<S: Clone + Eq + Hash> Idastar<'_, S> {
    pub fn serial_with_costs<'a>(
        self,
        moves: &dyn Moves<S>,
        start: S,
        goal: &dyn Target<S>,
        new_evaluator: &NewEvaluator<'a, S>,
    ) -> Answer<S> {
        let shared = &BranchAndBound::new(Some(Transpositions::new(
            self.monitor,
            moves.heap_bytes_per_state(),
        )));
        let walker = CostWalker { moves, start, goal, new_evaluator, shared };
        self.deepen_by_cost(shared, &|pass, _| pass.run(&walker))
    }

    /// A search that `is_textbook` keeps no transposition table.
    pub fn parallel_with_costs<'a>(
        self,
        moves: &(dyn Moves<S> + Sync),
        start: S,
        goal: &(dyn Target<S> + Sync),
        new_evaluator: &NewSharedEvaluator<'a, S>,
        is_textbook: bool,
    ) -> Answer<S>
    where
        S: Send + Sync,
    {
        let shared = &BranchAndBound::new(
            (!is_textbook).then(|| Transpositions::new(self.monitor, moves.heap_bytes_per_state())),
        );
        let walker = CostWalker { moves, start, goal, new_evaluator, shared };
        self.deepen_by_cost(shared, &|pass, work_before| run_shared(pass, &walker, work_before))
    }

    fn deepen_by_cost(self, shared: &BranchAndBound<S>, run: RunPass<S>) -> Answer<S> {
        let Self { monitor, start_estimate, mut exhaustion_check, trace, .. } = self;
        let mut bound = monitor.costs.round_up(start_estimate);
        monitor.prove_cost_at_least(bound)?;
        // The size of the last pass, and how many of the nodes that it cut off are let into this one.
        let (mut work, mut admitted, mut passes) = (0, 1, 0);
        loop {
            if let Some(answer) = monitor.end_at_infinity(bound) {
                return answer;
            }
            let (before, pass) = (
                monitor.expanded(),
                Pass { monitor, bound, pruning: None, lookahead: None, trace },
            );
            if let PassEnd::Found(path) = run(&pass, work)? {
                return Ok(Some(path));
            }
            let PassFindings { best, cuts, least_too_deep } = shared.end_pass();
            if let Some((path, cost)) = best {
                monitor.raise_bound(cost.min(least_too_deep));
                return Ok(Some(path));
            }
            let work_before = std::mem::replace(&mut work, monitor.expanded() - before);
            monitor.finish_level(Side::Forward, (bound / monitor.costs.one()) as usize, work);

            let least_rise = match cuts.least() {
                None if least_too_deep != Cost::MAX => {
                    monitor.raise_bound(least_too_deep);
                    return Err(Stop::Depth);
                }
                Some(rise) if !exhaustion_check.proves_unreachable()? => rise,
                _ => return Ok(None),
            };
            monitor.prove_cost_at_least((bound + least_rise).min(least_too_deep))?;

            passes += 1;
            let work_per_node =
                (work.saturating_sub(work_before) as f64 / admitted as f64).max(1.0);
            let mut rise;
            (rise, admitted) = cuts.rise_for(((GROWTH - 1.0) * work as f64 / work_per_node) as u64);
            // An infinite estimate must not be let in together with finite ones.
            if work < SMALL_PASS && passes < SMALL_PASS || bound + rise >= monitor.costs.infinite()
            {
                (rise, admitted) = (least_rise, 1);
            }
            bound = monitor.costs.round_up(bound + rise);
        }
    }
}
