//! How much memory a ball may take, settled before it starts.

use super::schedule::Schedule;
use super::task_queue::Parallelism;
use crate::base::report::Stop;
use crate::engine::Reservation;
use crate::platform::pages::Pages;

/// Less work than this in a level is not worth handing to another thread.
const WORDS_PER_THREAD: usize = 1 << 13;

pub(crate) struct MemoryPlan<'a> {
    pub(super) words: Pages,
    pub(super) max_segments: usize,
    pub parallelism: Parallelism,
    /// The most that its pages will take.
    pub page_bytes: u64,
    _memory: Reservation<'a>,
}

impl<'a> MemoryPlan<'a> {
    /// Room within `most` bytes for all that the ball holds or, if it `may_overflow`, for as much as
    /// fits. Work in hand takes some, so it does less at once before it refuses.
    pub fn new(
        memory: Reservation<'a>,
        schedule: &Schedule,
        limit: u64,
        may_spill: bool,
    ) -> Result<Self, Stop> {
        let shape = &schedule.shape;
        let (segment_bytes, index_bytes) = (shape.segment_bytes(), shape.index_bytes());
        let useful = schedule.own_segments(0).len() * segment_bytes as usize
            / size_of::<u64>()
            / WORDS_PER_THREAD;
        let mut threads = rayon::current_num_threads().min(useful).max(1);
        let mut batch_size = shape.batch_segments(0).max(shape.batch_segments(1));
        loop {
            let parallelism = Parallelism { threads, batch_size };
            // Segments are let go a moment after their last use, and one more may be on its way in.
            let all = (schedule.max_held(parallelism.window() + threads * batch_size) + 1) as u64;
            let least = match may_spill {
                true => all.min(((threads * batch_size + 1) * (schedule.max_sources() + 3)) as u64),
                false => all,
            };
            let bytes = least * (segment_bytes + index_bytes);
            if bytes <= limit {
                // A sparse segment takes a seat and few pages, so seats get more than their share.
                let spare = limit - bytes;
                let max_segments = all.min(
                    least + (spare / 8 / index_bytes).max(spare / (segment_bytes + index_bytes)),
                );
                let page_bytes = (all * segment_bytes).min(limit - max_segments * index_bytes);
                memory.add_bytes((max_segments * index_bytes) as usize)?;
                let words =
                    Pages::zeroed(page_bytes as usize / size_of::<u64>()).ok_or(Stop::Memory)?;
                return Ok(Self {
                    words,
                    max_segments: max_segments as usize,
                    parallelism,
                    page_bytes,
                    _memory: memory,
                });
            } else if batch_size > 1 {
                batch_size /= 2;
                continue;
            } else if threads == 1 {
                return Err(Stop::WillNotFit { bytes: bytes + memory.monitor.bytes_held() });
            }
            threads /= 2;
        }
    }
}
