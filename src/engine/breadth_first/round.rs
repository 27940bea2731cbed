//! One *round* of a large breadth-first search, which expands a part of the frontier. States are divided by
//! hash into groups called *shards*, so that equal states fall in the same one. A round has two steps.
//!
//! 1. [**Scatter**](super::scatter). Each task expands some states, and sorts their neighbours by shard.
//! 2. [**Gather**](super::gather). Each task takes one shard's neighbours, and keeps those that are new.
//!
//! Within a step no two tasks write to the same place, so threads need no locks. A shard sees its
//! states in the same order however the work is divided, so threads do not change the result. What
//! several tasks read is freed by the one that finishes last.

use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::duplicate_filter::DuplicateFilter;
use super::gather::Gather;
use super::scatter::{SEGMENTS, SHARDS_PER_SEGMENT, Segment, Sorter};
use super::sharded_level::Piece;
use super::sharded_levels::ShardedLevels;
use crate::base::report::Stop;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::moves::Moves;
use crate::engine::target::Target;
use crate::platform::threads::map_on_workers;

/// The size of a run that fills a good part of the second cache, and of one that is just worth a task.
const RUN_BYTES: [usize; 2] = [512 << 10, 16 << 10];

/// What one thread reuses from task to task.
pub(super) struct Worker<'a, S> {
    sorter: Sorter<'a, S>,
    filter: DuplicateFilter<S>,
    filter_memory: Reservation<'a>,
}

impl<'a, S: Clone + Eq + Hash> Worker<'a, S> {
    pub fn new(monitor: &'a Monitor<'a>) -> Self {
        let [memory, filter_memory] = [(); 2].map(|()| Reservation::new(monitor, 0));
        Self { sorter: Sorter::new(memory), filter: DuplicateFilter::default(), filter_memory }
    }
}

pub(super) struct Round<'r, 'a, S> {
    pub levels: &'r mut ShardedLevels<'a, S>,
    /// The pieces of the frontier that are to be expanded, and how many states they have.
    pub pieces: Range<usize>,
    pub states: usize,
    /// From this piece on, the frontier is freed as it is expanded.
    pub first_freed: usize,
    /// About how many neighbours a state will be given.
    pub fan_out: f64,
    /// The new level so far, by shard.
    pub found: &'r mut Vec<Vec<Piece<S>>>,
    /// It counts the runs.
    pub memory: Reservation<'a>,
}

/// What a round did.
pub(super) struct RoundEnd<S> {
    pub neighbours: usize,
    pub new_states: usize,
    pub target: Option<S>,
}

struct ScatterTask<S> {
    /// Some pieces of the frontier, and the index of the first.
    pieces: Arc<Vec<Piece<S>>>,
    first: usize,
    /// The numbered move to make, or `None` for all the moves.
    number: Option<usize>,
}

struct Scattered<S> {
    number: Option<usize>,
    run: Vec<Segment<S>>,
    /// The pieces, if this was the last task to read them, and the index of the first.
    pieces: (usize, Vec<Piece<S>>),
}

struct GatherTask<S> {
    shard: usize,
    runs: Arc<Vec<Segment<S>>>,
    found: Vec<Piece<S>>,
}

/// A shard's pieces, how many of their states are new, and a target among those.
type Gathered<S> = (Vec<Piece<S>>, usize, Option<S>);

impl<S: Clone + Eq + Hash> Round<'_, '_, S> {
    pub fn run(
        mut self,
        worker: &mut Worker<S>,
        moves: &dyn Moves<S>,
        target: &dyn Target<S>,
    ) -> Result<RoundEnd<S>, Stop> {
        let (tasks, within_limit) = self.scatter_tasks(1);
        let runs = tasks.into_iter().map(|task| self.scatter(worker, moves, task));
        let runs = runs.collect::<Result<_, _>>()?;
        let ((tasks, neighbours), last_shard) =
            (within_limit.map(|()| self.gather_tasks(runs))?, usize::MAX.into());
        let shards = tasks.into_iter().map(|task| self.gather(worker, target, &last_shard, task));
        let shards = shards.collect::<Result<_, _>>()?;
        self.finish(shards, neighbours)
    }

    pub fn run_parallel(
        mut self,
        workers: &mut [Worker<S>],
        moves: &(dyn Moves<S> + Sync),
        target: &(dyn Target<S> + Sync),
    ) -> Result<RoundEnd<S>, Stop>
    where
        S: Send + Sync,
    {
        let (tasks, within_limit) = self.scatter_tasks(workers.len());
        let runs =
            map_on_workers(workers, tasks, |worker, task| self.scatter(worker, moves, task))?;
        let ((tasks, neighbours), last_shard) =
            (within_limit.map(|()| self.gather_tasks(runs))?, usize::MAX.into());
        let shards = map_on_workers(workers, tasks, |worker, task| {
            self.gather(worker, target, &last_shard, task)
        })?;
        self.finish(shards, neighbours)
    }

