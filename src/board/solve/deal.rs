//! Generates (*deals*) random solvable boards when there are too many to list and pick from. If any distance
//! from the goal will do, it shuffles the labels until the board is solvable or, if that is too rare, draws
//! one of the rearrangements that the moves can make. For an exact distance, it picks from that level of a
//! breadth-first search with one bit for each board.

use super::job::BoardJob;
use super::solution::erase;
use crate::board::bitset::{
    BitAddress, BitLayout, BitsetLevels, Lowest, MemoryPlan, Plan, Schedule, Share,
};
use crate::board::puzzle::Board;
use crate::board::puzzle::rules::Code;
use crate::engine::Reservation;
use crate::solver::{AnyState, Deal, Dealing, Sampler, Shortfall, Solvability, StateRef};

/// BFS levels are listed until their boards have this many cells in total. That is two million
/// boards of the 15-puzzle.
const LISTED_CELLS: usize = 32_000_000;

/// Dealing uses the bitset BFS only if that needs at most this much memory.
const BITSET_BYTES: u64 = 256 << 20;

/// No 15-puzzle board is more moves than this from a goal that has its blank in a corner (Brüngger
/// et al., 1999).
const FIFTEEN_PUZZLE_RADIUS: usize = 80;

/// The job's start is any board of the puzzle, and only supplies the labels.
impl Dealing for BoardJob<'_> {
    fn most_listed(&self, deal: Deal) -> usize {
        let most = LISTED_CELLS / self.start.cells.len().max(16);
        let a_goal = self.start.with_cells(self.goals.filled_with(self.goals.spare()));
        let count = || self.cache.reaches.count(&a_goal, &|| self.context.must_stop());
        if deal.depth.is_none() && count().is_some_and(|count| count > most as u128) {
            0
        } else {
            most
        }
    }

    fn bytes_of(&self, state: &dyn AnyState) -> Vec<u8> {
        state.typed::<Board>().cells.clone()
    }

    fn deal_unlisted(&self, sampler: &mut Sampler) -> Result<bool, Shortfall> {
        match sampler.deal.depth {
            None => self.deal_at_any_depth(sampler).map(|()| true),
            Some(depth) if depth > FIFTEEN_PUZZLE_RADIUS && self.is_fifteen_puzzle() => {
                sampler.ensure_enough(0).map(|()| true)
            }
            Some(depth) => self.pick_from_bitset(sampler, depth),
        }
    }

    fn noun(&self) -> &'static str {
        "board"
    }
}

impl BoardJob<'_> {
    /// Finds the level at `depth` by a bitset BFS, and deals its boards with the lowest random
    /// keys. Returns false if that search does not apply, or would be too large.
    fn pick_from_bitset(&self, sampler: &mut Sampler, depth: usize) -> Result<bool, Shortfall> {
        let Sampler { deal, monitor, .. } = *sampler;
        let Some(goal) = self.goal.board() else { return Ok(false) };
        // Puzzles with named moves use random walks, and a seed must keep dealing the same boards.
        let plan = goal.rules.has_blank().then(|| Plan::new(&goal, false));
        let Some(plan) = plan.filter(|plan| plan.nominal_bytes(1) <= BITSET_BYTES) else {
            return Ok(false);
        };
        let layout = BitLayout::new(monitor, plan, 1)?;
        let schedule = Schedule::new(Reservation::new(monitor, 0), &layout, Share::WHOLE, true)?;
        let mut memory =
            MemoryPlan::new(Reservation::new(monitor, 0), &schedule, monitor.bytes_left(), false)?;
        let levels = BitsetLevels::new(
            monitor,
            (&layout, &schedule),
            &mut memory,
            None,
            !self.context.solver.is_portable,
        );
        let mut levels = levels.with_roots(layout.locate(&goal.cells))?;
        while levels.depth() + 1 < depth && levels.width() > 0 {
            levels.grow(&|_| Ok(()))?;
        }
        let (half, lowest) = (levels.next_half(), Lowest::new(deal.count));
        levels.grow(&|segment| {
            segment.new_states(|first_bit, rows| {
                lowest.offer_by_key(first_bit, rows, |bit| deal.key(&bit.to_le_bytes()))
            });
            Ok(())
        })?;

        let board = |bit| erase(goal.with_cells(layout.board(BitAddress { half, bit })));
        sampler.dealt = lowest.bits().into_iter().map(board).collect();
        sampler.ensure_enough(levels.width())?;
        Ok(true)
    }

    /// Deals by shuffling the labels. If too few shuffles are solvable, it instead applies random
    /// members of the puzzle's permutation group to a solvable board.
    fn deal_at_any_depth(&self, sampler: &mut Sampler) -> Result<(), Shortfall> {
        match sampler.collect(&mut |sampler| self.solvable_shuffle(sampler)) {
            Err(Shortfall::Refused(_)) => sampler.dealt.clear(),
            other => return other,
        }
        // Begin from the start if labels repeat. Filling the goal's open (`?`) cells at random
        // could give a colouring that no real cube has.
        let keeps_to_start = !self.start.rules.has_distinct_labels() && self.is_solvable();
        sampler.collect(&mut |sampler| {
            let centre = match keeps_to_start {
                true => self.start.clone(),
                false => self.start.with_cells(
                    self.goals.filled_with(&shuffled(sampler, self.goals.spare().to_vec())),
                ),
            };
            let reach = self.cache.reaches.of(&centre);
            Ok(reach
                .draw(&centre, &|| self.context.must_stop(), |bound| sampler.below(bound))
                .map(erase))
        })
    }

    /// Draws a uniformly random board, and returns it if it is solvable.
    fn solvable_shuffle(&self, sampler: &mut Sampler) -> Result<Option<StateRef>, Shortfall> {
        let mut labels = self.start.cells.clone();
        labels.sort_unstable();
        let board = self.start.with_cells(shuffled(sampler, labels));
        // A limit may cut this proof short. That cannot change which boards are dealt, since the
        // deal then stops at its next step.
        let is_solvable =
            match self.cache.reaches.solvability(&board, self.goal, &|| self.context.must_stop()) {
                Solvability::Unknown => (sampler.distance)(erase(board.clone()))?.is_some(),
                known => known == Solvability::Solvable,
            };
        Ok(is_solvable.then(|| erase(board)))
    }

    fn is_fifteen_puzzle(&self) -> bool {
        let grid = self.start.rules.grid();
        let blank = self.goal.board().and_then(|goal| goal.blank());
        grid.is_some_and(|grid| (grid.rows, grid.columns) == (4, 4))
            && matches!(blank, Some(0 | 3 | 12 | 15))
    }
}

/// The Fisher-Yates shuffle.
fn shuffled(sampler: &mut Sampler, mut labels: Vec<Code>) -> Vec<Code> {
    for last in (1..labels.len()).rev() {
        labels.swap(last, sampler.below(last + 1));
    }
    labels
}
