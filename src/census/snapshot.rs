//! From a count to its checkpoint, and back.

use std::sync::Arc;

use super::checkpoint::{Checkpoint, Contents, Identity, Stage};
use super::count::{Count, Marks};
use super::spill::Spill;
use crate::base::report::Stop;
use crate::bitset::{BitsetLevels, Key, Layout, Overflow, Place, Segment};
use crate::engine::Monitor;

/// Writes every segment that `count` holds, and returns the checkpoint that lists them.
pub(super) fn take(count: &Count, spill: &Spill, identity: &Identity) -> Result<Checkpoint, Stop> {
    let (ball, mut segments) = (&count.ball, Vec::new());
    for depth in ball.depth().saturating_sub(1)..=ball.depth() + 1 {
        for segment in ball.schedule.own_run(ball.half_at(depth)) {
            let key = Key { depth, segment };
            let file = || spill.receipt(key).map(Contents::File).ok_or(Stop::Disk);
            let contents = match ball.store.place(key) {
                Place::Nowhere => continue,
                Place::Overflow => file()?,
                Place::Memory(held) => match *held {
                    Segment::Empty => Contents::Empty,
                    Segment::Full => Contents::Full,
                    Segment::Mixed(_) => spill.write(key, &held).and_then(|()| file())?,
                },
            };
            segments.push((depth, segment, contents));
        }
    }
    let done =
        (0..ball.schedule.share.processes).map(|process| ball.undone(process).start).collect();
    Ok(Checkpoint {
        identity: identity.clone(),
        stage: Stage { depth: ball.depth(), done },
        sizes: ball.sizes().to_vec(),
        found: ball.found(),
        marked: count.marked(),
        segments,
    })
}

pub(super) fn restore<'a>(
    monitor: &'a Monitor<'a>,
    mut ball: BitsetLevels<'a, Layout<'a>>,
    marks: Marks,
    checkpoint: Checkpoint,
) -> Result<Count<'a>, Stop> {
    for (depth, segment, contents) in checkpoint.segments {
        let place = match contents {
            Contents::Empty => Place::Memory(Arc::new(Segment::Empty)),
            Contents::Full => Place::Memory(Arc::new(Segment::Full)),
            Contents::File(_) => Place::Overflow,
        };
        ball.store.restore(Key { depth, segment }, place);
    }
    ball.resume(&checkpoint.sizes, &checkpoint.stage.done, checkpoint.found)?;
    Ok(Count::resume(monitor, ball, marks, checkpoint.marked))
}
