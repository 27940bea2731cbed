//! A ball: every state within some number of moves of one end of a search, level by level.
//!
//! It begins as a plain [`Tree`] on one thread, which is fastest while it fits the cache, and
//! turns into [`Sharded`] levels once it is large enough to pay for batching and threads.

use super::direction::{Direction, Growth};
use super::levels::Levels;
use super::meter::Meter;
use super::round::parallel_batches;
use super::sharded::Sharded;
use super::trace::Trace;
use super::tree::{SHARED_FROM_WIDTH, Tree};
use crate::base::problem::Structure;
use crate::base::report::{Side, Stop};

pub(crate) struct Ball<'a, D: Direction> {
    direction: D,
    meter: &'a Meter<'a>,
    store: Store<'a, D>,
    depth: usize,
    /// Its share of the meter's waiting states: the frontier's width.
    waiting: u64,
}

enum Store<'a, D: Direction> {
    Tree(Tree<'a, D>),
    Sharded(Sharded<'a, D>),
}

impl<'a, D: Direction> Ball<'a, D> {
    /// The ball of radius 0 around `centres`.
    pub fn new(
        meter: &'a Meter<'a>,
        direction: D,
        centres: impl IntoIterator<Item = D::State>,
    ) -> Result<Self, Stop> {
        let store = Store::Tree(Tree::new(meter, direction, centres)?);
        let mut ball = Self { direction, meter, store, depth: 0, waiting: 0 };
        ball.count_frontier();
        Ok(ball)
    }

    pub fn side(&self) -> Side {
        self.direction.side()
    }

    /// The depth of the last finished level, the frontier.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// States in the frontier.
    pub fn width(&self) -> usize {
        match &self.store {
            Store::Tree(tree) => tree.level(self.depth).len(),
            Store::Sharded(sharded) => sharded.levels.level(self.depth).map(<[_]>::len).sum(),
        }
    }

    /// The states at `depth`, unless they were forgotten.
    pub fn level(&self, depth: usize) -> Box<dyn Iterator<Item = &D::State> + '_> {
        match &self.store {
            Store::Tree(tree) => Box::new(tree.level(depth).iter()),
            Store::Sharded(sharded) => Box::new(sharded.levels.level(depth).flatten()),
        }
    }

    /// True for every state of the frontier, and for no state outside the ball.
    #[inline]
    pub fn touches(&self, state: &D::State) -> bool {
        match &self.store {
            Store::Tree(tree) => tree.contains(state),
            Store::Sharded(sharded) => sharded.levels.visited.contains(state),
        }
    }

    /// Tells the meter, and so the observer, that the frontier is a finished level.
    pub fn record_level(&self) {
        self.meter.finish_level(self.side(), self.depth, self.width() as u64);
    }

    /// Adds the next level on this thread, stopping early at a new state that `is_target`.
    pub fn grow(
        &mut self,
        is_target: impl Fn(&D::State) -> bool,
    ) -> Result<Growth<D::State>, Stop> {
        self.grow_traced(is_target, None)
    }

    /// Like [`grow`](Self::grow). A ball that is always traced stays one queue, however large.
    pub fn grow_traced(
        &mut self,
        is_target: impl Fn(&D::State) -> bool,
        trace: Trace<D::State>,
    ) -> Result<Growth<D::State>, Stop> {
        let elsewhere = self.waiting_elsewhere();
        let store = if trace.is_some() { &mut self.store } else { self.store_for_next_level()? };
        let growth = match store {
            Store::Tree(tree) => tree.grow(is_target, elsewhere, trace),
            Store::Sharded(sharded) => {
                sharded.grow(1, |round, batches| round.run(batches, &is_target))
            }
        };
        self.advance(growth)
    }

    /// Like [`grow`](Self::grow), with a wide level split over the threads of the rayon pool.
    pub fn grow_parallel(
        &mut self,
        is_target: impl Fn(&D::State) -> bool + Sync,
    ) -> Result<Growth<D::State>, Stop>
    where
        D: Sync,
        D::State: Send + Sync,
    {
        if self.width() < SHARED_FROM_WIDTH {
            return self.grow(is_target);
        }
        let elsewhere = self.waiting_elsewhere();
        let growth = match self.store_for_next_level()? {
            Store::Tree(tree) => tree.grow(is_target, elsewhere, None),
            Store::Sharded(sharded) => sharded
                .grow(parallel_batches(), |round, batches| round.run_parallel(batches, &is_target)),
        };
        self.advance(growth)
    }

    /// A shortest path from a centre to `state`, which lies at `depth`.
    pub fn path_to(&self, state: D::State, depth: usize) -> Result<Vec<D::State>, Stop> {
        self.meter.check_room(depth * size_of::<D::State>())?;
        match &self.store {
            Store::Tree(tree) => Ok(tree.path_to(&state)),
            Store::Sharded(sharded) => sharded.levels.path_to(state, depth),
        }
    }

    /// Frees the levels that growing no longer needs. No path can be traced afterward.
    pub fn forget_inner_levels(&mut self) {
        if let Store::Sharded(sharded) = &mut self.store {
            sharded.levels.forget_inner_levels();
        }
    }

    fn store_for_next_level(&mut self) -> Result<&mut Store<'a, D>, Stop> {
        if let Store::Tree(tree) = &self.store
            && tree.is_outgrown()
        {
            // Two centres an odd distance apart put neighbours on one level.
            let structure = match self.direction.structure() {
                Structure::Bipartite if tree.level(0).len() > 1 => Structure::Undirected,
                structure => structure,
            };
            let levels = (0..=self.depth).map(|depth| tree.level(depth));
            let levels = Levels::new(self.meter, self.direction, structure, levels)?;
            self.store = Store::Sharded(Sharded::new(levels));
            if let Store::Sharded(sharded) = &self.store {
                sharded.levels.adopt_states()?;
            }
        }
        Ok(&mut self.store)
    }

    fn advance(
        &mut self,
        growth: Result<Growth<D::State>, Stop>,
    ) -> Result<Growth<D::State>, Stop> {
        if let Ok(Growth::Grew) = growth {
            self.depth += 1;
            self.count_frontier();
        }
        growth
    }

    fn count_frontier(&mut self) {
        self.meter.waiting.fall(self.waiting);
        self.waiting = self.width() as u64;
        self.meter.waiting.rise(self.waiting, u64::MAX);
        self.meter.see_frontier(0, self.depth);
    }

    fn waiting_elsewhere(&self) -> usize {
        (self.meter.waiting.now() - self.waiting) as usize
    }
}

impl<D: Direction> Drop for Ball<'_, D> {
    fn drop(&mut self) {
        self.meter.waiting.fall(self.waiting);
    }
}
