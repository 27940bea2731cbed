//! The main loop of the bitset BFS, a breadth-first search with one bit for each state. It adds one *level*,
//! the states at one depth, at a time. It can pause within a level, and share the work with other processes.
//!
//! At depth `d` the search holds one bitset, the *current half*. It contains the states at depths `d`,
//! `d - 2`, `d - 4` and so on. Their neighbours are exactly the states at depths `d + 1`, `d - 1` and so on,
//! which form the *next half*. So the next half is computed from the current one alone, one *segment* (a
//! piece of the bitset) at a time, and each current segment is freed as soon as nothing more needs it.
//!
//! The size of level `d` is the size of the half at depth `d` minus its size at depth `d - 2`. If the states
//! cannot be divided into even and odd depths, the halves are *cumulative*: a half contains every depth up to
//! `d`, and the size at `d - 1` is subtracted instead.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};

use super::blocks::{BitAddress, Blocks};
use super::fill::{SetSize, SourceSegments, TargetSegment};
use super::memory_plan::MemoryPlan;
use super::pool::Pool;
use super::schedule::Schedule;
use super::segment::Segment;
use super::shape::Shape;
use super::store::{BackingStore, SegmentId, SegmentStore, UseTime};
use super::task_queue::{self, Parallelism};
use crate::base::report::Stop;
use crate::engine::{Monitor, Reservation};
use crate::platform::threads::lock;

/// The state of one bitset BFS over the space `L`.
pub(crate) struct BitsetLevels<'a, L> {
    space: &'a L,
    pub schedule: &'a Schedule<'a>,
    pub store: SegmentStore<'a>,
    memory: Reservation<'a>,
    /// Whether vector instructions may be used.
    simd: bool,
    parallelism: Parallelism,
    /// The half, 0 or 1, that holds the roots.
    first_half: usize,
    /// The size of the half at each depth so far.
    sizes: Vec<SetSize>,
    /// For each process, its first target in the next half that is not known to be done.
    done: Vec<AtomicUsize>,
    /// The total size of the targets that this process has done in the next half.
    found: Mutex<SetSize>,
}

/// A segment of the next half that has just been computed.
pub(crate) struct NewSegment<'s, 'pages> {
    pub number: usize,
    segment: &'s Segment<'pages>,
    /// The same segment in the older half, or an empty segment if that is not kept.
    older: &'s Segment<'pages>,
    blocks: (&'s Shape, Range<usize>),
}

/// The methods that list states call `visit` once for each chunk that may contain some. Its
/// arguments are the index of the chunk's first bit, and rows in which the listed states are set.
impl NewSegment<'_, '_> {
    pub fn first_bit(&self) -> u64 {
        self.blocks.0.first_bit(self.blocks.1.start, 0)
    }

    /// Lists the states that were first reached at this level. The older half must be kept.
    pub fn new_states(&self, visit: impl FnMut(u64, &[u64])) {
        self.segment.filter_by(self.older, false, self.blocks.clone(), visit);
    }

    /// Lists the states that have a bit in this segment but are not set.
    pub fn missing_states(&self, visit: impl FnMut(u64, &[u64])) {
        Segment::Full.filter_by(self.segment, false, self.blocks.clone(), visit);
    }

