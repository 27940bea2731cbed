//! Breadth-first search with the word-parallel sweep, for one blank on any graph.
//!
//! A census grows one ball until it stops growing. A shortest path grows a ball from each end
//! until they overlap, by the same argument as `bidir`. A bitset records no parents, but any board
//! in the overlap is halfway along a shortest path, and the two halves are small searches.

use super::ball::BitBall;
use super::blocks::Spot;
use super::layout::{Layout, Plan};
use super::lowest::Lowest;
use crate::algo::bidir;
use crate::base::report::{Answer, FARTHEST_KEPT, Side, Stop};
use crate::engine::Meter;
use crate::puzzle::Board;
use crate::puzzle::completions::Completions;
use crate::puzzle::packed::Packed;
use crate::puzzle::packing::PackedPuzzle;
use crate::puzzle::rules::Code;

/// Records each level with the meter, and returns some of the last.
pub(crate) fn census(
    meter: &Meter,
    plan: Plan,
    simd: bool,
    start: &[Code],
) -> Result<Vec<Vec<Code>>, Stop> {
    let layout = &Layout::new(meter, plan, 1)?;
    let mut ball = BitBall::new(meter, layout, simd, layout.locate(start))?;
    let mut farthest: Vec<Spot> = layout.locate(start).into_iter().collect();
    loop {
        meter.finish_level(Side::Forward, ball.depth(), ball.width());
        meter.prove_at_least(ball.depth() + 1)?;
        let (half, first_few) = (ball.next_half(), Lowest::new(FARTHEST_KEPT));
        ball.grow(&|first_bit, rows| first_few.offer_in_order(first_bit, rows.iter().copied()))?;
        if ball.width() == 0 {
            return Ok(farthest.into_iter().map(|spot| layout.board(spot)).collect());
        }
        farthest = first_few.into_bits().map(|bit| Spot { half, bit }).collect();
    }
}

/// A shortest path from `start` to any of `goals`, between which `plan` was made.
pub(crate) fn shortest_path<B: Packed>(
    meter: &Meter,
    plan: Plan,
    simd: bool,
    start: &Board,
    goals: &Completions,
) -> Answer<B> {
    let (puzzle, first) = (&PackedPuzzle::new(start), B::pack(&start.cells));
    if goals.includes(start) {
        return bidir::serial(meter, puzzle, first, goals.packed(), None);
    }
    meter.prove_at_least(1)?;
    let layout = Layout::new(meter, plan, 2)?;
    let Some(middle) = midpoint(meter, &layout, simd, &start.cells, goals.boards())? else {
        return Ok(None);
    };
    drop(layout);

    let middle = B::pack(&middle);
    let (there, onward) = meter.read_back(|meter| {
        (
            bidir::serial(meter, puzzle, first, [middle], None),
            bidir::serial(meter, puzzle, middle, goals.packed(), None),
        )
    });
    let (there, onward) = there?.zip(onward?).expect("both balls reached the midpoint");
    Ok(Some([there.as_slice(), &onward[1..]].concat()))
}

/// A board on a shortest path, about halfway; `None` if there is no path. `start` is not a goal.
fn midpoint(
    meter: &Meter,
    layout: &Layout,
    simd: bool,
    start: &[Code],
    goals: impl Iterator<Item = Vec<Code>>,
) -> Result<Option<Vec<Code>>, Stop> {
    let mut forward = BitBall::new(meter, layout, simd, layout.locate(start))?;
    let goals = goals.take_while(|_| meter.check().is_ok()).filter_map(|goal| layout.locate(&goal));
    let mut backward = BitBall::new(meter, layout, simd, goals)?;
    meter.check()?;
    meter.finish_level(Side::Forward, 0, forward.width());
    meter.finish_level(Side::Backward, 0, backward.width());
    loop {
        meter.see_frontier(
            forward.width() + backward.width(),
            forward.depth().max(backward.depth()),
        );
        meter.prove_at_least(forward.depth() + backward.depth() + 1)?;
        let (side, near, far) = if forward.width() <= backward.width() {
            (Side::Forward, &mut forward, &backward)
        } else {
            (Side::Backward, &mut backward, &forward)
        };
        meter.check_expansions(near.width())?;
        let (half, overlap) = (near.next_half(), Lowest::new(1));
        near.grow(&|first_bit, rows| {
            if let Some(far_rows) = far.chunk(half, first_bit) {
                overlap.offer_in_order(
                    first_bit,
                    rows.iter().zip(far_rows).map(|(near, far)| near & far),
                );
            }
        })?;
        if near.width() == 0 {
            return Ok(None);
        }
        meter.finish_level(side, near.depth(), near.width());
        if let Some(bit) = overlap.into_bits().next() {
            return Ok(Some(layout.board(Spot { half, bit })));
        }
    }
}
