//! The inner loop of IDA* (iterative-deepening A*): a depth-first search of one subtree, which cuts off every
//! path whose f = g + h exceeds a bound.
//!
//! The stack is explicit, so no solution is too deep. There is no visited set, since one would hide shorter
//! paths to a state. The search skips only the move straight back, or sequences of moves that are known to be
//! redundant (move pruning).

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use super::move_pruning::PruningState;
use super::pass::{Pass, PassEnd, Subtree, TreeWalker, Walk};
use super::stack::{Node, Stack};
use crate::base::cost::{Cost, CostModel};
use crate::base::problem::Problem;
use crate::base::report::Stop;
use crate::engine::estimator::Estimator;
use crate::engine::limits::counters::Counters;
use crate::engine::limits::reservation::Reservation;
use crate::engine::target::Target;
use crate::platform::threads::lock;

/// A pass with move pruning need not keep to the textbook's order. It expands this many nodes
/// together, so that their lookups in large tables overlap.
const PRUNED_BATCH: usize = 8;

pub(crate) struct Walker<'a, P: Problem, E: Estimator<P::State>, G: ?Sized> {
    problem: &'a P,
    estimator: &'a E,
    goal: &'a G,
    /// The lock lets threads share a value that is only `Send`.
    root: Mutex<Node<P::State, E::Value>>,
}

/// What one walk changes as it goes.
struct Progress<'a, S, Lookups> {
    counters: Counters<'a>,
    /// The children of the present batch, each with its pruning state and its parent's place.
    children: Vec<(S, PruningState, u32)>,
    lookups: Lookups,
    /// The least f so far that was past the bound.
    least_cut: Cost,
}

impl<'a, P: Problem, E: Estimator<P::State>, G: Target<P::State> + ?Sized> Walker<'a, P, E, G> {
    pub fn new(problem: &'a P, estimator: &'a E, goal: &'a G, start: P::State) -> Self {
        let value = estimator.evaluate(&start);
        Self { problem, estimator, goal, root: Mutex::new(Node::root(start, value)) }
    }

    /// A stack that holds the path to `subtree`, whose root is the only open node.
    fn stack_for(&self, subtree: &Subtree<P::State>) -> Stack<P::State, E::Value> {
        let mut stack = Stack::new(lock(&self.root).clone());
        for state in &subtree.path {
            let parent = stack.open.pop().unwrap_or(0);
            let Node { state: from, moves, value, .. } = &stack.nodes[parent as usize];
            let value = self.estimator.update(value, from, state);
            stack.push(Node {
                state: state.clone(),
                moves: moves + 1,
                pruning_state: 0,
                parent,
                value,
            });
        }
        stack.nodes[subtree.path.len()].pruning_state = subtree.pruning_state;
        stack
    }

    /// A heuristic that never overestimates is 0 at a goal, and that is the quicker test.
    #[inline(always)]
    fn is_goal(&self, node: &Node<P::State, E::Value>) -> bool {
        self.estimator.cost(&node.value) == 0 && self.goal.includes(&node.state)
    }

