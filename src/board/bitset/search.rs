//! Finds a shortest path by a bidirectional breadth-first search that stores one bit for each board.
//!
//! One search grows from the start and one from the goals, until they share a board. That board lies on a
//! shortest path. A bitset records no parents, so the path cannot be read back from it. But the shared board
//! is about halfway along, so two much smaller searches with `bidir`, the ordinary bidirectional BFS, find
//! the paths to it and from it.

use super::blocks::BitAddress;
use super::layout::BitLayout;
use super::levels::BitsetLevels;
use super::lowest::Lowest;
use super::memory_plan::MemoryPlan;
use super::plan::Plan;
use super::schedule::{Schedule, Share};
use crate::algo::bidir;
use crate::base::report::{Answer, Side, Stop};
use crate::board::puzzle::Board;
use crate::board::puzzle::completions::Completions;
use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::packed_puzzle::PackedPuzzle;
use crate::board::puzzle::rules::Code;
use crate::engine::{Monitor, Reservation, TwoWay};

/// Finds a shortest path from `start` to any of `goals`. `plan` must have been made for this start
/// and these goals.
pub(crate) fn shortest_path<B: Packed>(
    monitor: &Monitor,
    plan: Plan,
    simd: bool,
    start: &Board,
    goals: &Completions,
) -> Answer<B> {
    let (puzzle, first) = (PackedPuzzle::new(start), B::pack(&start.cells));
    let puzzle = &TwoWay(&puzzle);
    if goals.includes(start) {
        return bidir::serial(monitor, puzzle, first, &mut goals.packed(), None);
    }
    monitor.prove_at_least(1)?;
    let Some(middle) = midpoint(monitor, plan, simd, &start.cells, goals.boards())? else {
        return Ok(None);
    };

    let middle = B::pack(&middle);
    let (there, onward) = monitor.read_back(|monitor| {
        (
            bidir::serial(monitor, puzzle, first, &mut [middle].into_iter(), None),
            bidir::serial(monitor, puzzle, middle, &mut goals.packed(), None),
        )
    });
    let (there, onward) = there?.zip(onward?).expect("both searches reached the midpoint");
    monitor.see_meeting(there.len() - 1);
    Ok(Some([there.as_slice(), &onward[1..]].concat()))
}

/// Finds a board about halfway along a shortest path, or `None` if there is no path. `start` must
/// not be a goal.
fn midpoint(
    monitor: &Monitor,
    plan: Plan,
    simd: bool,
    start: &[Code],
    goals: impl Iterator<Item = Vec<Code>>,
) -> Result<Option<Vec<Code>>, Stop> {
    let prepare = |plan| {
        let layout = BitLayout::new(monitor, plan, 2)?;
        let schedule = Schedule::new(Reservation::new(monitor, 0), &layout, Share::WHOLE, false)?;
        Ok::<_, Stop>((layout, schedule))
    };
    let reversed = plan.reversed();
    let (onward, reversed) = (prepare(plan)?, reversed.map(prepare).transpose()?);
    let ((layout, schedule), back) = (&onward, reversed.as_ref().unwrap_or(&onward));
    let each = monitor.bytes_left() / 2;
    let memory_plan = |schedule| {
        MemoryPlan::new(Reservation::new(monitor, 0), schedule, each, false).map_err(|stop| {
            match stop {
                Stop::WillNotFit { bytes } => Stop::WillNotFit { bytes: 2 * bytes },
                stop => stop,
            }
        })
    };
    let (mut forward_memory, mut backward_memory) = (memory_plan(schedule)?, memory_plan(&back.1)?);
    let mut forward =
        BitsetLevels::new(monitor, (layout, schedule), &mut forward_memory, None, simd)
            .with_roots(layout.locate(start))?;
    let goals =
        goals.take_while(|_| monitor.check().is_ok()).filter_map(|goal| layout.locate(&goal));
    let mut backward =
        BitsetLevels::new(monitor, (&back.0, &back.1), &mut backward_memory, None, simd)
            .with_roots(goals)?;
    monitor.check()?;
    monitor.finish_level(Side::Forward, 0, forward.width());
    monitor.finish_level(Side::Backward, 0, backward.width());
    loop {
        monitor.see_frontier(
            forward.width() + backward.width(),
            forward.depth().max(backward.depth()),
        );
        monitor.prove_at_least(forward.depth() + backward.depth() + 1)?;
        let (side, near, far) = if forward.width() <= backward.width() {
            (Side::Forward, &mut forward, &backward)
        } else {
            (Side::Backward, &mut backward, &forward)
        };
        monitor.check_expansions(near.width())?;
        let (half, overlap) = (near.next_half(), Lowest::new(1));
        // The searches shared no board before this level, so any board that they share after it
        // lies on both frontiers. Unless halves are cumulative, the frontiers can meet only if they
        // are in the same half.
        let may_meet = schedule.shape.geometry.is_cumulative || half != far.next_half();
        near.grow(&|new_segment| {
            if may_meet {
                let far = far.segment(new_segment.number)?;
                new_segment
                    .states_in(&far, |first_bit, rows| overlap.offer_in_order(first_bit, rows));
            }
            Ok(())
        })?;
        if near.width() == 0 {
            return Ok(None);
        }
        monitor.finish_level(side, near.depth(), near.width());
        if let Some(bit) = overlap.bits().pop() {
            return Ok(Some(layout.board(BitAddress { half, bit })));
        }
    }
}
