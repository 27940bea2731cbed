//! From a count to its checkpoint, and back.

use std::sync::Arc;

use super::checkpoint::{Checkpoint, Contents, Identity, Stage};
use super::count::{Count, Marks};
use super::spill::Spill;
use crate::base::report::Stop;
use crate::bitset::{BackingStore, BitLayout, BitsetLevels, Location, Segment, SegmentId};
use crate::engine::Monitor;

/// Writes every segment that `count` holds, and returns the checkpoint that lists them.
pub(super) fn take(count: &Count, spill: &Spill, identity: &Identity) -> Result<Checkpoint, Stop> {
    let (levels, mut segments) = (&count.levels, Vec::new());
    for depth in levels.depth().saturating_sub(1)..=levels.depth() + 1 {
        for segment in levels.schedule.own_segments(levels.half_at(depth)) {
            let id = SegmentId { depth, segment };
            let file = || spill.receipt(id).map(Contents::File).ok_or(Stop::Disk);
            let contents = match levels.store.location(id) {
                Location::Absent => continue,
                Location::Spilled => file()?,
                Location::Memory(held) => match *held {
                    Segment::Empty => Contents::Empty,
                    Segment::Full => Contents::Full,
                    Segment::Mixed(_) => spill.write(id, &held).and_then(|()| file())?,
                },
            };
            segments.push((depth, segment, contents));
        }
    }
    let done =
        (0..levels.schedule.share.processes).map(|process| levels.undone(process).start).collect();
    Ok(Checkpoint {
        identity: identity.clone(),
        stage: Stage { depth: levels.depth(), done },
        sizes: levels.sizes().to_vec(),
        found: levels.found(),
        marked: count.marked(),
        segments,
    })
}

pub(super) fn restore<'a>(
    monitor: &'a Monitor<'a>,
    mut levels: BitsetLevels<'a, BitLayout<'a>>,
    marks: Marks,
    checkpoint: Checkpoint,
) -> Result<Count<'a>, Stop> {
    for (depth, segment, contents) in checkpoint.segments {
        let location = match contents {
            Contents::Empty => Location::Memory(Arc::new(Segment::Empty)),
            Contents::Full => Location::Memory(Arc::new(Segment::Full)),
            Contents::File(_) => Location::Spilled,
        };
        levels.store.restore(SegmentId { depth, segment }, location);
    }
    levels.resume(&checkpoint.sizes, &checkpoint.stage.done, checkpoint.found)?;
    Ok(Count::resume(monitor, levels, marks, checkpoint.marked))
}
