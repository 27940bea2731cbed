//! The inner loop of IDA* for moves with costs: depth-first branch and bound. IDA* repeats a depth-first
//! search, or *pass*, that cuts off every path whose f = g + h exceeds a rising bound.
//!
//! The bound of a pass may lie above the cheapest solution, so the first goal that it finds may not be the
//! best. The search keeps that path, and goes on to look only for cheaper ones.

use std::hash::Hash;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::cut_histogram::CutHistogram;
use super::pass::{Pass, PassEnd, Subtree, TreeWalker, Walk};
use super::stack::{Node, Stack};
use super::transpositions::Transpositions;
use crate::base::cost::{Cost, INVALID_COST, MAX_COST, plus};
use crate::base::report::{Side, Stop};
use crate::engine::best_first::evaluator::Evaluator;
use crate::engine::best_first::state_id::StateId;
use crate::engine::limits::reservation::Reservation;
use crate::engine::moves::Moves;
use crate::engine::target::Target;
use crate::platform::threads::lock;

/// What the walks of one search share.
pub(crate) struct BranchAndBound<'a, S> {
    /// The cheapest solution so far. The lock is taken only when a better one is found.
    best: Mutex<Option<Vec<S>>>,
    best_cost: AtomicU64,
    cuts: Mutex<CutHistogram>,
    /// The least f of the nodes that the depth limit kept from being expanded.
    least_too_deep: AtomicU64,
    /// The number of the present pass.
    pass: AtomicU32,
    transpositions: Option<Transpositions<'a, S>>,
}

/// What one pass found.
pub(crate) struct PassFindings<S> {
    /// The cheapest solution within the bound, with its cost.
    pub best: Option<(Vec<S>, Cost)>,
    pub cuts: CutHistogram,
    pub least_too_deep: Cost,
}

impl<'a, S> BranchAndBound<'a, S> {
    pub fn new(transpositions: Option<Transpositions<'a, S>>) -> Self {
        Self {
            best: Mutex::new(None),
            best_cost: Cost::MAX.into(),
            cuts: Mutex::default(),
            least_too_deep: Cost::MAX.into(),
            pass: 0.into(),
            transpositions,
        }
    }

    pub fn end_pass(&self) -> PassFindings<S> {
        self.pass.fetch_add(1, Relaxed);
        PassFindings {
            best: lock(&self.best).take().map(|path| (path, self.best_cost.load(Relaxed))),
            cuts: std::mem::take(&mut lock(&self.cuts)),
            least_too_deep: self.least_too_deep.load(Relaxed),
        }
    }

    fn offer(&self, path: Vec<S>, cost: Cost) {
        let mut best = lock(&self.best);
        if cost < self.best_cost.fetch_min(cost, Relaxed) {
            *best = Some(path);
        }
    }
}

/// It is generic only so that it is `Sync` whenever its parts are. They are always trait objects.
pub(crate) struct CostWalker<'a, S, M: ?Sized, G: ?Sized, E: ?Sized> {
    pub moves: &'a M,
    pub start: S,
    pub goal: &'a G,
    /// Makes a list of the heuristic's values, for the nodes of one walk's stack.
    pub new_evaluator: &'a E,
    pub shared: &'a BranchAndBound<'a, S>,
}

/// A node's g and h.
type Costs = (Cost, Cost);

impl<'e, S, M, G, E> CostWalker<'_, S, M, G, E>
where
    S: Clone + Eq + Hash,
    M: Moves<S> + ?Sized,
    E: Fn() -> Box<dyn Evaluator<S> + 'e> + ?Sized,
    G: ?Sized,
{
    /// A stack that holds the path to `subtree`, whose root is the only open node.
    fn stack_for(
        &self,
        subtree: &Subtree<S>,
        memory: &Reservation,
        values: &mut dyn Evaluator<S>,
    ) -> Result<Stack<S, Costs>, Stop> {
        values.add(memory, &self.start, None)?;
        let (mut stack, mut found) = (
            Stack::new(Node::root(self.start.clone(), (0, values.estimate(StateId(0))))),
            Vec::new(),
        );
        for (state, parent) in subtree.path.iter().zip(0..) {
            let Node { state: from, value: (g, _), .. } = &stack.nodes[parent as usize];
            self.moves.neighbours_with_costs(Side::Forward, from, memory.monitor.costs, &mut found);
            let cost = found
                .drain(..)
                .filter(|(next, _)| next == state)
                .map(|(_, cost)| cost)
                .fold(MAX_COST, Cost::min);
            values.add(memory, state, Some((StateId(parent), from)))?;
            let value = (plus(*g, cost), values.estimate(StateId(parent + 1)));
            stack.open.clear();
            stack.push(Node {
                state: state.clone(),
                moves: parent + 1,
                pruning_state: 0,
                parent,
                value,
            });
        }
        Ok(stack)
    }
}

