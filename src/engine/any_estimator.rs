//! Wraps any heuristic (an [`Estimator`]) as a trait object, so that one can be chosen while the program
//! runs. The wrapper builds the inner loops of A* and IDA* for its heuristic, so that the heuristic is still
//! inlined in them.

use super::best_first::evaluator::{Evaluator, evaluator};
use super::depth_first::pass::TreeWalker;
use super::depth_first::walker::Walker;
use super::estimator::{Estimates, Estimator};
use super::target::Target;
use crate::base::problem::Problem;

/// Each method makes the inner loop of one family of searches, with the heuristic inlined in it.
pub(crate) trait AnyEstimator<P: Problem>: Estimates<P::State> + Send + Sync {
    /// The heuristic for a best-first search.
    fn evaluator(&self) -> Box<dyn Evaluator<P::State> + '_>;

    /// The depth-first walk of IDA* under this heuristic.
    fn walker<'a>(
        &'a self,
        problem: &'a P,
        goal: &'a (dyn Target<P::State> + Sync),
        start: P::State,
    ) -> Box<dyn TreeWalker<P::State> + Sync + 'a>;
}

impl<P, E> AnyEstimator<P> for E
where
    P: Problem<State: Send> + Sync,
    E: Estimator<P::State, Value: Send + 'static> + Send + Sync,
{
    fn evaluator(&self) -> Box<dyn Evaluator<P::State> + '_> {
        evaluator(self)
    }

    fn walker<'a>(
        &'a self,
        problem: &'a P,
        goal: &'a (dyn Target<P::State> + Sync),
        start: P::State,
    ) -> Box<dyn TreeWalker<P::State> + Sync + 'a> {
        if const { E::NEEDS_COSTS } {
            unreachable!("a problem with costs has a walker of its own")
        } else {
            Box::new(Walker::new(problem, self, goal, start))
        }
    }
}
