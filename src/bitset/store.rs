//! Where a ball's segments live: in memory, in its overflow if it has one, or not yet anywhere.
//!
//! The order of work is known, so when pages run short it gives up the segment that is due last.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::pool::Pool;
use super::segment::{Segment, SegmentBuffer};
use super::shape::Shape;
use crate::base::report::Stop;
use crate::platform::threads::lock;

/// A segment of the ball of some radius.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct SegmentId {
    pub depth: usize,
    pub segment: usize,
}

/// A moment in the order of work is the target that is then worked out.
pub(super) type UseTime = SegmentId;

/// Keeps what memory cannot. It hears only of segments that are neither empty nor full.
pub(crate) trait BackingStore: Sync {
    /// Sets room aside, so that a segment can be written whenever that is wanted.
    fn reserve(&self, id: SegmentId, bytes: usize) -> Result<(), Stop>;
    /// Does nothing if it is written already.
    fn write(&self, id: SegmentId, segment: &Segment) -> Result<(), Stop>;
    fn read<'a>(&self, id: SegmentId, buffer: SegmentBuffer<'a>) -> Result<Segment<'a>, Stop>;
    /// A hint that it will soon be read.
    fn prefetch(&self, id: SegmentId);
    fn discard(&self, id: SegmentId);
}

#[derive(Clone, Default)]
pub(crate) enum Location<'a> {
    #[default]
    Absent,
    Memory(Arc<Segment<'a>>),
    Spilled,
}

pub(crate) struct SegmentStore<'a> {
    shape: &'a Shape,
    pool: Arc<Pool<'a>>,
    /// By depth, of which three at most are held, then by segment.
    locations: [Vec<Mutex<Location<'a>>>; 3],
    backing: Option<&'a dyn BackingStore>,
    /// With an overflow: the segments that hold pages.
    resident: Mutex<EvictionOrder>,
    /// Whether anything more will come from a peer, and the news that something has.
    arrivals: (Mutex<bool>, Condvar),
}

#[derive(Default)]
struct EvictionOrder {
    in_order: BTreeSet<(UseTime, SegmentId)>,
    use_time: HashMap<SegmentId, UseTime>,
}

impl EvictionOrder {
    fn remove(&mut self, id: SegmentId) -> bool {
        self.use_time.remove(&id).is_some_and(|use_time| self.in_order.remove(&(use_time, id)))
    }

    fn insert(&mut self, id: SegmentId, use_time: UseTime) {
        self.remove(id);
        self.use_time.insert(id, use_time);
        self.in_order.insert((use_time, id));
    }
}

impl<'a> SegmentStore<'a> {
    pub(super) fn new(
        shape: &'a Shape,
        pool: Pool<'a>,
        backing: Option<&'a dyn BackingStore>,
    ) -> Self {
        let segments = shape.segments(0).max(shape.segments(1));
        let locations = [(); 3].map(|()| (0..segments).map(|_| Mutex::default()).collect());
        Self {
            shape,
            pool: Arc::new(pool),
            locations,
            backing,
            resident: Mutex::default(),
            arrivals: Default::default(),
        }
    }

    fn cell(&self, id: SegmentId) -> &Mutex<Location<'a>> {
        &self.locations[id.depth % 3][id.segment]
    }

    pub fn location(&self, id: SegmentId) -> Location<'a> {
        lock(self.cell(id)).clone()
    }

    pub(super) fn may_spill(&self) -> bool {
        self.backing.is_some()
    }

    /// Pages for one more segment.
    pub fn allocate(&self) -> Result<SegmentBuffer<'a>, Stop> {
        loop {
            if let Some(buffer) = SegmentBuffer::new(&self.pool, self.shape) {
                return Ok(buffer);
            }
            let (backing, mut resident) = (self.backing.ok_or(Stop::Memory)?, lock(&self.resident));
            let Some(&(_, id)) = resident.in_order.last() else {
                // Another thread may have freed some since.
                return SegmentBuffer::new(&self.pool, self.shape).ok_or(Stop::Memory);
            };
            resident.remove(id);
            drop(resident);
            let mut location = lock(self.cell(id));
            if let Location::Memory(segment) = &*location {
                backing.write(id, segment)?;
                *location = Location::Spilled;
            }
        }
    }

    pub(super) fn put(
        &self,
        id: SegmentId,
        segment: Arc<Segment<'a>>,
        use_time: UseTime,
    ) -> Result<(), Stop> {
        let mut location = lock(self.cell(id));
        if let (Some(backing), Segment::Mixed(_)) = (self.backing, &*segment) {
            backing.reserve(id, segment.written_bytes())?;
            lock(&self.resident).insert(id, use_time);
        }
        *location = Location::Memory(segment);
        Ok(())
    }

    /// Takes up a segment from a checkpoint.
    pub fn restore(&self, id: SegmentId, location: Location<'a>) {
        *lock(self.cell(id)) = location;
    }

    /// The segment, which is wanted at `now`. It waits for one that a peer has yet to send.
    pub fn get(&self, id: SegmentId, now: UseTime) -> Result<Arc<Segment<'a>>, Stop> {
        match self.location(id) {
            Location::Memory(segment) => Ok(segment),
            Location::Spilled => self.load(id, now),
            Location::Absent => {
                let (expects_more, arrived) = &self.arrivals;
                let is_missing = || matches!(self.location(id), Location::Absent);
                let waited = arrived
                    .wait_while(lock(expects_more), |expects_more| *expects_more && is_missing());
                drop(waited.unwrap_or_else(PoisonError::into_inner));
                if is_missing() { Err(Stop::Peer) } else { self.get(id, now) }
            }
        }
    }

    fn load(&self, id: SegmentId, now: UseTime) -> Result<Arc<Segment<'a>>, Stop> {
        // Finding pages locks other places, so it comes first.
        let (buffer, backing) = (self.allocate()?, self.backing.ok_or(Stop::Disk)?);
        let mut location = lock(self.cell(id));
        if let Location::Memory(segment) = &*location {
            return Ok(Arc::clone(segment));
        }
        let segment = Arc::new(backing.read(id, buffer)?);
        *location = Location::Memory(Arc::clone(&segment));
        lock(&self.resident).insert(id, now);
        Ok(segment)
    }

    pub(super) fn prefetch(&self, id: SegmentId) {
        if let Some(backing) = self.backing
            && self.cell(id).try_lock().is_ok_and(|location| matches!(*location, Location::Spilled))
        {
            backing.prefetch(id);
        }
    }

    /// Notes when a segment is next wanted, or lets it go if it never is.
    pub(super) fn reschedule(&self, id: SegmentId, use_time: Option<UseTime>) {
        if let Some(use_time) = use_time {
            if self.may_spill() {
                let mut resident = lock(&self.resident);
                if resident.remove(id) {
                    resident.insert(id, use_time);
                }
            }
        } else if !matches!(std::mem::take(&mut *lock(self.cell(id))), Location::Absent)
            && let Some(backing) = self.backing
        {
            lock(&self.resident).remove(id);
            backing.discard(id);
        }
    }

    /// Wakes those who wait for a peer's segment. Unless it `is_open`, they give up.
    pub fn wake_waiters(&self, expects_more: Option<bool>) {
        let mut open = lock(&self.arrivals.0);
        *open = expects_more.unwrap_or(*open);
        self.arrivals.1.notify_all();
    }
}
