//! Holds the levels of a breadth-first search from the start or from the goal, where level `d` is the states
//! exactly `d` moves away. It adds one level at a time, on one thread or many, and recovers the path to a
//! state. For a search from both ends, it also finds the states where the two frontiers meet.
//!
//! The levels begin as a plain [`BfsQueue`], which is fastest while it fits the cache. Once a level is wide
//! enough to be worth expanding in groups and on threads, they are split by hash into a [`ShardedSearch`].
//! Old levels may be dropped to save memory, so recovering a path may mean searching again. The levels
//! of a graph are kept in arrays from first to last.

use std::hash::Hash;

use super::duplicate_filter::DuplicateFilter;
use super::growth::Growth;
use super::queue::BfsQueue;
use super::read_back;
use super::sharded_levels::{Keep, ShardedLevels};
use super::sharded_search::ShardedSearch;
use super::visited::{SHARDS, shard_of};
use crate::base::problem::Structure;
use crate::base::report::{Side, Stop};
use crate::engine::dense::moves::AnyDenseLevels;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::moves::Moves;
use crate::engine::target::{Nowhere, Target};
use crate::engine::trace::Trace;

/// From this width on, sorting a level by shard is faster than probing one table, and
/// threads gain more than they cost.
pub(crate) const SHARED_FROM_WIDTH: usize = 16_384;

pub(crate) struct BfsLevels<'a, S> {
    side: Side,
    structure: Structure,
    keep: Keep,
    monitor: &'a Monitor<'a>,
    store: Store<'a, S>,
    depth: usize,
    /// The width of the frontier, as the monitor last heard it.
    reported_width: u64,
}

