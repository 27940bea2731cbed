//! Converts a *census* in progress (a breadth-first search that counts the boards at each distance) to a
//! *checkpoint*, from which it can resume later, and back. Taking a checkpoint also writes to disk the pieces
//! of the search's bitset that are only in memory.

use std::sync::Arc;

use super::checkpoint::{CensusStage, Checkpoint, Identity, SegmentContents};
use super::count::{CandidateRule, LevelCounter};
use super::spill::SpillFiles;
use crate::base::report::Stop;
use crate::board::bitset::{BackingStore, BitLayout, BitsetLevels, Location, Segment, SegmentId};
use crate::engine::Monitor;

/// Writes to disk every partly filled segment that this process owns and still holds. Returns a
/// checkpoint that lists those, along with its empty and full segments.
pub(super) fn take(
    counter: &LevelCounter,
    spill: &SpillFiles,
    identity: &Identity,
) -> Result<Checkpoint, Stop> {
    let (levels, mut segments) = (&counter.levels, Vec::new());
    for depth in levels.depth().saturating_sub(1)..=levels.depth() + 1 {
        for segment in levels.schedule.own_segments(levels.half_at(depth)) {
            let id = SegmentId { depth, segment };
            let file = || spill.fingerprint(id).map(SegmentContents::File).ok_or(Stop::Disk);
            let contents = match levels.store.location(id) {
                Location::Absent => continue,
                Location::Spilled => file()?,
                Location::Memory(held) => match *held {
                    Segment::Empty => SegmentContents::Empty,
                    Segment::Full => SegmentContents::Full,
                    Segment::Mixed(_) => spill.write(id, &held).and_then(|()| file())?,
                },
            };
            segments.push((depth, segment, contents));
        }
    }
    let done =
        (0..levels.schedule.share.processes).map(|process| levels.pending(process).start).collect();
    Ok(Checkpoint {
        identity: identity.clone(),
        stage: CensusStage { depth: levels.depth(), done },
        sizes: levels.sizes().to_vec(),
        found: levels.found(),
        candidates: counter.candidates(),
        segments,
    })
}

/// Rebuilds the census that `checkpoint` describes. Segment files are read later, when needed.
pub(super) fn restore<'a>(
    monitor: &'a Monitor<'a>,
    mut levels: BitsetLevels<'a, BitLayout<'a>>,
    rule: CandidateRule,
    checkpoint: Checkpoint,
) -> Result<LevelCounter<'a>, Stop> {
    for (depth, segment, contents) in checkpoint.segments {
        let location = match contents {
            SegmentContents::Empty => Location::Memory(Arc::new(Segment::Empty)),
            SegmentContents::Full => Location::Memory(Arc::new(Segment::Full)),
            SegmentContents::File(_) => Location::Spilled,
        };
        levels.store.restore(SegmentId { depth, segment }, location);
    }
    levels.resume(&checkpoint.sizes, &checkpoint.stage.done, checkpoint.found)?;
    Ok(LevelCounter::resume(monitor, levels, rule, checkpoint.candidates))
}
