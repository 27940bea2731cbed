//! Bottom-up and direction-optimising breadth-first search (Beamer, Asanović and Patterson, 2012).
//!
//! The usual step is *top-down*: each node of the frontier looks at all its neighbours. In a social
//! network, the middle levels hold most of the nodes, and nearly all of those neighbours have been
//! reached already. A *bottom-up* step turns this round. Each node that has not been reached looks
//! for a parent in the frontier, and stops at the first. That is quick if the frontier is large, and
//! slow if it is small. The hybrid search chooses the direction for each level.

use std::cell::RefCell;
use std::hash::Hash;

use super::{bfs, census};
use crate::base::report::{Answer, Stop};
use crate::engine::{BfsLevels, Growth, Keep, Monitor, Moves, Nowhere, Target};

/// The paper's α: go bottom-up once the frontier has more than 1/α of the arcs not yet looked at.
const ALPHA: usize = 14;

/// The paper's β: go back to top-down once the frontier has fewer than 1/β of the nodes.
const BETA: usize = 24;

/// Chooses the direction of each step.
#[derive(Default)]
pub(crate) struct StepRule {
    is_hybrid: bool,
    is_bottom_up: bool,
    arcs_seen: usize,
    last_width: usize,
}

impl StepRule {
    pub fn bottom_up() -> Self {
        Self { is_bottom_up: true, ..Self::default() }
    }

    pub fn hybrid() -> Self {
        Self { is_hybrid: true, ..Self::default() }
    }

    fn grow<S: Clone + Eq + Hash + Send + Sync>(
        &mut self,
        levels: &mut BfsLevels<S>,
        moves: &(dyn Moves<S> + Sync),
        goal: &(dyn Target<S> + Sync),
    ) -> Result<Growth<S>, Stop> {
        let ((nodes, arcs), width) = (levels.dense().graph_size(), levels.width());
        let is_growing = width > std::mem::replace(&mut self.last_width, width);
        if self.is_hybrid && self.is_bottom_up {
            self.is_bottom_up = is_growing || width >= nodes / BETA;
        } else if self.is_hybrid {
            let frontier_arcs = levels.dense().frontier_arcs();
            self.is_bottom_up = is_growing && frontier_arcs > (arcs - self.arcs_seen) / ALPHA;
            self.arcs_seen += frontier_arcs;
        }
        if self.is_bottom_up {
            levels.grow_bottom_up(goal)
        } else {
            levels.grow_parallel(moves, goal)
        }
    }

    pub fn search<S: Clone + Eq + Hash + Send + Sync>(
        self,
        monitor: &Monitor,
        moves: &(dyn Moves<S> + Sync),
        start: S,
        goal: &(dyn Target<S> + Sync),
    ) -> Answer<S> {
        let (levels, rule) =
            (BfsLevels::from_start(monitor, moves, start, Keep::Path)?, RefCell::new(self));
        bfs::search(monitor, moves, levels, goal, &|levels| {
            rule.borrow_mut().grow(levels, moves, goal)
        })
    }

    pub fn census<S: Clone + Eq + Hash + Send + Sync>(
        self,
        monitor: &Monitor,
        moves: &(dyn Moves<S> + Sync),
        start: S,
    ) -> Result<Vec<S>, Stop> {
        let rule = RefCell::new(self);
        census::count(monitor, moves, start, &|levels| {
            rule.borrow_mut().grow(levels, moves, &Nowhere)
        })
    }
}
