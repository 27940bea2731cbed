//! The monitor of one search, which all of its threads share. It counts the work and the memory, enforces
//! limits such as the timeout, reports progress after each level, and keeps the lower bound that has been
//! proved on the cost of a solution.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock, PoisonError};

use crossbeam::utils::CachePadded;

use super::search_limits::{Limits, Promise};
use crate::base::cost::{Cost, CostModel, MAX_COST};
use crate::base::report::{Answer, Census, Level, Progress, Side, Stats, Stop};
use crate::platform::clock::Instant;
use crate::platform::heap;
use crate::platform::threads::lock;

/// A quantity that rises and falls, and the most it has been.
#[derive(Default)]
pub(in crate::engine) struct Gauge {
    now: AtomicU64,
    peak: AtomicU64,
}

impl Gauge {
    /// Rises by `amount`, unless that would pass `limit`.
    pub fn rise(&self, amount: u64, limit: u64) -> bool {
        let raised = |now: u64| now.checked_add(amount).filter(|&sum| sum <= limit);
        let before = self.now.fetch_update(Relaxed, Relaxed, raised);
        before.map(|before| self.see(before + amount)).is_ok()
    }

    /// It reads before it writes, because a write is far slower and the peak seldom changes.
    fn see(&self, height: u64) {
        if height > self.peak.load(Relaxed) {
            self.peak.fetch_max(height, Relaxed);
        }
    }

    pub fn now(&self) -> u64 {
        self.now.load(Relaxed)
    }

    pub fn fall(&self, amount: u64) {
        self.now.fetch_sub(amount, Relaxed);
    }
}

/// Counts one search's work and enforces its limits.
pub(crate) struct Monitor<'a> {
    limits: &'a Limits,
    /// The costs that the search minimises. For one that finds the fewest moves, they are unit costs.
    pub costs: CostModel,
    started: Instant,
    expanded: CachePadded<AtomicU64>,
    generated: CachePadded<AtomicU64>,
    /// The states that are stored now.
    pub(super) states: CachePadded<Gauge>,
    pub(super) bytes: CachePadded<Gauge>,
    /// The bytes freed since the heap last gave its free pages back to the system.
    freed: AtomicU64,
    /// The states on the frontiers of both sides.
    pub(in crate::engine) frontier: Gauge,
    deepest: AtomicUsize,
    lower_bound: AtomicU64,
    meeting: OnceLock<usize>,
    was_handed_over: AtomicBool,
    levels: Mutex<Vec<Level>>,
}

impl<'a> Monitor<'a> {
    /// The list of finished levels counts against the memory limit only past this length.
    const UNCOUNTED_LEVELS: usize = 4096;

    pub fn new(limits: &'a Limits) -> Self {
        Self::with_costs(limits, CostModel::UNIT)
    }

    pub fn with_costs(limits: &'a Limits, costs: CostModel) -> Self {
        Self {
            limits,
            costs,
            started: Instant::now(),
            expanded: CachePadded::default(),
            generated: CachePadded::default(),
            states: CachePadded::default(),
            bytes: CachePadded::default(),
            freed: AtomicU64::new(0),
            frontier: Gauge::default(),
            deepest: AtomicUsize::new(0),
            lower_bound: AtomicU64::new(0),
            meeting: OnceLock::new(),
            was_handed_over: false.into(),
            levels: Mutex::default(),
        }
    }

    /// The expansions that a thread may make before it looks at the limits again.
    pub(in crate::engine) fn next_batch(&self) -> u64 {
        /// Often enough to stop promptly, and seldom enough that reading the clock costs nothing.
        const CHECK_EVERY: u64 = 256;
        let batch = if self.limits.has_slow_steps { 1 } else { CHECK_EVERY };
        self.limits
            .max_expanded
            .map_or(batch, |most| most.saturating_sub(self.expanded()).min(batch))
    }

    pub(super) fn has_expansion_limit(&self) -> bool {
        self.limits.max_expanded.is_some()
    }

    /// Fails unless `states` more may be expanded, for work that cannot stop halfway.
    pub fn check_expansions(&self, states: u64) -> Result<(), Stop> {
        match self.limits.max_expanded {
            Some(most) if self.expanded().saturating_add(states) > most => Err(Stop::Expansions),
            _ => Ok(()),
        }
    }

    /// Fails once the search is cancelled or has used up its time or its expansions.
    pub fn check(&self) -> Result<(), Stop> {
        self.check_running().and_then(|()| self.check_expansions(0))
    }

