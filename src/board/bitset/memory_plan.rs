//! Decides how much memory and how many threads a bitset BFS (a breadth-first search with one bit for each
//! state) will use, and allocates that memory before the search starts. If the memory limit is too low, it
//! tries smaller batches of work and fewer threads before it fails.
//!
//! The bitset is stored in pieces called *segments*. A partly filled segment needs *pages* (memory in units
//! of a fixed size) for its bits, and an *index* that says where they are. The plan divides the memory
//! between the two.

use super::schedule::Schedule;
use super::task_queue::Parallelism;
use crate::base::report::Stop;
use crate::engine::Reservation;
use crate::platform::pages::Pages;

/// A thread is worth using only if it gets at least this many words to compute in each level.
const WORDS_PER_THREAD: usize = 1 << 13;

pub(crate) struct MemoryPlan<'a> {
    /// The memory that the pool cuts into pages.
    pub(super) words: Pages,
    /// The most segments that may hold pages at once. Memory is reserved for this many indexes.
    pub(super) max_segments: usize,
    pub parallelism: Parallelism,
    /// The most memory that the pages will take.
    pub page_bytes: u64,
    _memory: Reservation<'a>,
}

impl<'a> MemoryPlan<'a> {
    /// Plans how to use at most `limit` bytes. All the segments that the search holds at once must
    /// fit. If segments `may_spill` to disk, only those that the threads are working on must fit,
    /// and the rest of the limit holds as many others as it can.
    ///
    /// Work in progress takes memory too. So before this fails, it tries smaller batches and then
    /// fewer threads.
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
        let wanted = rayon::current_num_threads().min(useful).max(1);
        let mut threads = wanted;
        let mut batch_size = shape.batch_segments(0).max(shape.batch_segments(1));
        loop {
            let parallelism = Parallelism { threads, batch_size };
            // Allow for one more segment, which may be on its way in.
            let all = (schedule.max_held(parallelism.reach()) + 1) as u64;
            let least = match may_spill {
                true => all.min(((threads * batch_size + 1) * (schedule.max_sources() + 3)) as u64),
                false => all,
            };
            let bytes = least * (segment_bytes + index_bytes);
            if bytes <= limit {
                // A sparse segment needs a whole index but only a few pages. So indexes get at
                // least an eighth of the spare memory, which is more than their share.
                let spare = limit - bytes;
                let max_segments = all.min(
                    least + (spare / 8 / index_bytes).max(spare / (segment_bytes + index_bytes)),
                );
                let page_bytes = (all * segment_bytes).min(limit - max_segments * index_bytes);
                memory.add_bytes((max_segments * index_bytes) as usize)?;
                let words =
                    Pages::zeroed(page_bytes as usize / size_of::<u64>()).ok_or(Stop::Memory)?;
                if threads < wanted {
                    memory.monitor.warn(format!(
                        "the memory limit leaves room for only {threads} of {wanted} threads"
                    ));
                }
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
            threads -= threads.div_ceil(8);
        }
    }
}