    /// Lists the states that are set both in this segment and in `other`.
    pub fn states_in(&self, other: &Segment, visit: impl FnMut(u64, &[u64])) {
        self.segment.filter_by(other, true, self.blocks.clone(), visit);
    }
}

/// A callback that is given each new segment, from any thread and in any order.
pub(crate) type OnSegment<'a> = &'a (dyn Fn(&NewSegment) -> Result<(), Stop> + Sync);

impl<'a, L: Blocks> BitsetLevels<'a, L> {
    /// Creates a search with no levels. Call [`with_roots`](Self::with_roots) or
    /// [`resume`](Self::resume) next.
    pub fn new(
        monitor: &'a Monitor<'a>,
        (space, schedule): (&'a L, &'a Schedule<'a>),
        memory_plan: &'a mut MemoryPlan,
        backing: Option<&'a dyn BackingStore>,
        simd: bool,
    ) -> Self {
        let pool = Pool::new(
            monitor,
            &mut memory_plan.words,
            schedule.shape.page_words(),
            memory_plan.max_segments,
            memory_plan.parallelism.threads,
        );
        Self {
            space,
            schedule,
            store: SegmentStore::new(&schedule.shape, pool, backing),
            memory: Reservation::new(monitor, 0),
            simd,
            parallelism: memory_plan.parallelism,
            first_half: 0,
            sizes: Vec::new(),
            done: Vec::new(),
            found: Mutex::default(),
        }
    }

    /// Makes `roots` the level at depth 0. They must be distinct, and all in the same half.
    pub fn with_roots(mut self, roots: impl IntoIterator<Item = BitAddress>) -> Result<Self, Stop> {
        let (shape, scratch) = (&self.schedule.shape, Reservation::new(self.memory.monitor, 0));
        let (mut bits, mut size) = (Vec::new(), SetSize::default());
        for BitAddress { half, bit } in roots {
            scratch.push(&mut bits, bit)?;
            let moves = self.space.moves(half, (bit / 64) as usize / shape.geometry.rows) as u64;
            (self.first_half, size) = (half, size + SetSize { states: 1, moves });
        }
        bits.sort_unstable();
        self.begin_level(size)?;
        for number in self.schedule.own_segments(self.first_half) {
            let segment =
                Segment::of_bits(shape, shape.blocks_of(self.first_half, number), &bits, || {
                    self.store.allocate()
                })?;
            self.put(SegmentId { depth: 0, segment: number }, segment)?;
        }
        Ok(self)
    }

    /// Continues from a checkpoint whose segments are already in the store. The roots of that
    /// search must have been in half 0.
    pub fn resume(
        &mut self,
        sizes: &[SetSize],
        done: &[usize],
        found: SetSize,
    ) -> Result<(), Stop> {
        sizes.iter().try_for_each(|&size| self.begin_level(size))?;
        (self.done, self.found) =
            (done.iter().copied().map(AtomicUsize::new).collect(), Mutex::new(found));
        Ok(())
    }

    pub fn depth(&self) -> usize {
        self.sizes.len() - 1
    }

    /// The size of the half at each depth so far.
    pub fn sizes(&self) -> &[SetSize] {
        &self.sizes
    }

    /// The size of the set of states at exactly `depth`.
    pub fn level(&self, depth: usize) -> SetSize {
        let before =
            depth.checked_sub(if self.schedule.shape.geometry.is_cumulative { 1 } else { 2 });
        self.sizes[depth] - before.map_or(SetSize::default(), |before| self.sizes[before])
    }

    /// The number of states in the frontier, which is the deepest level.
    pub fn width(&self) -> u64 {
        self.level(self.depth()).states
    }

    pub fn half_at(&self, depth: usize) -> usize {
        (self.first_half + depth) % 2
    }

    /// The half, 0 or 1, that the next level is written to.
    pub fn next_half(&self) -> usize {
        self.half_at(self.sizes.len())
    }

    /// The targets of `process` that it is not known to have done.
    pub fn pending(&self, process: usize) -> Range<usize> {
        self.done[process].load(SeqCst)..self.schedule.segments_of(self.next_half(), process).end
    }

    pub fn found(&self) -> SetSize {
        *lock(&self.found)
    }

    /// Returns a segment of the current half, reading it from the backing store if necessary.
    pub fn segment(&self, segment: usize) -> Result<Arc<Segment<'a>>, Stop> {
        let now = UseTime {
            depth: self.sizes.len(),
            segment: self.pending(self.schedule.share.process).start,
        };
        self.store.get(SegmentId { depth: self.depth(), segment }, now)
    }

    /// Adds the next level, which is empty if every reachable state has been found.
    pub fn grow(&mut self, on_segment: OnSegment) -> Result<(), Stop> {
        self.advance(on_segment, &|| false, &|_| ())?;
        self.finish_level(self.found())
    }

