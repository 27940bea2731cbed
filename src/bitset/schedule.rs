//! Which segments each segment pulls from, and so how long each must be held.

use std::ops::Range;

use super::blocks::Blocks;
use super::shape::Shape;
use crate::base::report::Stop;
use crate::engine::Reservation;

/// Which of the processes that share a sweep this one is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Share {
    pub process: usize,
    pub processes: usize,
}

impl Share {
    pub const WHOLE: Self = Self { process: 0, processes: 1 };
}

pub(crate) struct Schedule<'a> {
    pub shape: Shape,
    pub share: Share,
    /// Whether a half is kept for one more level, so that the next one's new states can be told.
    pub keeps_older: bool,
    /// By half, then segment: the segments of the other half that it pulls from, ascending.
    sources: [Vec<Vec<u32>>; 2],
    /// Likewise, those that pull from it.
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
        // Where levels are carried, the source half is the older one too.
        let keeps_older = keeps_older && !shape.geometry.is_cumulative;
        Ok(Self { shape, share, keeps_older, sources, users, _memory: memory })
    }

    pub fn sources(&self, half: usize, target: usize) -> impl Iterator<Item = usize> {
        self.sources[half][target].iter().map(|&source| source as usize)
    }

    /// Those among `targets` that pull from a segment of `half`.
    pub fn users(&self, half: usize, source: usize, targets: Range<usize>) -> &[u32] {
        let users = &self.users[half][source];
        let place = |target| users.partition_point(|&user| (user as usize) < target);
        &users[place(targets.start)..place(targets.end)]
    }

    /// Whether the first of `targets`, which pulls from `source`, is the last of them that does.
    pub fn is_last_use(&self, half: usize, source: usize, targets: Range<usize>) -> bool {
        let mut users = self.users[half][source].iter().map(|&user| user as usize);
        users.rfind(|&user| user < targets.end) == Some(targets.start)
    }

    /// The segments of `half` that `process` works out and keeps.
    pub fn segments_of(&self, half: usize, process: usize) -> Range<usize> {
        let first = |process| process * self.shape.segments(half) / self.share.processes;
        first(process)..first(process + 1)
    }

    pub fn own_segments(&self, half: usize) -> Range<usize> {
        self.segments_of(half, self.share.process)
    }

    /// The most that one target pulls from.
    pub fn max_sources(&self) -> usize {
        self.sources.iter().flatten().map(Vec::len).max().unwrap_or(0)
    }

    /// The most segments held at once, if work runs up to `window` ahead of the first unfinished target.
    pub fn max_held(&self, window: usize) -> usize {
        [0, 1].map(|half| self.max_held_for(half, window)).into_iter().max().unwrap_or(0)
    }

    fn max_held_for(&self, half: usize, window: usize) -> usize {
        let (targets, own_sources) = (self.own_segments(half), self.own_segments(1 - half));
        // By the targets done: the segments that have come, and those that have gone.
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
            // A peer may be slow to take what it needs.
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
