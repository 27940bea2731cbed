//! The limits and counters of one search, shared by its threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError};

use crossbeam::utils::CachePadded;

use super::limits::Limits;
use crate::base::report::{Answer, Census, Level, Outcome, Progress, Report, Side, Stats, Stop};
use crate::platform::clock::Instant;

/// A quantity that rises and falls, and the most it has been.
#[derive(Default)]
pub(super) struct Gauge {
    now: AtomicU64,
    peak: AtomicU64,
}

impl Gauge {
    /// Rises by `amount`, unless that would pass `limit`.
    pub fn rise(&self, amount: u64, limit: u64) -> bool {
        let raised = |now: u64| now.checked_add(amount).filter(|&sum| sum <= limit);
        let before = self.now.fetch_update(Relaxed, Relaxed, raised);
        before.map(|before| self.peak.fetch_max(before + amount, Relaxed)).is_ok()
    }

    pub fn fall(&self, amount: u64) {
        self.now.fetch_sub(amount, Relaxed);
    }
}

/// Counts one search's work and enforces its limits.
pub(crate) struct Meter<'a> {
    limits: &'a Limits,
    started: Instant,
    expanded: CachePadded<AtomicU64>,
    generated: CachePadded<AtomicU64>,
    pub(super) states: CachePadded<Gauge>,
    pub(super) bytes: CachePadded<Gauge>,
    lower_bound: AtomicUsize,
    levels: Mutex<Vec<Level>>,
}

impl<'a> Meter<'a> {
    const UNCOUNTED_LEVELS: usize = 4096;

    pub fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            started: Instant::now(),
            expanded: CachePadded::default(),
            generated: CachePadded::default(),
            states: CachePadded::default(),
            bytes: CachePadded::default(),
            lower_bound: AtomicUsize::new(0),
            levels: Mutex::default(),
        }
    }

    /// A thread's own counter, which keeps the shared ones out of the inner loop.
    pub fn tally(&self) -> Tally<'_> {
        Tally { meter: self, expanded: 0, generated: 0 }
    }

    /// Fails once the search is cancelled or has used up its time or its expansions.
    pub fn check(&self) -> Result<(), Stop> {
        let limits = self.limits;
        if limits.is_cancelled() {
            Err(Stop::Cancelled)
        } else if limits.timeout.is_some_and(|timeout| self.started.elapsed() >= timeout) {
            Err(Stop::Timeout)
        } else if limits.max_expanded.is_some_and(|most| self.expanded() > most) {
            Err(Stop::Expansions)
        } else {
            Ok(())
        }
    }

    /// Records the proof that no solution is shorter than `moves`, and checks the limits.
    pub fn prove_at_least(&self, moves: usize) -> Result<(), Stop> {
        self.lower_bound.fetch_max(moves, Relaxed);
        if self.limits.max_depth.is_some_and(|most| moves > most) {
            return Err(Stop::Depth);
        }
        self.check()
    }

    pub fn count(&self, expanded: u64, generated: u64) {
        self.expanded.fetch_add(expanded, Relaxed);
        self.generated.fetch_add(generated, Relaxed);
    }

    /// Runs `work` under what is left of the limits, while this search holds nothing. Its cost is
    /// added here, and its levels are not.
    pub fn on_the_side<T>(&self, work: impl FnOnce(&Meter) -> T) -> T {
        let limits = self.limits.remaining(self.started, 0).unobserved();
        let side = Meter::new(&limits);
        let result = work(&side);
        self.count(side.expanded(), side.generated.load(Relaxed));
        self.states.peak.fetch_max(side.states.peak.load(Relaxed), Relaxed);
        self.bytes.peak.fetch_max(side.bytes.peak.load(Relaxed), Relaxed);
        result
    }

    pub fn expanded(&self) -> u64 {
        self.expanded.load(Relaxed)
    }

    /// Neighbours listed for each expanded state so far, rounded up.
    pub fn branching(&self) -> u64 {
        self.generated.load(Relaxed).div_ceil(self.expanded().max(1)).max(1)
    }

    pub fn max_memory(&self) -> u64 {
        self.limits.max_memory.unwrap_or(u64::MAX)
    }

    /// Fails unless `bytes` more would fit, for memory that outlives the search, such as its path.
    pub fn check_room(&self, bytes: usize) -> Result<(), Stop> {
        let needed = self.bytes.now.load(Relaxed).saturating_add(bytes as u64);
        if needed > self.max_memory() { Err(Stop::Memory) } else { Ok(()) }
    }

    pub fn finish_level(&self, side: Side, depth: usize, states: u64) {
        let level = Level { side, depth, states };
        let mut levels = self.levels.lock().unwrap_or_else(PoisonError::into_inner);
        // A thin space has millions. They cannot be refused, but the next table then is.
        if levels.len() == levels.capacity() && levels.len() >= Self::UNCOUNTED_LEVELS {
            self.bytes.rise(size_of_val(levels.as_slice()) as u64, u64::MAX);
        }
        levels.push(level);
        drop(levels);
        if let Some(observer) = &self.limits.observer {
            observer(&Progress {
                level,
                expanded: self.expanded(),
                stored: self.states.now.load(Relaxed),
                bytes: self.bytes.now.load(Relaxed),
                elapsed: self.started.elapsed(),
            });
        }
    }

    /// Runs a search for a path under `limits`.
    pub fn run<S>(limits: &Limits, search: impl FnOnce(&Meter) -> Answer<S>) -> Report<S> {
        let meter = Meter::new(limits);
        let outcome = match search(&meter) {
            Ok(Some(path)) => Outcome::Found(path),
            Ok(None) => Outcome::Unreachable,
            Err(cause) => Outcome::Stopped { cause, lower_bound: meter.lower_bound.load(Relaxed) },
        };
        Report { outcome, stats: meter.into_stats() }
    }

    /// Runs a census under `limits`. It records its levels, and returns its farthest states.
    pub fn run_census<S>(
        limits: &Limits,
        census: impl FnOnce(&Meter) -> Result<Vec<S>, Stop>,
    ) -> Census<S> {
        let meter = Meter::new(limits);
        let farthest = census(&meter);
        let stats = meter.into_stats();
        Census {
            counts: stats.levels.iter().map(|level| level.states).collect(),
            stopped: farthest.as_ref().err().copied(),
            farthest: farthest.unwrap_or_default(),
            stats,
        }
    }

    fn into_stats(self) -> Stats {
        Stats {
            expanded: self.expanded(),
            generated: self.generated.load(Relaxed),
            stored: self.states.peak.load(Relaxed),
            peak_bytes: self.bytes.peak.load(Relaxed),
            elapsed: self.started.elapsed(),
            levels: self.levels.into_inner().unwrap_or_else(PoisonError::into_inner),
        }
    }
}

/// Work not yet passed on to the meter. It is passed on in batches, and when dropped.
pub(crate) struct Tally<'a> {
    meter: &'a Meter<'a>,
    expanded: u64,
    pub generated: u64,
}

impl Tally<'_> {
    /// Often enough to stop promptly, and seldom enough that reading the clock costs nothing.
    const CHECK_EVERY: u64 = 256;

    /// Call before listing a state's neighbours.
    #[inline]
    pub fn expand(&mut self) -> Result<(), Stop> {
        if self.expanded == Self::CHECK_EVERY {
            self.flush();
            self.meter.check()?;
        }
        self.expanded += 1;
        Ok(())
    }

    pub(super) fn flush(&mut self) {
        self.meter.count(std::mem::take(&mut self.expanded), std::mem::take(&mut self.generated));
    }
}

impl Drop for Tally<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