    /// Computes this process's targets until all are done or `should_pause` returns true. As they
    /// finish, `on_progress` is given a number below which all of them are done. After a pause or a
    /// failure, another call continues from the first unfinished target.
    pub fn advance(
        &self,
        on_segment: OnSegment,
        should_pause: &(dyn Fn() -> bool + Sync),
        on_progress: &(dyn Fn(usize) + Sync),
    ) -> Result<(), Stop> {
        let process = self.schedule.share.process;
        let worker = || {
            let mut source_index = vec![0; self.schedule.shape.segments(1 - self.next_half())];
            move |targets| self.compute_batch(targets, &mut source_index, on_segment)
        };
        let on_done = |targets: Range<usize>, sizes: Vec<SetSize>| {
            let mut found = lock(&self.found);
            *found = sizes.into_iter().fold(*found, |sum, size| sum + size);
            drop(found);
            self.note_done(process, targets.clone());
            on_progress(targets.end);
        };
        let result = task_queue::run(
            self.pending(process),
            (self.parallelism, self.schedule.shape.batch_segments(self.next_half())),
            worker,
            should_pause,
            on_done,
        );
        // Discard the targets that finished ahead of an unfinished one. They will be computed
        // again.
        for segment in self.pending(process).take(self.parallelism.window()) {
            self.store.reschedule(SegmentId { depth: self.sizes.len(), segment }, None);
        }
        result
    }

    /// Computes and stores the target segments `numbers`, and returns their sizes. `source_index`
    /// is scratch space, with an entry for each segment of the current half.
    fn compute_batch(
        &self,
        numbers: Range<usize>,
        source_index: &mut [u32],
        on_segment: OnSegment,
    ) -> Result<Vec<SetSize>, Stop> {
        self.memory.monitor.check()?;
        let (Self { schedule, store, .. }, half, depth) = (self, self.next_half(), self.depth());
        let (shape, id) = (&schedule.shape, |segment| SegmentId { depth: depth + 1, segment });
        let (mut held, mut older_segments) =
            (Vec::<(usize, Arc<Segment>)>::with_capacity(4 * numbers.len()), Vec::new());
        for number in numbers.clone() {
            self.read_ahead(number + 2 * self.parallelism.window());
            for segment in schedule.sources(half, number) {
                if held.get(source_index[segment] as usize).is_none_or(|held| held.0 != segment) {
                    source_index[segment] = held.len() as u32;
                    held.push((segment, store.get(SegmentId { depth, segment }, id(number))?));
                }
            }
            if shape.geometry.is_cumulative {
                older_segments.push(Arc::clone(&held[source_index[number] as usize].1));
            } else if schedule.keeps_older && depth > 0 {
                older_segments
                    .push(store.get(SegmentId { depth: depth - 1, segment: number }, id(number))?);
            }
        }
        let held: Vec<&Segment> = held.iter().map(|held| &*held.1).collect();
        let nothing = Segment::Empty;
        let older = |number: usize| {
            older_segments.get(number - numbers.start).map_or(&nothing, |older| older)
        };
        let finish = |number, segment: Segment<'a>, size| {
            let blocks = (shape, shape.blocks_of(half, number));
            on_segment(&NewSegment { number, segment: &segment, older: older(number), blocks })?;
            self.put(id(number), segment).map(|()| size)
        };
        if held.iter().all(|segment| matches!(segment, Segment::Empty)) {
            return numbers
                .clone()
                .map(|number| finish(number, Segment::Empty, SetSize::default()))
                .collect();
        }
        let target = |number| {
            let blocks = shape.blocks_of(half, number);
            Ok(TargetSegment {
                blocks,
                older: older(number),
                buffer: store.allocate()?,
                size: SetSize::default(),
            })
        };
        let mut targets = numbers.clone().map(target).collect::<Result<Vec<_>, Stop>>()?;
        SourceSegments { space: self.space, shape, half, held: &held, source_index }
            .fill(&mut targets, self.simd);
        numbers
            .clone()
            .zip(targets)
            .map(|(number, target)| finish(number, target.buffer.finish(), target.size))
            .collect()
    }

    /// Asks the backing store to prefetch the sources of `target`.
    fn read_ahead(&self, target: usize) {
        if self.store.may_spill() && self.schedule.own_segments(self.next_half()).contains(&target)
        {
            for segment in self.schedule.sources(self.next_half(), target) {
                self.store.prefetch(SegmentId { depth: self.depth(), segment });
            }
        }
    }