    /// Expands the nodes of `batch`, which are equally deep, and pushes their children that lie
    /// within the bound.
    #[inline(always)]
    fn expand(
        &self,
        pass: &Pass<P::State>,
        stack: &mut Stack<P::State, E::Value>,
        batch: Range<usize>,
        Progress { counters, children, lookups, least_cut }: &mut Progress<P::State, E::Lookups>,
    ) -> Result<(), Stop> {
        let moves = stack.nodes[batch.start].moves + 1;
        let limit = pass.bound + pass.lookahead.map_or(0, |lookahead| lookahead.allowance(moves));
        let most = limit.saturating_sub(moves.into());
        for place in batch {
            counters.expand()?;
            let node = &stack.nodes[place];
            let came_from = stack.nodes.get(node.parent as usize).map(|parent| &parent.state);
            let mut listed = 0;
            let least_skipped = self.estimator.successors(
                self.problem,
                (&node.state, &node.value),
                // The textbook's next bound must not count the move straight back, so none is skipped.
                if pass.pruning.is_some() { most } else { Cost::MAX },
                #[inline(always)]
                |state| {
                    listed += 1;
                    let Some(state) = state else { return };
                    let pruning_state = match pass.pruning {
                        Some((pruning, _)) => pruning.after(node.pruning_state, listed - 1),
                        None => (came_from != Some(&state)).then_some(0),
                    };
                    if let Some(pruning_state) = pruning_state {
                        self.estimator.begin(lookups, &node.value, &node.state, &state);
                        children.push((state, pruning_state, place as u32));
                    }
                },
            );
            *least_cut = least_skipped.saturating_add(moves.into()).min(*least_cut);
            counters.generated += listed as u64;
        }
        for (state, pruning_state, parent) in children.drain(..) {
            let node = &stack.nodes[parent as usize];
            let value = self.estimator.finish(lookups, &node.value, (&node.state, &state), most);
            let f = Cost::from(moves)
                + value.as_ref().map_or_else(|&h| h, |value| self.estimator.cost(value));
            *least_cut = if f > pass.bound { f.min(*least_cut) } else { *least_cut };
            if let Ok(value) = value
                && f <= limit
            {
                stack.push(Node { state, moves, pruning_state, parent, value });
            }
        }
        Ok(())
    }
}

impl<P: Problem, E: Estimator<P::State>, G: Target<P::State> + ?Sized> TreeWalker<P::State>
    for Walker<'_, P, E, G>
{
    fn heap_bytes_per_state(&self) -> usize {
        self.problem.heap_bytes_per_state()
    }

    fn walk(&self, pass: &Pass<P::State>, walk: Walk<P::State>) -> Result<PassEnd<P::State>, Stop> {
        let Walk { subtree, mut sharing, is_abandoned, on_goal } = walk;
        let (mut stack, mut most_held) = (self.stack_for(subtree), 0);
        let memory = Reservation::new(pass.monitor, self.heap_bytes_per_state());
        let mut progress = Progress {
            counters: pass.monitor.counters(),
            children: Vec::new(),
            lookups: E::Lookups::default(),
            least_cut: Cost::MAX,
        };
        let batch_size = if pass.pruning.is_some() { PRUNED_BATCH } else { 1 };
        progress.counters.see_frontier(1, subtree.path.len());
        while let Some(batch) = stack.pop(batch_size)
            && !is_abandoned.load(Relaxed)
        {
            if let Some(goal) = batch.clone().rfind(|&place| self.is_goal(&stack.nodes[place])) {
                let path = stack.path_to(goal);
                if let Some(lookahead) =
                    pass.lookahead.filter(|_| path.len() as Cost > pass.bound + 1)
                {
                    lookahead.keep(path);
                } else if on_goal(&path)?.is_break() {
                    memory.raise_states_to(path.len() as u64)?;
                    return Ok(PassEnd::Found(path));
                }
                continue;
            }
            let open_before = stack.open.len();
            if let Some(watcher) = pass.trace {
                // The limits are checked first, so that a step that is never taken is not reported.
                progress.counters.check()?;
                stack.tell(watcher, batch.start, CostModel::UNIT, |node| {
                    (node.moves.into(), self.estimator.cost(&node.value))
                });
            }
            let g = stack.nodes[batch.start].moves as usize;
            self.expand(pass, &mut stack, batch, &mut progress)?;
            let open = stack.open.len();
            progress.counters.see_frontier(open, g + usize::from(open > open_before));
            if let Some(sharing) = &mut sharing {
                sharing.step(|| stack.split_off());
            }
            if let Some(more @ 1..) = stack.nodes.len().checked_sub(most_held) {
                memory.add_bytes(more * size_of::<Node<P::State, E::Value>>())?;
                memory.add_states(more as u64)?;
                most_held += more;
            }
        }
        Ok(PassEnd::failed(progress.least_cut))
    }
}
