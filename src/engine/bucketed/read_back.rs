//! Recovers the path from the buckets of a finished search, which has no parent pointers.

use std::hash::Hash;

use super::bucket::Place;
use super::search::BucketSearch;
use crate::base::cost::Cost;
use crate::base::report::{Answer, Side, Stop};
use crate::engine::breadth_first::visited::SHARDS;

impl<S: Clone + Eq + Hash + Send + Sync, const MEMOS: usize> BucketSearch<'_, S, MEMOS> {
    /// The path through the best meeting. Call it once no better one can remain.
    pub fn path(&self) -> Answer<S> {
        let Some(([forward, backward], meeting)) = &self.best else { return Ok(None) };
        let mut path = self.way_back(Side::Forward, meeting.clone(), *forward)?;
        path.reverse();
        if self.goal.is_none() {
            self.memory.monitor.see_meeting(path.len() - 1);
        }
        path.extend(self.way_back(Side::Backward, meeting.clone(), *backward)?.into_iter().skip(1));
        Ok(Some(path))
    }

    /// The states from `state`, whose cost is `g`, to a root of `side`. There are no parent pointers, so
    /// each step looks for a neighbour in the bucket in which it would have to lie.
    fn way_back(&self, side: Side, state: S, mut g: Cost) -> Result<Vec<S>, Stop> {
        let (moves, monitor, buckets) =
            (self.rules.moves, self.memory.monitor, &self.buckets[side as usize]);
        let neighbours = |direction, state: &S| {
            let mut found = Vec::new();
            moves.neighbours_with_costs(direction, state, monitor.costs, &mut found);
            found.into_iter()
        };
        let states_at = |place: &Place| {
            buckets
                .get(place)
                .into_iter()
                .flat_map(|bucket| bucket.slices(0..SHARDS))
                .flat_map(|(nodes, _)| nodes)
                .map(|node| &node.state)
        };
        let mut path = vec![state];
        while g > 0 {
            monitor.check_running()?;
            let child = &path[path.len() - 1];
            let parent = if moves.has_predecessors() {
                let mut parents =
                    neighbours(side.opposite(), child).filter_map(|(parent, cost)| {
                        Some((parent, g.checked_sub(cost).filter(|_| cost > 0)?))
                    });
                parents.find(|(parent, g)| {
                    states_at(&self.place_of(parent, *g)).any(|state| state == parent)
                })
            } else {
                let places = buckets
                    .keys()
                    .filter(|place| (g.saturating_sub(self.dearest_move)..g).contains(&place.g));
                let mut parents =
                    places.flat_map(|place| states_at(place).map(|state| (state, place.g)));
                let is_parent = |&(state, own): &(&S, Cost)| {
                    neighbours(side, state).any(|(next, cost)| next == *child && own + cost == g)
                };
                parents.find(is_parent).map(|(state, g)| (state.clone(), g))
            };
            let (state, lower) = parent.expect("a problem must list the same moves every time");
            path.push(state);
            g = lower;
        }
        Ok(path)
    }
}
