//! A transposition table (Reinefeld and Marsland, 1994): the best path so far to each of the first states
//! that IDA* (a depth-first form of A*) meets, so that it need not search below one of them again for a worse
//! path.
//!
//! With costs, many cheap moves fit within one bound, and the paths to a state multiply far faster than with
//! unit costs. The table is small, and is kept from one iteration to the next. So it holds the states nearest
//! to the start, below which the most is saved.

use std::hash::Hash;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use dashmap::DashMap;

use crate::base::cost::Cost;
use crate::base::report::Stop;
use crate::engine::hashing::Hasher;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;

const MOST_STATES: usize = 1 << 18;

#[derive(Clone, Copy)]
struct Visit {
    cost: Cost,
    moves: u32,
    pass: u32,
}

pub(crate) struct Transpositions<'a, S> {
    visits: DashMap<S, Visit, Hasher>,
    /// How many more states may be added.
    room: AtomicUsize,
    bytes_per_state: usize,
    memory: Reservation<'a>,
}

impl<'a, S: Clone + Eq + Hash> Transpositions<'a, S> {
    /// A table that takes at most an eighth of the memory that is left.
    pub fn new(monitor: &'a Monitor<'a>, heap_per_state: usize) -> Self {
        // A hash table is between a half and seven eighths full.
        let bytes_per_state = 2 * size_of::<(S, Visit)>() + heap_per_state;
        let room =
            (monitor.bytes_left() / 8 / bytes_per_state as u64).min(MOST_STATES as u64) as usize;
        let visits = DashMap::with_hasher_and_shard_amount(Hasher::default(), 64);
        Self { visits, room: room.into(), bytes_per_state, memory: Reservation::new(monitor, 0) }
    }

    /// Records a path to `state`, and says whether the search must go on below it. It need not if a
    /// better path is known, or if this `pass` has already taken one that is as good.
    pub(super) fn admits(
        &self,
        state: &S,
        cost: Cost,
        moves: u32,
        pass: u32,
    ) -> Result<bool, Stop> {
        // Only a depth limit makes a path with fewer moves a better one.
        let visit = Visit {
            cost,
            moves: if self.memory.monitor.has_depth_limit() { moves } else { 0 },
            pass,
        };
        if let Some(mut known) = self.visits.get_mut(state) {
            let is_same = (known.cost, known.moves) == (visit.cost, visit.moves);
            let is_needless = known.cost <= visit.cost
                && known.moves <= visit.moves
                && (!is_same || known.pass == pass);
            if !is_needless {
                *known = visit;
            }
            return Ok(!is_needless);
        }
        if self.room.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(1)).is_ok() {
            self.memory.add_bytes(self.bytes_per_state)?;
            self.memory.add_states(1)?;
            self.visits.insert(state.clone(), visit);
        }
        Ok(true)
    }
}