/// Whether `state` is the parent of the node at `place` or, for a free move, any node of its path with
/// the same g. Without the second test, moves of cost 0 could go round in a circle for ever.
fn goes_back<S: Eq>(stack: &Stack<S, Costs>, place: usize, state: &S, cost: Cost) -> bool {
    let node = &stack.nodes[place];
    let mut path = std::iter::successors(Some(node), |node| stack.nodes.get(node.parent as usize));
    let is_parent =
        stack.nodes.get(node.parent as usize).is_some_and(|parent| parent.state == *state);
    is_parent
        || cost == 0
            && path
                .by_ref()
                .take_while(|before| before.value.0 == node.value.0)
                .any(|before| before.state == *state)
}

impl<'e, S, M, G, E> TreeWalker<S> for CostWalker<'_, S, M, G, E>
where
    S: Clone + Eq + Hash,
    M: Moves<S> + ?Sized,
    G: Target<S> + ?Sized,
    E: Fn() -> Box<dyn Evaluator<S> + 'e> + ?Sized,
{
    fn heap_bytes_per_state(&self) -> usize {
        self.moves.heap_bytes_per_state()
    }

    /// It ends with a path only if that meets the proved lower bound. All else goes to the shared record.
    fn walk(
        &self,
        pass: &Pass<S>,
        Walk { subtree, mut sharing, is_abandoned, .. }: Walk<S>,
    ) -> Result<PassEnd<S>, Stop> {
        let (monitor, shared, costs) = (pass.monitor, self.shared, pass.monitor.costs);
        let (memory, mut values) =
            (Reservation::new(monitor, self.heap_bytes_per_state()), (self.new_evaluator)());
        let (mut stack, mut most_held) = (self.stack_for(subtree, &memory, &mut *values)?, 0);
        let (mut counters, mut cuts, mut neighbours) =
            (monitor.counters(), CutHistogram::default(), Vec::new());
        let pass_number = shared.pass.load(Relaxed);
        counters.see_frontier(1, subtree.path.len());

        while let Some(Range { start: place, .. }) = stack.pop(1)
            && !is_abandoned.load(Relaxed)
        {
            let Node { moves, value: (g, h), .. } = stack.nodes[place];
            if g + h + costs.step > shared.best_cost.load(Relaxed) {
                continue;
            } else if h == 0 && self.goal.includes(&stack.nodes[place].state) {
                if g <= monitor.lower_bound() {
                    return Ok(PassEnd::Found(stack.path_to(place)));
                }
                shared.offer(stack.path_to(place), g);
                continue;
            } else if !monitor.allows_depth(moves as usize + 1) {
                shared.least_too_deep.fetch_min(g + h.max(costs.least), Relaxed);
                continue;
            }

            counters.expand()?;
            pass.trace.inspect(|watcher| stack.tell(watcher, place, costs, |node| node.value));
            self.moves.neighbours_with_costs(
                Side::Forward,
                &stack.nodes[place].state,
                costs,
                &mut neighbours,
            );
            counters.generated += neighbours.len() as u64;
            for (state, cost) in neighbours.drain(..) {
                if cost == INVALID_COST {
                    return Err(Stop::InvalidCost);
                } else if goes_back(&stack, place, &state, cost) {
                    continue;
                }
                values.truncate(stack.nodes.len());
                values.add(
                    &memory,
                    &state,
                    Some((StateId(place as u32), &stack.nodes[place].state)),
                )?;
                let (g, h) = (plus(g, cost), values.estimate(StateId(stack.nodes.len() as u32)));
                if g + h > pass.bound {
                    cuts.add(g + h - pass.bound);
                } else if shared
                    .transpositions
                    .as_ref()
                    .map_or(Ok(true), |table| table.admits(&state, g, moves + 1, pass_number))?
                {
                    stack.push(Node {
                        state,
                        moves: moves + 1,
                        pruning_state: 0,
                        parent: place as u32,
                        value: (g, h),
                    });
                    counters.see_frontier(stack.open.len(), moves as usize + 1);
                }
            }

            if let Some(sharing) = &mut sharing {
                sharing.step(|| stack.split_off());
            }
            if let Some(more @ 1..) = stack.nodes.len().checked_sub(most_held) {
                memory.add_bytes(more * size_of::<Node<S, Costs>>())?;
                memory.add_states(more as u64)?;
                most_held += more;
            }
        }
        lock(&shared.cuts).merge(&cuts);
        Ok(PassEnd::Failed { next_bound: None })
    }
}
