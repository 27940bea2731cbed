//! Takes a *census*: counts the boards at each distance from a start, and finds some of the farthest. It runs
//! a breadth-first search with one bit for each board until a level is empty.
//!
//! A level is known to be the last only when the next turns out to be empty. So a few boards are
//! saved at every depth, as *candidates* for the farthest.
//!
//! The bitset at depth `d`, called a half, also contains the boards at `d - 2`, `d - 4` and so on.
//! Listing only the new boards takes the half from depth `d - 2`, and keeping that doubles the
//! memory. There is a cheaper way if every board that has a bit is reachable. If `d` is the last
//! depth, the farthest boards are then exactly those missing from the half at `d - 2`. So in that
//! case the candidates are taken from the boards that each half lacks.

use crate::base::report::{FARTHEST_KEPT, Side, Stop};
use crate::board::bitset::{
    BitAddress, BitLayout, BitsetLevels, Lowest, MemoryPlan, NewSegment, Plan, Schedule, SetSize,
    Share,
};
use crate::board::puzzle::Board;
use crate::engine::{Monitor, Reservation};

/// Takes a census in memory. Reports the size of each level to `monitor`, and returns some of the
/// farthest boards.
pub(crate) fn in_memory(
    monitor: &Monitor,
    plan: Plan,
    rule: CandidateRule,
    simd: bool,
    start: &Board,
) -> Result<Vec<Board>, Stop> {
    let layout = BitLayout::new(monitor, plan, 1)?;
    let schedule = Schedule::new(
        Reservation::new(monitor, 0),
        &layout,
        Share::WHOLE,
        rule == CandidateRule::NewStates,
    )?;
    let mut memory_plan =
        MemoryPlan::new(Reservation::new(monitor, 0), &schedule, monitor.bytes_left(), false)?;
    let levels = BitsetLevels::new(monitor, (&layout, &schedule), &mut memory_plan, None, simd);
    let mut counter = LevelCounter::begin(monitor, levels, layout.locate(&start.cells), rule)?;
    while !counter.is_complete() {
        counter.advance(&|| false, &|_| ())?;
        counter.finish_level(counter.levels.found())?;
    }
    Ok(counter
        .farthest()
        .into_iter()
        .map(|address| start.with_cells(layout.board(address)))
        .collect())
}

/// Which boards of a half are saved as candidates for the farthest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CandidateRule {
    /// The boards that were first reached at this depth.
    NewStates,
    /// The boards that have not been reached yet.
    MissingStates,
}

impl CandidateRule {
    /// Chooses the cheaper rule if it is valid for this space. `reachable` returns the number of
    /// reachable boards if that is known, and fails if a limit stops it.
    pub fn for_space(
        plan: &Plan,
        reachable: impl FnOnce() -> Result<Option<u128>, Stop>,
    ) -> Result<Self, Stop> {
        /// The search of a smaller space might end before there is a half from two levels back.
        const MIN_STATES: f64 = 1e5;
        let is_filled = !plan.is_cumulative()
            && plan.states() >= MIN_STATES
            && reachable()?.is_some_and(|count| count as f64 == plan.states());
        Ok(if is_filled { Self::MissingStates } else { Self::NewStates })
    }
}

/// A census in progress: the search, and its candidates for the farthest boards.
pub(super) struct LevelCounter<'a> {
    monitor: &'a Monitor<'a>,
    pub levels: BitsetLevels<'a, BitLayout<'a>>,
    rule: CandidateRule,
    /// The bit indices of the candidates at each of the last few depths, the deepest last.
    candidates: Vec<Vec<u64>>,
    /// The candidates found so far in the half that is being computed.
    next_candidates: Lowest,
}

impl<'a> LevelCounter<'a> {
    const DEPTHS_KEPT: usize = 4;

    pub fn begin(
        monitor: &'a Monitor<'a>,
        levels: BitsetLevels<'a, BitLayout<'a>>,
        start: Option<BitAddress>,
        rule: CandidateRule,
    ) -> Result<Self, Stop> {
        let own = start.filter(|_| levels.schedule.share.process == 0).map(|address| address.bit);
        Ok(Self::resume(
            monitor,
            levels.with_roots(start)?,
            rule,
            vec![Vec::from_iter(own), Vec::new()],
        ))
    }

    /// Continues a census. `candidates` is what [`candidates`](Self::candidates) returned.
    pub fn resume(
        monitor: &'a Monitor<'a>,
        levels: BitsetLevels<'a, BitLayout<'a>>,
        rule: CandidateRule,
        mut candidates: Vec<Vec<u64>>,
    ) -> Self {
        let next_candidates = Lowest::new(FARTHEST_KEPT);
        candidates.pop().into_iter().flatten().for_each(|bit| next_candidates.offer(bit, bit));
        for depth in (0..=levels.depth()).take_while(|&depth| monitor.allows_depth(depth)) {
            monitor.finish_level(Side::Forward, depth, levels.level(depth).states);
        }
        Self { monitor, levels, rule, candidates, next_candidates }
    }

    /// The candidates at each of the last few depths, followed by those of the unfinished level.
    pub fn candidates(&self) -> Vec<Vec<u64>> {
        self.candidates.iter().cloned().chain([self.next_candidates.bits()]).collect()
    }

    pub fn is_complete(&self) -> bool {
        self.levels.width() == 0
    }

    /// Calls [`BitsetLevels::advance`], and collects candidates from the new segments.
    pub fn advance(
        &self,
        should_pause: &(dyn Fn() -> bool + Sync),
        on_progress: &(dyn Fn(usize) + Sync),
    ) -> Result<(), Stop> {
        self.monitor.prove_at_least(self.levels.depth() + 1)?;
        let offer = |first_bit, rows: &[u64]| self.next_candidates.offer_in_order(first_bit, rows);
        let collect_candidates = |new_segment: &NewSegment| {
            match self.rule {
                _ if !self.next_candidates.wants(new_segment.first_bit()) => {}
                CandidateRule::NewStates => new_segment.new_states(offer),
                CandidateRule::MissingStates => new_segment.missing_states(offer),
            }
            Ok(())
        };
        self.levels.advance(&collect_candidates, should_pause, on_progress)
    }

    pub fn finish_level(&mut self, size: SetSize) -> Result<(), Stop> {
        self.levels.finish_level(size)?;
        self.candidates
            .push(std::mem::replace(&mut self.next_candidates, Lowest::new(FARTHEST_KEPT)).bits());
        self.candidates.drain(..self.candidates.len().saturating_sub(Self::DEPTHS_KEPT));
        if !self.is_complete() {
            self.monitor.finish_level(Side::Forward, self.levels.depth(), self.levels.width());
        }
        Ok(())
    }

    /// The first few of the farthest boards that this process holds. The census must be complete.
    pub fn farthest(&self) -> Vec<BitAddress> {
        // The last list of candidates belongs to the empty level. The farthest boards were new one
        // level before that, and were missing two levels earlier still.
        let back = if self.rule == CandidateRule::NewStates { 1 } else { 3 };
        let half = self.levels.next_half();
        self.candidates[self.candidates.len() - 1 - back]
            .iter()
            .map(|&bit| BitAddress { half, bit })
            .collect()
    }
}