    /// Stores one of this process's segments, or a copy of a peer's segment of the current half.
    pub fn put(&self, id: SegmentId, segment: Segment<'a>) -> Result<(), Stop> {
        let use_time = if self.store.may_spill() { self.next_use(id) } else { None };
        self.store.put(
            id,
            Arc::new(segment),
            use_time.unwrap_or(UseTime { depth: id.depth + 2, ..id }),
        )
    }

    /// Records that `process` has done `targets`, and frees the segments that are no longer needed.
    pub fn note_done(&self, process: usize, targets: Range<usize>) {
        self.done[process].fetch_max(targets.end, SeqCst);
        let (schedule, depth, half) = (self.schedule, self.depth(), self.next_half());
        let (is_own, owned) =
            (process == schedule.share.process, schedule.segments_of(half, process));
        let own_sources = schedule.own_segments(1 - half);
        for target in targets {
            if schedule.keeps_older && depth > 0 && is_own {
                self.store.reschedule(SegmentId { depth: depth - 1, segment: target }, None);
            }
            for segment in schedule
                .sources(half, target)
                .filter(|source| is_own || own_sources.contains(source))
            {
                // Eviction needs every segment's next use to be up to date. If nothing can be
                // evicted, only a process's last use of a segment matters.
                if self.store.may_spill()
                    || schedule.is_last_use(1 - half, segment, target..owned.end)
                {
                    self.store.reschedule(
                        SegmentId { depth, segment },
                        self.next_use(SegmentId { depth, segment }),
                    );
                }
            }
        }
    }

    /// When a segment of the current or the next half will next be needed, or `None` if never.
    fn next_use(&self, SegmentId { depth, segment }: SegmentId) -> Option<UseTime> {
        let (schedule, half) = (self.schedule, self.half_at(depth));
        let (me, is_own) = (schedule.share.process, schedule.own_segments(half).contains(&segment));
        // Processes work at about the same speed. So a peer is expected to reach its nth target
        // when this process reaches its own nth target.
        let use_by = |process| {
            let owned = schedule.segments_of(1 - half, process);
            let targets = if depth == self.depth() { self.pending(process) } else { owned.clone() };
            let first = *schedule.users(half, segment, targets).first()? as usize;
            Some(UseTime {
                depth: depth + 1,
                segment: first - owned.start + schedule.own_segments(1 - half).start,
            })
        };
        let processes = if is_own { 0..schedule.share.processes } else { me..me + 1 };
        let as_older =
            (is_own && schedule.keeps_older).then_some(UseTime { depth: depth + 2, segment });
        processes.filter_map(use_by).min().or(as_older)
    }

    /// Frees the copies of peers' segments. The peers send them again when work continues.
    pub fn drop_copies(&self) {
        let (depth, own) = (self.depth(), self.schedule.own_segments(1 - self.next_half()));
        for segment in
            (0..own.start).chain(own.end..self.schedule.shape.segments(1 - self.next_half()))
        {
            self.store.reschedule(SegmentId { depth, segment }, None);
        }
    }

    /// Makes the next half the current one. Every process must have done its targets, and `size` is
    /// their total over all processes.
    pub fn finish_level(&mut self, size: SetSize) -> Result<(), Stop> {
        // Free what is left of the current half. If a segment's boards have no moves, no target
        // pulls from it, so `note_done` has not freed it.
        for segment in
            self.schedule.own_segments(1 - self.next_half()).filter(|_| !self.schedule.keeps_older)
        {
            self.store.reschedule(SegmentId { depth: self.depth(), segment }, None);
        }
        let frontier = self.level(self.depth());
        self.memory.monitor.count(frontier.states, frontier.moves);
        self.begin_level(size)
    }

    fn begin_level(&mut self, size: SetSize) -> Result<(), Stop> {
        self.sizes.push(size);
        let first =
            |process| AtomicUsize::new(self.schedule.segments_of(self.next_half(), process).start);
        self.done = (0..self.schedule.share.processes).map(first).collect();
        self.found = Mutex::default();
        self.memory.add_states(self.width())
    }
}