    /// Takes the pieces from the frontier, and divides them into tasks. If the round would pass the
    /// limit on expansions, it says so, and the tasks expand whole states until they reach that limit.
    fn scatter_tasks(&mut self, threads: usize) -> (Vec<ScatterTask<S>>, Result<(), Stop>) {
        let monitor = self.memory.monitor;
        let within_limit = monitor.check_expansions(self.states as u64);
        let numbers = match self.levels.inverses.len() {
            count @ 1.. if within_limit.is_ok() => Vec::from_iter((0..count).map(Some)),
            _ => vec![None],
        };
        let bytes_per_state = self.fan_out * self.levels.state_bytes as f64 / numbers.len() as f64;
        let [most, least] = RUN_BYTES.map(|bytes| (bytes as f64 / bytes_per_state) as usize);
        // Each thread gets several tasks, so that none holds up the step for long. Its buckets then
        // also stay far smaller than the round.
        let share = (self.states * numbers.len() / (8 * threads)).clamp(least, most);
        let (frontier, mut tasks) = (&mut self.levels.frontier_mut().pieces, Vec::new());
        let mut first = self.pieces.start;
        while first < self.pieces.end {
            let count = pieces_for(&frontier[first..self.pieces.end], share).0;
            let pieces =
                Arc::new(frontier[first..first + count].iter_mut().map(Piece::take).collect());
            tasks.extend(numbers.iter().map(|&number| ScatterTask {
                pieces: Arc::clone(&pieces),
                first,
                number,
            }));
            first += count;
        }
        (tasks, within_limit)
    }

    fn scatter(
        &self,
        worker: &mut Worker<S>,
        moves: &dyn Moves<S>,
        task: ScatterTask<S>,
    ) -> Result<Scattered<S>, Stop> {
        let (ScatterTask { pieces, first, number }, sorter) = (task, &mut worker.sorter);
        let states: usize = pieces.iter().map(|piece| piece.states.len()).sum();
        sorter
            .expect((states as f64 * self.fan_out) as usize / self.levels.inverses.len().max(1))?;
        match number {
            Some(number) => sorter.add_move(moves, number, &pieces)?,
            None => sorter.add_neighbours(moves, self.levels.side, &pieces)?,
        }
        let mut pieces = Arc::into_inner(pieces).unwrap_or_default();
        let mut freed = 0;
        for (piece, index) in pieces.iter_mut().zip(first..) {
            freed += piece.bytes();
            piece.used = Vec::new();
            if index >= self.first_freed {
                piece.states = Vec::new();
            }
            freed -= piece.bytes();
        }
        self.levels.memory.remove_bytes(freed);
        let run = sorter
            .take_run(&self.memory, number.map_or(0, |number| self.levels.inverses[number]))?;
        Ok(Scattered { number, run, pieces: (first, pieces) })
    }

    /// Puts back what is left of the frontier's pieces, and makes a task for each shard. It also
    /// returns the number of states in the runs.
    fn gather_tasks(&mut self, mut runs: Vec<Scattered<S>>) -> (Vec<GatherTask<S>>, usize) {
        runs.sort_by_key(|scattered| scattered.number);
        let mut segments: [_; SEGMENTS] = std::array::from_fn(|_| Vec::with_capacity(runs.len()));
        for Scattered { run, pieces: (first, pieces), .. } in runs {
            let places = &mut self.levels.frontier_mut().pieces[first..];
            places.iter_mut().zip(pieces).for_each(|(place, piece)| *place = piece);
            segments.iter_mut().zip(run).for_each(|(list, segment)| list.push(segment));
        }
        let neighbours = segments.iter().flatten().map(Segment::len).sum();
        let segments = segments.map(Arc::new);
        let task = |(shard, found)| GatherTask {
            shard,
            runs: Arc::clone(&segments[shard / SHARDS_PER_SEGMENT]),
            found,
        };
        (self.found.drain(..).enumerate().map(task).collect(), neighbours)
    }

    /// The shards after `last_shard` are skipped, since that one has a target.
    fn gather(
        &self,
        worker: &mut Worker<S>,
        target: &dyn Target<S>,
        last_shard: &AtomicUsize,
        GatherTask { shard, runs, mut found }: GatherTask<S>,
    ) -> Result<Gathered<S>, Stop> {
        let (old_pieces, mut reached) = (found.len(), None);
        if shard < last_shard.load(Relaxed) {
            let gather =
                Gather { levels: self.levels, target, shard, runs: &runs, found: &mut found };
            reached = gather.run(&mut worker.filter, &worker.filter_memory)?;
        }
        if reached.is_some() {
            last_shard.fetch_min(shard, Relaxed);
        }
        if let Some(runs) = Arc::into_inner(runs) {
            self.memory.remove_bytes(runs.iter().map(Segment::bytes).sum());
        }
        let new_states = found.get(old_pieces).map_or(0, |piece| piece.states.len());
        Ok((found, new_states, reached))
    }

    fn finish(self, shards: Vec<Gathered<S>>, neighbours: usize) -> Result<RoundEnd<S>, Stop> {
        let mut end = RoundEnd { neighbours, new_states: 0, target: None };
        for (pieces, new_states, target) in shards {
            self.found.push(pieces);
            if end.target.is_none() {
                (end.new_states, end.target) = (end.new_states + new_states, target);
            }
        }
        self.levels.memory.add_states(end.new_states as u64).map(|()| end)
    }
}

/// How many of the first `pieces` it takes to have `wanted` states, and how many states they have.
/// It is one piece at least.
pub(super) fn pieces_for<S>(pieces: &[Piece<S>], wanted: usize) -> (usize, usize) {
    let (mut count, mut states) = (0, 0);
    while count < pieces.len() && states < wanted.max(1) {
        (count, states) = (count + 1, states + pieces[count].states.len());
    }
    (count, states)
}
