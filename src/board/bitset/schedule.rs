//! Records the dependencies between the *segments* (pieces of the bitset) in a breadth-first search with one
//! bit for each state. A *target* segment of the next level is computed from its *sources*, the current
//! segments that are one move away. A source must be kept until its last target is done.
//!
//! These dependencies are the same at every depth, so they are computed once. Targets are computed in
//! ascending order, which lets the peak memory be known in advance. If several processes share the search,
//! the schedule also says which segments each one computes.

use std::ops::Range;

use super::blocks::Blocks;
use super::shape::Shape;
use crate::base::report::Stop;
use crate::engine::Reservation;

/// This process's number, and how many processes share the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Share {
    pub process: usize,
    pub processes: usize,
}

impl Share {
    /// The share of a process that works alone.
    pub const WHOLE: Self = Self { process: 0, processes: 1 };
}

pub(crate) struct Schedule<'a> {
    pub shape: Shape,
    pub share: Share,
    /// Whether each half is kept for one more level, as the older half. Comparing the next half
    /// with it shows which states are new.
    pub keeps_older: bool,
    /// Indexed by half and then by segment: the segments of the other half that this segment pulls
    /// from, in ascending order.
    sources: [Vec<Vec<u32>>; 2],
    /// The reverse of `sources`: the segments of the other half that pull from this segment.
    users: [Vec<Vec<u32>>; 2],
    _memory: Reservation<'a>,
}

impl<'a> Schedule<'a> {
    pub fn new(
        memory: Reservation<'a>,
        space: &impl Blocks,
        share: Share,
        keeps_older: bool,
    ) -> Result<Self, Stop> {
        let shape = Shape::new(space.geometry(), share.processes);
        let lists = |half| memory.filled(Vec::new(), shape.segments(half));
        let (mut sources, mut users) = ([lists(0)?, lists(1)?], [lists(0)?, lists(1)?]);
        for half in 0..2 {
            for (target, needed) in (0..).zip(&mut sources[half]) {
                memory.monitor.check()?;
                let mut note = |block: usize| {
                    let (source, users) = (block >> shape.block_bits, &mut users[1 - half]);
                    if users[source].last() != Some(&target) {
                        users[source].push(target);
                        needed.push(source as u32);
                    }
                };
                for block in shape.blocks_of(half, target as usize) {
                    space.sources(half, block, |source, _| note(source));
                    if shape.geometry.is_cumulative {
                        note(block);
                    }
                }
                needed.sort_unstable();
                memory.add_bytes(4 * size_of_val(needed.as_slice()))?;
            }
        }
        // If halves are cumulative, the current half serves as the older half too.
        let keeps_older = keeps_older && !shape.geometry.is_cumulative;
        Ok(Self { shape, share, keeps_older, sources, users, _memory: memory })
    }

    pub fn sources(&self, half: usize, target: usize) -> impl Iterator<Item = usize> {
        self.sources[half][target].iter().map(|&source| source as usize)
    }

    /// The segments among `targets` that pull from segment `source` of `half`.
    pub fn users(&self, half: usize, source: usize, targets: Range<usize>) -> &[u32] {
        let users = &self.users[half][source];
        let place = |target| users.partition_point(|&user| (user as usize) < target);
        &users[place(targets.start)..place(targets.end)]
    }

    /// Whether `targets.start` is the last segment among `targets` that pulls from `source`.
    pub fn is_last_use(&self, half: usize, source: usize, targets: Range<usize>) -> bool {
        let mut users = self.users[half][source].iter().map(|&user| user as usize);
        users.rfind(|&user| user < targets.end) == Some(targets.start)
    }

    /// The segments of `half` that `process` owns, which means that it computes and stores them.
    pub fn segments_of(&self, half: usize, process: usize) -> Range<usize> {
        let first = |process| process * self.shape.segments(half) / self.share.processes;
        first(process)..first(process + 1)
    }

    pub fn own_segments(&self, half: usize) -> Range<usize> {
        self.segments_of(half, self.share.process)
    }

    /// The greatest number of sources that any one target has.
    pub fn max_sources(&self) -> usize {
        self.sources.iter().flatten().map(Vec::len).max().unwrap_or(0)
    }

    /// The greatest number of segments that this process holds at once, if its threads run up to
    /// `window` targets ahead of the first unfinished one.
    pub fn max_held(&self, window: usize) -> usize {
        [0, 1].map(|half| self.max_held_for(half, window)).into_iter().max().unwrap_or(0)
    }

    fn max_held_for(&self, half: usize, window: usize) -> usize {
        let (targets, own_sources) = (self.own_segments(half), self.own_segments(1 - half));
        // Entry `n` counts the source segments that are acquired, or released, when `n` targets are
        // done.
        let (mut acquired, mut released) = (vec![0; targets.len() + 1], vec![0; targets.len() + 1]);
        for source in 0..self.shape.segments(1 - half) {
            let users = self.users(1 - half, source, targets.clone());
            let place = |user: &u32| *user as usize - targets.start;
            let is_own = own_sources.contains(&source);
            if is_own {
                acquired[0] += 1;
            } else if let Some(first) = users.first().map(place) {
                acquired[first.saturating_sub(window + self.shape.lookahead())] += 1;
            }
            // A peer may be slow to ask for a segment that it needs, so assume that such a segment
            // stays for the whole level.
            let stays =
                is_own && (self.keeps_older || users.len() < self.users[1 - half][source].len());
            if let Some(last) = users.last().map(place).filter(|_| !stays) {
                released[last + 1] += 1;
            }
        }
        let mut sources = 0;
        let held = |done: usize| {
            sources = sources + acquired[done] - released[done];
            let older = if self.keeps_older { targets.len() - done } else { 0 };
            sources + older + targets.len().min(done + window)
        };
        (0..=targets.len()).map(held).max().unwrap_or(0)
    }
}
