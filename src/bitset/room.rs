//! How much memory a ball may take, settled before it starts.

use super::relay::Pace;
use super::schedule::Schedule;
use crate::base::report::Stop;
use crate::engine::Reservation;
use crate::platform::pages::Pages;

/// Less work than this in a level is not worth handing to another thread.
const WORDS_PER_THREAD: usize = 1 << 13;

pub(crate) struct Room<'a> {
    pub(super) words: Pages,
    pub(super) seats: usize,
    pub pace: Pace,
    /// The most that its pages will take.
    pub page_bytes: u64,
    _memory: Reservation<'a>,
}

impl<'a> Room<'a> {
    /// Room within `most` bytes for all that the ball holds or, if it `may_overflow`, for as much as
    /// fits. Work in hand takes some, so it does less at once before it refuses.
    pub fn new(
        memory: Reservation<'a>,
        schedule: &Schedule,
        most: u64,
        may_overflow: bool,
    ) -> Result<Self, Stop> {
        let shape = &schedule.shape;
        let (segment_bytes, seat_bytes) = (shape.segment_bytes(), shape.seat_bytes());
        let useful = schedule.own_run(0).len() * segment_bytes as usize
            / size_of::<u64>()
            / WORDS_PER_THREAD;
        let mut threads = rayon::current_num_threads().min(useful).max(1);
        let mut stride = shape.kin(0).max(shape.kin(1));
        loop {
            let pace = Pace { threads, stride };
            // Segments are let go a moment after their last use, and one more may be on its way in.
            let all = (schedule.most_held(pace.window() + threads * stride) + 1) as u64;
            let least = match may_overflow {
                true => all.min(((threads * stride + 1) * (schedule.most_sources() + 3)) as u64),
                false => all,
            };
            let bytes = least * (segment_bytes + seat_bytes);
            if bytes <= most {
                // A sparse segment takes a seat and few pages, so seats get more than their share.
                let spare = most - bytes;
                let seats = all.min(
                    least + (spare / 8 / seat_bytes).max(spare / (segment_bytes + seat_bytes)),
                );
                let page_bytes = (all * segment_bytes).min(most - seats * seat_bytes);
                memory.add_bytes((seats * seat_bytes) as usize)?;
                let words =
                    Pages::zeroed(page_bytes as usize / size_of::<u64>()).ok_or(Stop::Memory)?;
                return Ok(Self {
                    words,
                    seats: seats as usize,
                    pace,
                    page_bytes,
                    _memory: memory,
                });
            } else if stride > 1 {
                stride /= 2;
                continue;
            } else if threads == 1 {
                return Err(Stop::WillNotFit { bytes: bytes + memory.monitor.bytes_held() });
            }
            threads /= 2;
        }
    }
}