enum Store<'a, S> {
    Queue(BfsQueue<'a, S>),
    Sharded(ShardedSearch<'a, S>),
    Dense(Box<dyn AnyDenseLevels<S> + 'a>),
}

impl<'a, S: Clone + Eq + Hash> BfsLevels<'a, S> {
    /// A search whose level 0 is `roots`. Every later call must be given the same `moves`.
    pub fn new(
        monitor: &'a Monitor<'a>,
        moves: &dyn Moves<S>,
        side: Side,
        roots: &mut dyn Iterator<Item = S>,
        keep: Keep,
    ) -> Result<Self, Stop> {
        let store = match moves.dense() {
            Some(dense) => Store::Dense(dense.levels(monitor, side, roots)?),
            None => Store::Queue(BfsQueue::new(monitor, moves, side, roots)?),
        };
        let structure = moves.structure();
        let mut levels =
            Self { side, structure, keep, monitor, store, depth: 0, reported_width: 0 };
        // Two roots that are an odd distance apart put neighbouring states on the same level.
        if structure == Structure::Bipartite && levels.width() > 1 {
            levels.structure = Structure::Undirected;
        }
        levels.report_frontier();
        Ok(levels)
    }

    /// A forward search whose level 0 is `start`.
    pub fn from_start(
        monitor: &'a Monitor<'a>,
        moves: &dyn Moves<S>,
        start: S,
        keep: Keep,
    ) -> Result<Self, Stop> {
        Self::new(monitor, moves, Side::Forward, &mut [start].into_iter(), keep)
    }

    pub fn side(&self) -> Side {
        self.side
    }

    /// The depth of the last finished level, which is the frontier.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The number of states in the frontier.
    pub fn width(&self) -> usize {
        match &self.store {
            Store::Queue(queue) => queue.level(self.depth).len(),
            Store::Dense(dense) => dense.level(self.depth).len(),
            Store::Sharded(sharded) => sharded.levels.frontier().width(),
        }
    }

    /// The states at `depth`, if that level is kept.
    pub fn level(&self, depth: usize) -> Box<dyn Iterator<Item = &S> + '_> {
        match &self.store {
            Store::Queue(queue) => Box::new(queue.level(depth).iter()),
            Store::Dense(dense) => Box::new(dense.level(depth).iter()),
            Store::Sharded(sharded) => Box::new(sharded.levels.level(depth).pieces().flatten()),
        }
    }

    /// Calls `visit` with each state that is in both frontiers. The two searches must have no other
    /// state in common.
    pub fn overlap(
        &self,
        other: &Self,
        visit: &mut dyn FnMut(&S) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (Store::Sharded(near), Store::Sharded(far)) = (&self.store, &other.store) else {
            let (indexed, listed) =
                if let Store::Sharded(_) = self.store { (other, self) } else { (self, other) };
            return listed
                .level(listed.depth)
                .filter(|state| indexed.includes(state))
                .try_for_each(visit);
        };
        let (memory, mut filter) = (Reservation::new(self.monitor, 0), DuplicateFilter::default());
        for shard in 0..SHARDS {
            self.monitor.check()?;
            let [near, far] = [near, far].map(|search| search.levels.frontier().in_shard(shard));
            let Some(any) = near.clone().flatten().next() else { continue };
            filter.reset(&memory, near.clone().map(<[_]>::len).sum(), any)?;
            filter.insert_all(near.flatten(), 0);
            let mut shared = Vec::new();
            filter.among(far.flatten(), |_, &state| shared.push(state));
            shared.into_iter().try_for_each(&mut *visit)?;
        }
        Ok(())
    }

    /// Tells the monitor, and so the observer, that the frontier is a finished level.
    pub fn record_level(&self) {
        self.monitor.finish_level(self.side, self.depth, self.width() as u64);
    }

    /// Adds the next level on this thread, and stops early at a new state of `target`. A search that
    /// is always traced stays one queue, however large it grows.
    pub fn grow(
        &mut self,
        moves: &dyn Moves<S>,
        target: &dyn Target<S>,
        trace: Trace<S>,
    ) -> Result<Growth<S>, Stop> {
        let may_shard =
            trace.is_none() && moves.dense().is_none() && !Self::has_heavy_states(moves);
        if self.width() >= SHARED_FROM_WIDTH && may_shard {
            self.shard(moves)?;
        }
        let other_frontier = self.other_frontier();
        let growth = match &mut self.store {
            Store::Queue(queue) => queue.grow(moves, target, other_frontier, trace),
            Store::Dense(dense) => dense.grow(target, other_frontier),
            Store::Sharded(sharded) => {
                sharded.grow(1, &|round, workers| round.run(&mut workers[0], moves, target))
            }
        };
        self.advance(growth?)
    }

    /// Like [`grow`](Self::grow), with a wide level split over the threads of the rayon pool.
    pub fn grow_parallel(
        &mut self,
        moves: &(dyn Moves<S> + Sync),
        target: &(dyn Target<S> + Sync),
    ) -> Result<Growth<S>, Stop>
    where
        S: Send + Sync,
    {
        let other_frontier = self.other_frontier();
        if let Store::Dense(dense) = &mut self.store {
            let growth = dense.grow_top_down(target, other_frontier);
            return self.advance(growth?);
        } else if self.width() < SHARED_FROM_WIDTH {
            return self.grow(moves, target, None);
        }
        let sharded = self.shard(moves)?;
        let growth = sharded.grow(rayon::current_num_threads(), &|round, workers| {
            round.run_parallel(workers, moves, target)
        });
        self.advance(growth?)
    }

    /// Adds the next level bottom-up, on all threads. The states must be numbered in advance.
    pub fn grow_bottom_up(&mut self, target: &(dyn Target<S> + Sync)) -> Result<Growth<S>, Stop> {
        let growth = self.dense().grow_bottom_up(target);
        self.advance(growth?)
    }

    /// The arrays of a search whose states are numbered in advance.
    pub fn dense(&mut self) -> &mut dyn AnyDenseLevels<S> {
        let Store::Dense(dense) = &mut self.store else {
            unreachable!("the plan has checked that")
        };
        &mut **dense
    }

    /// A shortest path from a root to `state`, which lies at `depth`.
    pub fn path_to(&self, moves: &dyn Moves<S>, state: S, depth: usize) -> Result<Vec<S>, Stop> {
        self.monitor.check_room(depth * size_of::<S>())?;
        let levels = match &self.store {
            Store::Queue(queue) => return Ok(queue.path_to(&state)),
            Store::Dense(dense) => return Ok(dense.path_to(&state)),
            Store::Sharded(sharded) => &sharded.levels,
        };
        if let Some(path) = read_back::path_to(levels, moves, state.clone(), depth)? {
            return Ok(path);
        }
        // The search is run again, and this time every level is kept.
        self.monitor.read_back(|monitor| {
            let roots = &mut self.level(0).cloned();
            let mut whole = BfsLevels::new(monitor, moves, self.side, roots, Keep::EveryLevel)?;
            (1..depth).try_for_each(|_| whole.grow(moves, &Nowhere, None).map(drop))?;
            whole.grow(moves, &|new: &S| *new == state, None)?;
            whole.path_to(moves, state, depth)
        })
    }

    /// Whether states cost so much to copy, or to generate again for the path, that on one thread
    /// the queue stays faster at any width.
    fn has_heavy_states(moves: &dyn Moves<S>) -> bool {
        std::mem::needs_drop::<S>()
            || (size_of::<S>() > size_of::<u128>() && !moves.has_predecessors())
    }

    /// Splits the levels by hash, unless that has been done.
    fn shard(&mut self, moves: &dyn Moves<S>) -> Result<&mut ShardedSearch<'a, S>, Stop> {
        let is_new = matches!(self.store, Store::Queue(_));
        if let Store::Queue(queue) = &self.store {
            let samples = &queue.level(self.depth)[..64];
            let mut levels = ShardedLevels::new(
                self.monitor,
                moves,
                self.side,
                self.structure,
                self.keep,
                samples,
            );
            (0..=self.depth).try_for_each(|depth| levels.copy_level(queue.level(depth)))?;
            self.store = Store::Sharded(ShardedSearch::new(levels));
        }
        let Store::Sharded(sharded) = &mut self.store else { unreachable!("it was just made so") };
        if is_new {
            sharded.levels.count_copied_states()?;
        }
        Ok(sharded)
    }

    fn advance(&mut self, growth: Growth<S>) -> Result<Growth<S>, Stop> {
        if let Growth::Grew = growth {
            self.depth += 1;
            self.report_frontier();
            let may_drop = self.keep == Keep::Frontier && self.structure != Structure::Directed;
            if let Store::Queue(queue) = &mut self.store
                && may_drop
            {
                queue.drop_old_levels();
            }
        }
        Ok(growth)
    }

    /// The width of the other side's frontier, if there is one.
    fn other_frontier(&self) -> usize {
        (self.monitor.frontier.now() - self.reported_width) as usize
    }

    fn report_frontier(&mut self) {
        let width = self.width() as u64;
        if width != self.reported_width {
            self.monitor.frontier.fall(std::mem::replace(&mut self.reported_width, width));
            self.monitor.frontier.rise(width, u64::MAX);
        }
        self.monitor.see_frontier(0, self.depth);
    }
}

/// As a target, the search includes all of its frontier, and may include its older levels too.
impl<S: Clone + Eq + Hash> Target<S> for BfsLevels<'_, S> {
    fn find(&self, states: &[S]) -> Option<usize> {
        let levels = match &self.store {
            Store::Queue(queue) => return states.iter().position(|state| queue.contains(state)),
            Store::Dense(dense) => return dense.find(states),
            Store::Sharded(sharded) => &sharded.levels,
        };
        states.iter().position(|state| match &levels.visited {
            Some(visited) => visited.contains(state),
            None => levels.frontier().in_shard(shard_of(state)).any(|piece| piece.contains(state)),
        })
    }

    fn in_shard(&self, shard: usize) -> Option<Vec<&[S]>> {
        let Store::Sharded(sharded) = &self.store else { return None };
        Some(sharded.levels.frontier().in_shard(shard).collect())
    }
}

impl<S> Drop for BfsLevels<'_, S> {
    fn drop(&mut self) {
        self.monitor.frontier.fall(self.reported_width);
    }
}