    /// Fails once the search is cancelled or has used up its time.
    pub fn check_running(&self) -> Result<(), Stop> {
        self.limits.check_running(self.started)
    }

    /// Records the proof that no solution is shorter than `moves`, and checks the limits.
    pub fn prove_at_least(&self, moves: usize) -> Result<(), Stop> {
        self.prove_cost_at_least(moves as Cost * self.costs.least)
    }

    /// Records the proof that no solution costs less than `bound`, and checks the limits.
    pub fn prove_cost_at_least(&self, bound: Cost) -> Result<(), Stop> {
        self.raise_bound(bound);
        if self.bounds_count_moves() && !self.allows_depth(bound as usize) {
            return Err(Stop::Depth);
        }
        self.check()
    }

    /// Records such a proof without checking the limits, for a search that already has its path.
    pub fn raise_bound(&self, bound: Cost) {
        self.lower_bound.fetch_max(bound, Relaxed);
    }

    /// The lower bound that has been proved on the cost.
    pub fn lower_bound(&self) -> Cost {
        self.costs.round_up(self.lower_bound.load(Relaxed).min(MAX_COST))
    }

    #[inline]
    pub fn allows_depth(&self, moves: usize) -> bool {
        self.limits.max_depth.is_none_or(|most| moves <= most)
    }

    pub fn has_depth_limit(&self) -> bool {
        self.limits.max_depth.is_some()
    }

    /// Whether g + h is a lower bound on a path's moves. If so, a search keeps to the depth limit merely
    /// by proving its bounds. If not, it must count the moves of each path itself.
    #[inline]
    pub fn bounds_count_moves(&self) -> bool {
        self.costs.is_unit && self.limits.custom_heuristic != Some(Promise::None)
    }

    /// Whether the search must count moves itself in order to keep to a depth limit.
    #[inline]
    pub fn must_count_moves(&self) -> bool {
        self.has_depth_limit() && !self.bounds_count_moves()
    }

    /// How IDA* ends if its next `bound` comes from a custom heuristic's infinite estimates, under
    /// which it would go round a cycle for ever.
    pub fn end_at_infinity<S>(&self, bound: Cost) -> Option<Answer<S>> {
        let promise = self.limits.custom_heuristic.filter(|_| bound >= self.costs.infinite())?;
        Some(if promise == Promise::Admissible { Ok(None) } else { Err(Stop::DeadEnd) })
    }

    /// Records that the two sides met at the state with this index in the path.
    pub fn see_meeting(&self, index: usize) {
        self.meeting.get_or_init(|| index);
    }

    /// Records that a parallel algorithm has handed the search over to its serial form.
    pub fn see_handover(&self) {
        self.was_handed_over.store(true, Relaxed);
    }

    /// Records that the frontier has `states`, one of which is `moves` from its end.
    pub fn see_frontier(&self, states: u64, moves: usize) {
        self.frontier.see(states);
        if moves > self.deepest.load(Relaxed) {
            self.deepest.fetch_max(moves, Relaxed);
        }
    }

    pub(super) fn add_states(&self, states: u64) {
        self.states.rise(states, u64::MAX);
    }

    /// Undoes [`add_states`](Self::add_states).
    pub(super) fn drop_states(&self, states: u64) {
        self.states.fall(states);
    }

    pub fn count(&self, expanded: u64, generated: u64) {
        self.expanded.fetch_add(expanded, Relaxed);
        self.generated.fetch_add(generated, Relaxed);
    }

    /// What is left of the limits, for a second search that runs as a part of this one.
    pub fn limits_left(&self) -> Limits {
        self.limits.remaining(self.started, self.bytes.now()).after(self.expanded())
    }

    /// Adds the counters of such a second search to this one's, but not its levels.
    pub fn absorb(&self, stats: &Stats) {
        self.count(stats.expanded, stats.generated);
        self.see_frontier(stats.peak_frontier, stats.deepest);
        self.states.see(stats.stored);
        self.bytes.see(stats.peak_bytes);
    }

    /// Runs `work`, which only recovers a path that has been found. The memory that it takes is
    /// counted, but its expansions are not.
    pub fn read_back<T>(&self, work: impl FnOnce(&Monitor) -> T) -> T {
        let limits = Limits { max_expanded: None, ..self.limits_left().unobserved() };
        let side = Monitor::new(&limits);
        let result = work(&side);
        let Stats { stored, peak_bytes, .. } = side.into_stats();
        let peak_bytes = peak_bytes + self.bytes.now();
        self.absorb(&Stats { stored, peak_bytes, ..Stats::default() });
        result
    }

