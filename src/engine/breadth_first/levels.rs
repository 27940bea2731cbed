//! A ball: every state within some number of moves of one end of a search, level by level.
//!
//! It begins as a plain [`Tree`] on one thread, which is fastest while it fits the cache, and
//! turns into [`Sharded`] levels once it is wide enough to pay for batching and threads.

use super::duplicate_filter::Sieve;
use super::queue::Tree;
use super::read_back;
use super::round::parallel_batches;
use super::sharded_levels::{Keep, Levels};
use super::sharded_search::Sharded;
use super::target::{Nowhere, Target};
use super::visited::{SHARDS, shard_of};
use crate::base::problem::Structure;
use crate::base::report::{Side, Stop};
use crate::engine::direction::{Direction, Growth};
use crate::engine::limits::monitor::Meter;
use crate::engine::limits::reservation::Account;
use crate::engine::trace::Trace;

/// From this width on, sorting a level by shard is faster than probing one table, and
/// threads gain more than they cost.
pub(crate) const SHARED_FROM_WIDTH: usize = 16_384;

pub(crate) struct Ball<'a, D: Direction> {
    direction: D,
    structure: Structure,
    keep: Keep,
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
        keep: Keep,
    ) -> Result<Self, Stop> {
        let tree = Tree::new(meter, direction, centres)?;
        // Two centres an odd distance apart put neighbours on one level.
        let structure = match direction.structure() {
            Structure::Bipartite if tree.level(0).len() > 1 => Structure::Undirected,
            structure => structure,
        };
        let store = Store::Tree(tree);
        let mut ball = Self { direction, structure, keep, meter, store, depth: 0, waiting: 0 };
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
            Store::Sharded(sharded) => sharded.levels.frontier().width(),
        }
    }

    /// The states at `depth`, if they are kept.
    pub fn level(&self, depth: usize) -> Box<dyn Iterator<Item = &D::State> + '_> {
        match &self.store {
            Store::Tree(tree) => Box::new(tree.level(depth).iter()),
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
            let (tree, listed) =
                if let Store::Tree(_) = self.store { (self, other) } else { (other, self) };
            return listed
                .level(listed.depth)
                .filter(|state| tree.includes(state))
                .try_for_each(visit);
        };
        let (account, mut sieve) = (Account::new(self.meter, 0), Sieve::new());
        for shard in 0..SHARDS {
            self.meter.check()?;
            let [near, far] = [near, far].map(|ball| ball.levels.frontier().in_shard(shard));
            sieve.reset(&account, near.clone().map(<[_]>::len).sum())?;
            near.for_each(|piece| sieve.insert_all(piece, |_, _| ()));
            let mut shared = Vec::new();
            far.for_each(|piece| sieve.among(piece, |state| shared.push(state)));
            shared.into_iter().try_for_each(&mut visit)?;
        }
        Ok(())
    }

    /// Tells the meter, and so the observer, that the frontier is a finished level.
    pub fn record_level(&self) {
        self.meter.finish_level(self.side(), self.depth, self.width() as u64);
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
        let elsewhere = (self.meter.waiting.now() - self.waiting) as usize;
        let growth = match &mut self.store {
            Store::Tree(tree) => tree.grow(target, elsewhere, trace),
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
        self.meter.check_room(depth * size_of::<D::State>())?;
        let levels = match &self.store {
            Store::Tree(tree) => return Ok(tree.path_to(&state)),
            Store::Sharded(sharded) => &sharded.levels,
        };
        if let Some(path) = read_back::path_to(levels, state.clone(), depth)? {
            return Ok(path);
        }
        self.meter.read_back(|meter| {
            let mut whole =
                Ball::new(meter, self.direction, self.level(0).cloned(), Keep::EveryLevel)?;
            (1..depth).try_for_each(|_| whole.grow(&Nowhere).map(drop))?;
            whole.grow(&|new: &D::State| *new == state)?;
            whole.path_to(state, depth)
        })
    }

    /// Whether states cost so much to copy, or to list again for the path, that on one thread the
    /// tree stays the faster.
    fn has_heavy_states(&self) -> bool {
        std::mem::needs_drop::<D::State>()
            || (size_of::<D::State>() > size_of::<u128>() && !self.direction.knows_inward())
    }

    fn shard(&mut self) -> Result<&mut Sharded<'a, D>, Stop> {
        let is_new = matches!(self.store, Store::Tree(_));
        if let Store::Tree(tree) = &self.store {
            let levels = (0..=self.depth).map(|depth| tree.level(depth));
            let levels = Levels::new(self.meter, self.direction, self.structure, levels)?;
            self.store = Store::Sharded(Sharded::new(levels));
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
                Store::Tree(tree) if may_forget => tree.forget_inner_levels(),
                Store::Tree(_) => {}
                Store::Sharded(sharded) => sharded.levels.thin(self.keep),
            }
        }
        Ok(growth)
    }

    fn count_frontier(&mut self) {
        let width = self.width() as u64;
        if width != self.waiting {
            self.meter.waiting.fall(std::mem::replace(&mut self.waiting, width));
            self.meter.waiting.rise(width, u64::MAX);
        }
        self.meter.see_frontier(0, self.depth);
    }
}

/// It includes every state of the frontier, and none outside the ball.
impl<D: Direction> Target<D::State> for Ball<'_, D> {
    #[inline]
    fn includes(&self, state: &D::State) -> bool {
        let levels = match &self.store {
            Store::Tree(tree) => return tree.contains(state),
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

impl<D: Direction> Drop for Ball<'_, D> {
    fn drop(&mut self) {
        self.meter.waiting.fall(self.waiting);
    }
}
