//! NBS: near-optimal bidirectional search (Chen, Holte, Zilles and Sturtevant, 2017).
//!
//! With ε as the least cost of a move, no path through a forward state u and a backward state v costs less than
//!
//! ```text
//! lb(u, v) = max(f(u), f(v), g(u) + g(v) + ε)
//! ```
//!
//! If that is below the cheapest cost, every search of this kind must expand u or v. NBS takes a pair of the
//! lowest lb and expands both. So it makes at most twice the expansions that are necessary.
//!
//! To find that pair, each side has two lists. A state *waits*, in order of f, until the lower bound
//! reaches its f. It is then *ready*, in order of g.

use super::half_search::{HalfSearches, from_both_ends};
use crate::base::cost::Cost;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::{Age, Key, Monitor, OpenList, StateId, StateSpace};

pub(crate) fn search(monitor: &Monitor, space: &mut dyn StateSpace) -> Answer<StateId> {
    from_both_ends(monitor, space, |halves| expand_pairs(monitor, halves))
}

fn expand_pairs(monitor: &Monitor, mut halves: HalfSearches) -> Answer<StateId> {
    let mut lists = Lists {
        waiting: Side::BOTH.map(|_| OpenList::new(monitor, Age::Newest)),
        ready: Side::BOTH.map(|_| OpenList::new(monitor, Age::Newest)),
        lower_bound: 0,
        epsilon: monitor.costs.least,
    };
    for side in Side::BOTH {
        for root in halves.open_roots(side)? {
            lists.push(&halves, side, root)?;
        }
    }

    let mut neighbours = Vec::new();
    while let Some(pair) = lists.best_pair(&halves)?
        && lists.lower_bound < halves.best_cost()
    {
        halves.prove_at_least(lists.lower_bound)?;
        for (side, state) in Side::BOTH.into_iter().zip(pair) {
            // The first of the pair may have found a path that meets the bound.
            if halves.best_cost() <= lists.lower_bound {
                break;
            }
            halves.close(side, state);
            let edges = halves.expand(side, state, &mut neighbours, |halves| {
                let open = || {
                    [&lists.ready, &lists.waiting]
                        .map(|list| list[side as usize].in_order())
                        .concat()
                };
                let rank =
                    |state| Some(halves.g_and_h(side, state)).map(|(g, h)| (h, (g + h) as f64));
                halves.tree(side).trace(halves.space, state, &open, &rank);
            })?;
            for edge in halves.relax_all(side, state, edges)? {
                lists.push(&halves, side, edge.to)?;
            }
        }
    }
    halves.finish()
}

/// The lists of both sides.
struct Lists<'a> {
    waiting: [OpenList<'a>; 2],
    ready: [OpenList<'a>; 2],
    lower_bound: Cost,
    epsilon: Cost,
}

impl Lists<'_> {
    fn push(&mut self, halves: &HalfSearches, side: Side, state: StateId) -> Result<(), Stop> {
        let (g, h) = halves.g_and_h(side, state);
        self.waiting[side as usize].push(Key::new(g + h, h), state)
    }

    /// Raises the lower bound to the lowest lb of any pair, and returns such a pair.
    fn best_pair(&mut self, halves: &HalfSearches) -> Result<Option<[StateId; 2]>, Stop> {
        loop {
            for side in Side::BOTH {
                while let Some((f, _)) = self.next_waiting(halves, side)?
                    && f < self.lower_bound
                {
                    self.make_ready(halves, side)?;
                }
            }
            let [forward, backward] =
                Side::BOTH.map(|side| halves.tree(side).best_in(&mut self.ready[side as usize]));
            let pair = forward?
                .zip(backward?)
                .map(|((g_u, u), (g_v, v))| (g_u + g_v + self.epsilon, [u, v]));
            if let Some((bound, pair)) = pair
                && bound <= self.lower_bound
            {
                return Ok(Some(pair));
            }
            // States whose f equals the bound become ready one at a time, since few of them may be needed.
            let mut lowest_f = Cost::MAX;
            for side in Side::BOTH {
                let f = self.next_waiting(halves, side)?.map_or(Cost::MAX, |(f, _)| f);
                if f == self.lower_bound {
                    self.make_ready(halves, side)?;
                }
                lowest_f = lowest_f.min(f);
            }
            let next_bound = pair.map_or(lowest_f, |(bound, _)| bound.min(lowest_f));
            if next_bound == Cost::MAX
                || Side::BOTH.iter().any(|&side| halves.tree(side).open_count() == 0)
            {
                return Ok(None);
            }
            self.lower_bound = next_bound;
        }
    }

    fn next_waiting(
        &mut self,
        halves: &HalfSearches,
        side: Side,
    ) -> Result<Option<(Cost, StateId)>, Stop> {
        halves.tree(side).best_in(&mut self.waiting[side as usize])
    }

    fn make_ready(&mut self, halves: &HalfSearches, side: Side) -> Result<(), Stop> {
        let (_, state) = self.waiting[side as usize].pop()?.expect("a state is waiting");
        let (g, h) = halves.g_and_h(side, state);
        self.ready[side as usize].push(Key::new(g, h), state)
    }
}
