//! Growing one ball until it stops growing, and keeping track of its farthest boards.
//!
//! No level is known to be the last until the next is empty, so a few boards of each are *marked*.
//! To tell a level's own boards takes the half from two levels before, which doubles the memory. But
//! where every board is reached, the farthest are just those that that half lacked: so mark those.

use crate::base::report::{FARTHEST_KEPT, Side, Stop};
use crate::bitset::{
    BitAddress, BitLayout, BitsetLevels, Lowest, MemoryPlan, NewSegment, Plan, Schedule, SetSize,
    Share,
};
use crate::engine::{Monitor, Reservation};
use crate::puzzle::Board;

/// Records each level with the monitor, and returns some of the last.
pub(crate) fn in_memory(
    monitor: &Monitor,
    plan: Plan,
    marks: Marks,
    simd: bool,
    start: &Board,
) -> Result<Vec<Board>, Stop> {
    let layout = BitLayout::new(monitor, plan, 1)?;
    let schedule =
        Schedule::new(Reservation::new(monitor, 0), &layout, Share::WHOLE, marks == Marks::New)?;
    let mut memory_plan =
        MemoryPlan::new(Reservation::new(monitor, 0), &schedule, monitor.bytes_left(), false)?;
    let levels = BitsetLevels::new(monitor, (&layout, &schedule), &mut memory_plan, None, simd);
    let mut count = Count::begin(monitor, levels, layout.locate(&start.cells), marks)?;
    while !count.is_complete() {
        count.advance(&|| false, &|_| ())?;
        count.finish_level(count.levels.found())?;
    }
    Ok(count
        .farthest()
        .into_iter()
        .map(|address| start.with_cells(layout.board(address)))
        .collect())
}

/// Which boards of a half are marked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marks {
    New,
    Missing,
}

impl Marks {
    /// `reachable` counts the boards that can be reached, unless a limit stops it.
    pub fn for_space(
        plan: &Plan,
        reachable: impl FnOnce() -> Result<Option<u128>, Stop>,
    ) -> Result<Self, Stop> {
        /// A smaller space may end before it has a half from two levels back.
        const LEAST_STATES: f64 = 1e5;
        let is_filled = !plan.is_cumulative()
            && plan.states() >= LEAST_STATES
            && reachable()?.is_some_and(|count| count as f64 == plan.states());
        Ok(if is_filled { Self::Missing } else { Self::New })
    }
}

pub(super) struct Count<'a> {
    monitor: &'a Monitor<'a>,
    pub levels: BitsetLevels<'a, BitLayout<'a>>,
    marks: Marks,
    /// The bits marked in the last few halves, the newest last.
    marked: Vec<Vec<u64>>,
    /// And in the half under way.
    marking: Lowest,
}

impl<'a> Count<'a> {
    const MARKED_HALVES: usize = 4;

    pub fn begin(
        monitor: &'a Monitor<'a>,
        levels: BitsetLevels<'a, BitLayout<'a>>,
        start: Option<BitAddress>,
        marks: Marks,
    ) -> Result<Self, Stop> {
        let own = start.filter(|_| levels.schedule.share.process == 0).map(|address| address.bit);
        Ok(Self::resume(
            monitor,
            levels.with_roots(start)?,
            marks,
            vec![Vec::from_iter(own), Vec::new()],
        ))
    }

    /// `marked` is what [`marked`](Self::marked) gave.
    pub fn resume(
        monitor: &'a Monitor<'a>,
        levels: BitsetLevels<'a, BitLayout<'a>>,
        marks: Marks,
        mut marked: Vec<Vec<u64>>,
    ) -> Self {
        let marking = Lowest::new(FARTHEST_KEPT);
        marked.pop().into_iter().flatten().for_each(|bit| marking.offer(bit, bit));
        for depth in (0..=levels.depth()).take_while(|&depth| monitor.allows_depth(depth)) {
            monitor.finish_level(Side::Forward, depth, levels.level(depth).states);
        }
        Self { monitor, levels, marks, marked, marking }
    }

    pub fn marked(&self) -> Vec<Vec<u64>> {
        self.marked.iter().cloned().chain([self.marking.bits()]).collect()
    }

    pub fn is_complete(&self) -> bool {
        self.levels.width() == 0
    }

    /// As [`BitsetLevels::advance`].
    pub fn advance(
        &self,
        should_pause: &(dyn Fn() -> bool + Sync),
        on_progress: &(dyn Fn(usize) + Sync),
    ) -> Result<(), Stop> {
        self.monitor.prove_at_least(self.levels.depth() + 1)?;
        let offer = |first_bit, rows: &[u64]| self.marking.offer_in_order(first_bit, rows);
        let mark = |new_segment: &NewSegment| {
            match self.marks {
                _ if !self.marking.wants(new_segment.first_bit()) => {}
                Marks::New => new_segment.new_states(offer),
                Marks::Missing => new_segment.missing_states(offer),
            }
            Ok(())
        };
        self.levels.advance(&mark, should_pause, on_progress)
    }

    pub fn finish_level(&mut self, size: SetSize) -> Result<(), Stop> {
        self.levels.finish_level(size)?;
        self.marked.push(std::mem::replace(&mut self.marking, Lowest::new(FARTHEST_KEPT)).bits());
        self.marked.drain(..self.marked.len().saturating_sub(Self::MARKED_HALVES));
        if !self.is_complete() {
            self.monitor.finish_level(Side::Forward, self.levels.depth(), self.levels.width());
        }
        Ok(())
    }

    /// This process's first few of the farthest boards, once the census is complete.
    pub fn farthest(&self) -> Vec<BitAddress> {
        let back = if self.marks == Marks::New { 1 } else { 3 };
        let half = self.levels.next_half();
        self.marked[self.marked.len() - 1 - back]
            .iter()
            .map(|&bit| BitAddress { half, bit })
            .collect()
    }
}
