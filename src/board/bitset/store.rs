//! Holds the *segments* (pieces of the bitset) of a breadth-first search with one bit for each state. Each is
//! in memory, moved out (*spilled*) to a backing store such as a disk, or absent. A spilled segment is loaded
//! again when it is needed.
//!
//! The order of work is known in advance. So when memory runs short, the store evicts the segment whose next
//! use is furthest away, as in Belady's optimal cache policy.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::pool::Pool;
use super::segment::{Segment, SegmentBuffer};
use super::shape::Shape;
use crate::base::report::Stop;
use crate::platform::threads::lock;

/// Identifies a segment by the depth of its half and its number within that half.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct SegmentId {
    pub depth: usize,
    pub segment: usize,
}

/// A moment in the search, given as the target segment that is computed at that moment. Ids sort in
/// the order of work, so an earlier moment is a smaller value.
pub(super) type UseTime = SegmentId;

/// Holds the segments that do not fit in memory. Segments that are all empty or all full take no
/// pages, and are never written to it.
pub(crate) trait BackingStore: Sync {
    /// Reserves space for a segment, so that it can be written whenever that becomes necessary.
    fn reserve(&self, id: SegmentId, bytes: usize) -> Result<(), Stop>;
    /// Writes the segment, unless it has been written already.
    fn write(&self, id: SegmentId, segment: &Segment) -> Result<(), Stop>;
    fn read<'a>(&self, id: SegmentId, buffer: SegmentBuffer<'a>) -> Result<Segment<'a>, Stop>;
    /// A hint that the segment will soon be read.
    fn prefetch(&self, id: SegmentId);
    fn discard(&self, id: SegmentId);
}

#[derive(Clone, Default)]
pub(crate) enum Location<'a> {
    /// The segment is not computed yet, has been freed, or has not yet arrived from a peer.
    #[default]
    Absent,
    Memory(Arc<Segment<'a>>),
    /// The segment is only in the backing store.
    Spilled,
}

pub(crate) struct SegmentStore<'a> {
    shape: &'a Shape,
    pool: Arc<Pool<'a>>,
    /// Indexed by depth modulo 3, and then by segment. At most three halves are held at once: the
    /// older, the current and the next.
    locations: [Vec<Mutex<Location<'a>>>; 3],
    backing: Option<&'a dyn BackingStore>,
    /// The segments that hold pages and can be evicted. It is used only with a backing store.
    resident: Mutex<EvictionOrder>,
    /// Whether more segments may still come from peers, and a signal that one has arrived.
    arrivals: (Mutex<bool>, Condvar),
}

/// Segments sorted by the time of their next use. The last is evicted first.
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

    /// Allocates the pages for one more segment, evicting other segments if necessary.
    pub fn allocate(&self) -> Result<SegmentBuffer<'a>, Stop> {
        loop {
            if let Some(buffer) = SegmentBuffer::new(&self.pool, self.shape) {
                return Ok(buffer);
            }
            let (backing, mut resident) = (self.backing.ok_or(Stop::Memory)?, lock(&self.resident));
            let Some(&(_, id)) = resident.in_order.last() else {
                // Nothing is left to evict, but another thread may have freed pages meanwhile.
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

    /// Records the location of a segment that a checkpoint lists.
    pub fn restore(&self, id: SegmentId, location: Location<'a>) {
        *lock(self.cell(id)) = location;
    }

    /// Returns a segment that is needed at time `now`, loading it if it was spilled. If a peer has
    /// yet to send the segment, this waits, and fails with [`Stop::Peer`] once no more can come.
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
        // Allocating may lock other segments' locations to evict them. Do it before locking this
        // one, to avoid a deadlock.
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

    /// Records when a segment is next needed. If `use_time` is `None`, the segment is freed.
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

    /// Wakes the threads that are waiting for a peer's segment. `Some(false)` makes them give up,
    /// `Some(true)` lets threads wait again, and `None` leaves that setting as it is.
    pub fn wake_waiters(&self, expects_more: Option<bool>) {
        let mut open = lock(&self.arrivals.0);
        *open = expects_more.unwrap_or(*open);
        self.arrivals.1.notify_all();
    }
}
