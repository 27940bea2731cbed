//! A ball: every state within some number of moves of one end of a search, level by level.
//!
//! It begins as a plain [`BfsQueue`] on one thread, which is fastest while it fits the cache, and
//! turns into [`ShardedSearch`] levels once it is wide enough to pay for batching and threads.

use super::duplicate_filter::DuplicateFilter;
use super::queue::BfsQueue;
use super::read_back;
use super::round::parallel_batches;
use super::sharded_levels::{Keep, ShardedLevels};
use super::sharded_search::ShardedSearch;
use super::target::{Nowhere, Target};
use super::visited::{SHARDS, shard_of};
use crate::base::problem::Structure;
use crate::base::report::{Side, Stop};
use crate::engine::direction::{Direction, Growth};
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::trace::Trace;

/// From this width on, sorting a level by shard is faster than probing one table, and
/// threads gain more than they cost.
pub(crate) const SHARED_FROM_WIDTH: usize = 16_384;

pub(crate) struct BfsLevels<'a, D: Direction> {
    direction: D,
    structure: Structure,
    keep: Keep,
    monitor: &'a Monitor<'a>,
    store: Store<'a, D>,
    depth: usize,
    /// Its share of the monitor's waiting states: the frontier's width.
    waiting: u64,
}

enum Store<'a, D: Direction> {
    Queue(BfsQueue<'a, D>),
    Sharded(ShardedSearch<'a, D>),
}

impl<'a, D: Direction> BfsLevels<'a, D> {
    /// The ball of radius 0 around `centres`.
    pub fn new(
        monitor: &'a Monitor<'a>,
        direction: D,
        centres: impl IntoIterator<Item = D::State>,
        keep: Keep,
    ) -> Result<Self, Stop> {
        let queue = BfsQueue::new(monitor, direction, centres)?;
        // Two centres an odd distance apart put neighbours on one level.
        let structure = match direction.structure() {
            Structure::Bipartite if queue.level(0).len() > 1 => Structure::Undirected,
            structure => structure,
        };
        let store = Store::Queue(queue);
        let mut ball = Self { direction, structure, keep, monitor, store, depth: 0, waiting: 0 };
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
            Store::Queue(queue) => queue.level(self.depth).len(),
            Store::Sharded(sharded) => sharded.levels.frontier().width(),
        }
    }

    /// The states at `depth`, if they are kept.
    pub fn level(&self, depth: usize) -> Box<dyn Iterator<Item = &D::State> + '_> {
        match &self.store {
            Store::Queue(queue) => Box::new(queue.level(depth).iter()),
            Store::Sharded(sharded) => Box::new(sharded.levels.level(depth).pieces().flatten()),
        }
    }

    /// Calls `visit` with each state in both frontiers, of balls that share no other.
    pub fn overlap(
        &self,
        other: &Self,
        mut visit: impl FnMut(&D::State) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (Store::Sharded(near), Store::Sharded(far)) = (&self.store, &other.store) else {
            let (queue, listed) =
                if let Store::Queue(_) = self.store { (self, other) } else { (other, self) };
            return listed
                .level(listed.depth)
                .filter(|state| queue.includes(state))
                .try_for_each(visit);
        };
        let (memory, mut filter) = (Reservation::new(self.monitor, 0), DuplicateFilter::new());
        for shard in 0..SHARDS {
            self.monitor.check()?;
            let [near, far] = [near, far].map(|ball| ball.levels.frontier().in_shard(shard));
            filter.reset(&memory, near.clone().map(<[_]>::len).sum())?;
            near.for_each(|piece| filter.insert_all(piece, |_, _| ()));
            let mut shared = Vec::new();
            far.for_each(|piece| filter.among(piece, |state| shared.push(state)));
            shared.into_iter().try_for_each(&mut visit)?;
        }
        Ok(())
    }

    /// Tells the monitor, and so the observer, that the frontier is a finished level.
    pub fn record_level(&self) {
        self.monitor.finish_level(self.side(), self.depth, self.width() as u64);
    }

    /// Adds the next level on this thread, stopping early at a new state of `target`.
    pub fn grow(&mut self, target: &impl Target<D::State>) -> Result<Growth<D::State>, Stop> {
        self.grow_traced(target, None)
    }

    /// Like [`grow`](Self::grow). A ball that is always traced stays one queue, however large.
    pub fn grow_traced(
        &mut self,
        target: &impl Target<D::State>,
        trace: Trace<D::State>,
    ) -> Result<Growth<D::State>, Stop> {
        if self.width() >= SHARED_FROM_WIDTH && trace.is_none() && !self.has_heavy_states() {
            self.shard()?;
        }
        let elsewhere = (self.monitor.waiting.now() - self.waiting) as usize;
        let growth = match &mut self.store {
            Store::Queue(queue) => queue.grow(target, elsewhere, trace),
            Store::Sharded(sharded) => sharded.grow(1, |round, batches| round.run(batches, target)),
        };
        self.advance(growth?)
    }

    /// Like [`grow`](Self::grow), with a wide level split over the threads of the rayon pool.
    pub fn grow_parallel(
        &mut self,
        target: &(impl Target<D::State> + Sync),
    ) -> Result<Growth<D::State>, Stop>
    where
        D: Sync,
        D::State: Send + Sync,
    {
        if self.width() < SHARED_FROM_WIDTH {
            return self.grow(target);
        }
        let growth = self
            .shard()?
            .grow(parallel_batches(), |round, batches| round.run_parallel(batches, target));
        self.advance(growth?)
    }

    /// A shortest path from a centre to `state`, which lies at `depth`.
    pub fn path_to(&self, state: D::State, depth: usize) -> Result<Vec<D::State>, Stop> {
        self.monitor.check_room(depth * size_of::<D::State>())?;
        let levels = match &self.store {
            Store::Queue(queue) => return Ok(queue.path_to(&state)),
            Store::Sharded(sharded) => &sharded.levels,
        };
        if let Some(path) = read_back::path_to(levels, state.clone(), depth)? {
            return Ok(path);
        }
        self.monitor.read_back(|monitor| {
            let mut whole =
                BfsLevels::new(monitor, self.direction, self.level(0).cloned(), Keep::EveryLevel)?;
            (1..depth).try_for_each(|_| whole.grow(&Nowhere).map(drop))?;
            whole.grow(&|new: &D::State| *new == state)?;
            whole.path_to(state, depth)
        })
    }

    /// Whether states cost so much to copy, or to list again for the path, that on one thread the
    /// queue stays the faster.
    fn has_heavy_states(&self) -> bool {
        std::mem::needs_drop::<D::State>()
            || (size_of::<D::State>() > size_of::<u128>() && !self.direction.knows_inward())
    }

    fn shard(&mut self) -> Result<&mut ShardedSearch<'a, D>, Stop> {
        let is_new = matches!(self.store, Store::Queue(_));
        if let Store::Queue(queue) = &self.store {
            let levels = (0..=self.depth).map(|depth| queue.level(depth));
            let levels = ShardedLevels::new(self.monitor, self.direction, self.structure, levels)?;
            self.store = Store::Sharded(ShardedSearch::new(levels));
        }
        let Store::Sharded(sharded) = &mut self.store else { unreachable!("it was just made so") };
        if is_new {
            sharded.levels.adopt_states()?;
        }
        Ok(sharded)
    }

    fn advance(&mut self, growth: Growth<D::State>) -> Result<Growth<D::State>, Stop> {
        if let Growth::Grew = growth {
            self.depth += 1;
            self.count_frontier();
            let may_forget = self.keep == Keep::Frontier && self.structure != Structure::Directed;
            match &mut self.store {
                Store::Queue(queue) if may_forget => queue.forget_inner_levels(),
                Store::Queue(_) => {}
                Store::Sharded(sharded) => sharded.levels.thin(self.keep),
            }
        }
        Ok(growth)
    }

    fn count_frontier(&mut self) {
        let width = self.width() as u64;
        if width != self.waiting {
            self.monitor.waiting.fall(std::mem::replace(&mut self.waiting, width));
            self.monitor.waiting.rise(width, u64::MAX);
        }
        self.monitor.see_frontier(0, self.depth);
    }
}

/// It includes every state of the frontier, and none outside the ball.
impl<D: Direction> Target<D::State> for BfsLevels<'_, D> {
    #[inline]
    fn includes(&self, state: &D::State) -> bool {
        let levels = match &self.store {
            Store::Queue(queue) => return queue.contains(state),
            Store::Sharded(sharded) => &sharded.levels,
        };
        match &levels.visited {
            Some(visited) => visited.contains(state),
            None => levels.frontier().in_shard(shard_of(state)).any(|piece| piece.contains(state)),
        }
    }

    fn listed<'s>(&'s self, shard: usize) -> Option<impl Iterator<Item = &'s [D::State]>>
    where
        D::State: 's,
    {
        let Store::Sharded(sharded) = &self.store else { return None };
        Some(sharded.levels.frontier().in_shard(shard))
    }
}

impl<D: Direction> Drop for BfsLevels<'_, D> {
    fn drop(&mut self) {
        self.monitor.waiting.fall(self.waiting);
    }
}