    pub fn expanded(&self) -> u64 {
        self.expanded.load(Relaxed)
    }

    /// Neighbours listed for each expanded state so far, rounded up.
    pub fn branching(&self) -> u64 {
        self.generated.load(Relaxed).div_ceil(self.expanded().max(1)).max(1)
    }

    pub(in crate::engine) fn mean_branching(&self) -> f64 {
        self.generated.load(Relaxed) as f64 / self.expanded().max(1) as f64
    }

    pub fn max_memory(&self) -> u64 {
        self.limits.max_memory.unwrap_or(u64::MAX)
    }

    pub(in crate::engine) fn free(&self, bytes: u64) {
        self.bytes.fall(bytes);
        self.freed.fetch_add(bytes, Relaxed);
    }

    /// Gives freed memory back to the system, if the process could otherwise hold more than the limit.
    ///
    /// glibc keeps a heap for each thread, and what is freed in one cannot serve another.
    pub(in crate::engine) fn release_freed_memory(&self) {
        /// Less than this is not worth a walk through the heap.
        const LEAST_BYTES: u64 = 8 << 20;
        let worth_it = self.bytes_left().max(self.max_memory() / 8).max(LEAST_BYTES);
        if self.freed.load(Relaxed) > worth_it && self.freed.swap(0, Relaxed) > worth_it {
            heap::release_free_memory();
        }
    }

    pub fn bytes_held(&self) -> u64 {
        self.bytes.now()
    }

    pub fn bytes_left(&self) -> u64 {
        self.max_memory().saturating_sub(self.bytes.now())
    }

    /// Fails unless `bytes` more would fit, for memory that outlives the search, such as its path.
    pub fn check_room(&self, bytes: usize) -> Result<(), Stop> {
        let needed = self.bytes.now().saturating_add(bytes as u64);
        if needed > self.max_memory() { Err(Stop::Memory) } else { Ok(()) }
    }

    /// Records a finished level of a BFS, or a finished bound of an informed search.
    pub fn finish_level(&self, side: Side, depth: usize, states: u64) {
        let level = Level { side, depth, states };
        let mut levels = lock(&self.levels);
        // A space can have millions of narrow levels. Recording one cannot fail, so its memory is
        // added whatever the limit, and the next allocation fails instead.
        if levels.len() == levels.capacity() && levels.len() >= Self::UNCOUNTED_LEVELS {
            self.bytes.rise(size_of_val(levels.as_slice()) as u64, u64::MAX);
        }
        levels.push(level);
        drop(levels);
        self.tell_observer(level, None);
    }

    pub fn warn(&self, sentence: String) {
        if let Some(warn) = &self.limits.warn {
            warn(sentence);
        }
    }

    /// Tells the observer that a path of `length` is known.
    pub fn announce_path(&self, length: usize) {
        let level = Level { side: Side::Forward, depth: self.lower_bound() as usize, states: 0 };
        self.tell_observer(level, Some(length));
    }

    fn tell_observer(&self, level: Level, best_length: Option<usize>) {
        if let Some(observer) = &self.limits.observer {
            observer(&Progress {
                level,
                expanded: self.expanded(),
                stored: self.states.now(),
                bytes: self.bytes.now(),
                elapsed: self.started.elapsed(),
                best_length,
            });
        }
    }

    /// Runs `census` under `limits`. That must record each level, and return the farthest states.
    pub fn run_census<S>(
        limits: &Limits,
        census: impl FnOnce(&Monitor) -> Result<Vec<S>, Stop>,
    ) -> Census<S> {
        let monitor = Monitor::new(limits);
        let farthest = census(&monitor);
        let stats = monitor.into_stats();
        Census {
            counts: stats.levels.iter().map(|level| level.states).collect(),
            stopped: farthest.as_ref().err().copied(),
            farthest: farthest.unwrap_or_default(),
            stats,
            is_sparse: false,
        }
    }

    pub fn into_stats(self) -> Stats {
        Stats {
            expanded: self.expanded(),
            generated: self.generated.load(Relaxed),
            stored: self.states.peak.load(Relaxed),
            peak_bytes: self.bytes.peak.load(Relaxed),
            elapsed: self.started.elapsed(),
            peak_frontier: self.frontier.peak.load(Relaxed),
            deepest: self.deepest.load(Relaxed),
            meeting: self.meeting.get().copied(),
            was_handed_over: self.was_handed_over.into_inner(),
            levels: self.levels.into_inner().unwrap_or_else(PoisonError::into_inner),
        }
    }
}
