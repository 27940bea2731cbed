//! Where a ball's segments live: in memory, in its overflow if it has one, or not yet anywhere.
//!
//! The order of work is known, so when pages run short it gives up the segment that is due last.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::pool::Pool;
use super::segment::{Draft, Segment};
use super::shape::Shape;
use crate::base::report::Stop;
use crate::platform::threads::lock;

/// A segment of the ball of some radius.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Key {
    pub depth: usize,
    pub segment: usize,
}

/// A moment in the order of work is the target that is then worked out.
pub(super) type Due = Key;

/// Keeps what memory cannot. It hears only of segments that are neither empty nor full.
pub(crate) trait Overflow: Sync {
    /// Sets room aside, so that a segment can be written whenever that is wanted.
    fn reserve(&self, key: Key, bytes: usize) -> Result<(), Stop>;
    /// Does nothing if it is written already.
    fn write(&self, key: Key, segment: &Segment) -> Result<(), Stop>;
    fn read<'a>(&self, key: Key, draft: Draft<'a>) -> Result<Segment<'a>, Stop>;
    /// A hint that it will soon be read.
    fn expect(&self, key: Key);
    fn discard(&self, key: Key);
}

#[derive(Clone, Default)]
pub(crate) enum Place<'a> {
    #[default]
    Nowhere,
    Memory(Arc<Segment<'a>>),
    Overflow,
}

pub(crate) struct Store<'a> {
    shape: &'a Shape,
    pool: Arc<Pool<'a>>,
    /// By depth, of which three at most are held, then by segment.
    places: [Vec<Mutex<Place<'a>>>; 3],
    overflow: Option<&'a dyn Overflow>,
    /// With an overflow: the segments that hold pages.
    resident: Mutex<Agenda>,
    /// Whether anything more will come from a peer, and the news that something has.
    arrivals: (Mutex<bool>, Condvar),
}

#[derive(Default)]
struct Agenda {
    in_order: BTreeSet<(Due, Key)>,
    due: HashMap<Key, Due>,
}

impl Agenda {
    fn remove(&mut self, key: Key) -> bool {
        self.due.remove(&key).is_some_and(|due| self.in_order.remove(&(due, key)))
    }

    fn insert(&mut self, key: Key, due: Due) {
        self.remove(key);
        self.due.insert(key, due);
        self.in_order.insert((due, key));
    }
}

impl<'a> Store<'a> {
    pub(super) fn new(
        shape: &'a Shape,
        pool: Pool<'a>,
        overflow: Option<&'a dyn Overflow>,
    ) -> Self {
        let segments = shape.segments(0).max(shape.segments(1));
        let places = [(); 3].map(|()| (0..segments).map(|_| Mutex::default()).collect());
        Self {
            shape,
            pool: Arc::new(pool),
            places,
            overflow,
            resident: Mutex::default(),
            arrivals: Default::default(),
        }
    }

    fn cell(&self, key: Key) -> &Mutex<Place<'a>> {
        &self.places[key.depth % 3][key.segment]
    }

    pub fn place(&self, key: Key) -> Place<'a> {
        lock(self.cell(key)).clone()
    }

    pub(super) fn may_overflow(&self) -> bool {
        self.overflow.is_some()
    }

    /// Pages for one more segment.
    pub fn draft(&self) -> Result<Draft<'a>, Stop> {
        loop {
            if let Some(draft) = Draft::new(&self.pool, self.shape) {
                return Ok(draft);
            }
            let (overflow, mut resident) =
                (self.overflow.ok_or(Stop::Memory)?, lock(&self.resident));
            let Some(&(_, key)) = resident.in_order.last() else {
                // Another thread may have freed some since.
                return Draft::new(&self.pool, self.shape).ok_or(Stop::Memory);
            };
            resident.remove(key);
            drop(resident);
            let mut place = lock(self.cell(key));
            if let Place::Memory(segment) = &*place {
                overflow.write(key, segment)?;
                *place = Place::Overflow;
            }
        }
    }

    pub(super) fn put(&self, key: Key, segment: Arc<Segment<'a>>, due: Due) -> Result<(), Stop> {
        let mut place = lock(self.cell(key));
        if let (Some(overflow), Segment::Mixed(_)) = (self.overflow, &*segment) {
            overflow.reserve(key, segment.written_bytes())?;
            lock(&self.resident).insert(key, due);
        }
        *place = Place::Memory(segment);
        Ok(())
    }

    /// Takes up a segment from a checkpoint.
    pub fn restore(&self, key: Key, place: Place<'a>) {
        *lock(self.cell(key)) = place;
    }

    /// The segment, which is wanted at `now`. It waits for one that a peer has yet to send.
    pub fn get(&self, key: Key, now: Due) -> Result<Arc<Segment<'a>>, Stop> {
        match self.place(key) {
            Place::Memory(segment) => Ok(segment),
            Place::Overflow => self.load(key, now),
            Place::Nowhere => {
                let (is_open, news) = &self.arrivals;
                let is_missing = || matches!(self.place(key), Place::Nowhere);
                let waited = news.wait_while(lock(is_open), |is_open| *is_open && is_missing());
                drop(waited.unwrap_or_else(PoisonError::into_inner));
                if is_missing() { Err(Stop::Peer) } else { self.get(key, now) }
            }
        }
    }

    fn load(&self, key: Key, now: Due) -> Result<Arc<Segment<'a>>, Stop> {
        // Finding pages locks other places, so it comes first.
        let (draft, overflow) = (self.draft()?, self.overflow.ok_or(Stop::Disk)?);
        let mut place = lock(self.cell(key));
        if let Place::Memory(segment) = &*place {
            return Ok(Arc::clone(segment));
        }
        let segment = Arc::new(overflow.read(key, draft)?);
        *place = Place::Memory(Arc::clone(&segment));
        lock(&self.resident).insert(key, now);
        Ok(segment)
    }

    pub(super) fn expect(&self, key: Key) {
        if let Some(overflow) = self.overflow
            && self.cell(key).try_lock().is_ok_and(|place| matches!(*place, Place::Overflow))
        {
            overflow.expect(key);
        }
    }

    /// Notes when a segment is next wanted, or lets it go if it never is.
    pub(super) fn reschedule(&self, key: Key, due: Option<Due>) {
        if let Some(due) = due {
            if self.may_overflow() {
                let mut resident = lock(&self.resident);
                if resident.remove(key) {
                    resident.insert(key, due);
                }
            }
        } else if !matches!(std::mem::take(&mut *lock(self.cell(key))), Place::Nowhere)
            && let Some(overflow) = self.overflow
        {
            lock(&self.resident).remove(key);
            overflow.discard(key);
        }
    }

    /// Wakes those who wait for a peer's segment. Unless it `is_open`, they give up.
    pub fn announce(&self, is_open: Option<bool>) {
        let mut open = lock(&self.arrivals.0);
        *open = is_open.unwrap_or(*open);
        self.arrivals.1.notify_all();
    }
}
