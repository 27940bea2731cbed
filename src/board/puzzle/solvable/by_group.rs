//! Decides whether a goal can be reached, using the puzzle's *permutation group*: the set of all
//! rearrangements that sequences of its moves can make (see [`reach`](crate::board::puzzle::reach)).
//!
//! Two cheap tests come first, because they give the simplest reasons. One checks that no label has to leave
//! its *orbit*, the set of cells among which it can move. The other checks *parity*: whether the moves allow
//! the even or odd number of swaps that the goal needs. Only if both pass is the group's *stabiliser chain*,
//! a compact table of all its members, built and searched for one that gives the goal.

use crate::base::words::grouped;
use crate::board::puzzle::board::{Board, Goal};
use crate::board::puzzle::reach::{QUERY_BUDGET, Reach, move_blank};
use crate::board::puzzle::rules::{BLANK, Code};
use crate::group::{GaveUp, Permutation, ShouldStop, WorkBudget};
use crate::solver::{Proof, Solvability};

/// Decides whether `start` can reach `goal`. If the goal does not say where the blank ends, each
/// open cell that the blank can reach is tried.
pub(super) fn judge(
    reach: &Reach,
    start: &Board,
    goal: &Goal,
    should_stop: ShouldStop,
) -> Solvability {
    let has_its_blank = goal.cells.contains(&Some(BLANK));
    let may_end = |path: &&Vec<usize>| {
        path.first().is_none_or(|&blank| goal.cells[blank] == has_its_blank.then_some(BLANK))
    };
    let paths: Vec<&Vec<usize>> = reach.paths_to_root.iter().filter(may_end).collect();
    let (have, mut budget, mut is_sure) =
        (reach.normalised(start), WorkBudget::new(QUERY_BUDGET, should_stop), true);
    for path in &paths {
        let query = Query::new(reach, start, &have, goal, path);
        match query.orbit_or_parity_proof() {
            Some(obstacle) if paths.len() == 1 => return obstacle,
            Some(_) => {}
            None => match query.search_chain(&mut budget, should_stop) {
                Ok(true) => return Solvability::Solvable,
                Ok(false) => {}
                Err(GaveUp) => is_sure = false,
            },
        }
    }
    if !is_sure {
        return Solvability::Unknown;
    }
    let boards = reach.count(start, should_stop).and_then(|count| u64::try_from(count).ok());
    let reason = match boards {
        Some(1) => "no move changes the start".to_owned(),
        Some(boards) => format!(
            "the moves can make {} boards from the start, and their group shows that none \
             matches the goal",
            grouped(boards)
        ),
        None => "the group of the moves shows that no board made from the start matches the goal"
            .to_owned(),
    };
    Solvability::Unsolvable(Proof::Group, reason)
}

/// The question whether the start can reach the goal with the blank ending on one particular cell.
/// `have` is the start and `want` is the goal, both normalised by moving the blank to the root of
/// the spanning tree.
struct Query<'a> {
    reach: &'a Reach,
    start: &'a Board,
    have: &'a [Code],
    want: Vec<Option<Code>>,
    /// The path from the blank's final cell to the root. It is empty for named moves.
    path: &'a [usize],
}

impl<'a> Query<'a> {
    fn new(
        reach: &'a Reach,
        start: &'a Board,
        have: &'a [Code],
        goal: &Goal,
        path: &'a [usize],
    ) -> Self {
        let mut want = goal.cells.clone();
        path.first().into_iter().for_each(|&blank| want[blank] = Some(BLANK));
        move_blank(&mut want, path.iter());
        Self { reach, start, have, want, path }
    }

    fn search_chain(
        &self,
        budget: &mut WorkBudget,
        should_stop: ShouldStop,
    ) -> Result<bool, GaveUp> {
        self.reach.chain.get(should_stop)?.can_match(self.have, &self.want, budget)
    }

    fn orbit_or_parity_proof(&self) -> Option<Solvability> {
        if let Some(reason) = (0..self.have.len()).find_map(|cell| self.shortage_at(cell)) {
            return Some(Solvability::Unsolvable(Proof::Orbit, reason));
        }
        let is_wrong = !self.reach.orbits.allows_parity_of(&self.only_rearrangement()?);
        let reason = "the parity is wrong: this goal needs an odd number of swaps where the \
                      moves can only make an even number";
        is_wrong.then(|| Solvability::Unsolvable(Proof::Parity, reason.to_owned()))
    }

    /// Checks whether the orbit of `cell` holds too few copies of the label that the goal wants on
    /// `cell`. If so, returns a sentence that explains it.
    fn shortage_at(&self, cell: usize) -> Option<String> {
        let (code, orbit) = (self.want[cell]?, || self.reach.orbits.orbit_of(cell));
        let had = orbit().filter(|&cell| self.have[cell] == code).count();
        let wanted = orbit().filter(|&cell| self.want[cell] == Some(code)).count();
        if had >= wanted {
            return None;
        }
        let mut original_cells: Vec<usize> = (0..self.have.len()).collect();
        move_blank(&mut original_cells, self.path.iter());
        let (cell, label) = (original_cells[cell], self.start.rules.label(code));
        let blank = self
            .path
            .first()
            .map(|blank| format!("with the blank on cell {blank}, "))
            .unwrap_or_default();
        Some(match had {
            0 => format!("{blank}`{label}` can never be on cell {cell}, where the goal wants it"),
            _ => format!(
                "{blank}cell {cell} and the cells that trade labels with it always hold {had} \
                 of `{label}`, and the goal wants {wanted} there"
            ),
        })
    }

    /// Returns the only permutation that turns the start into the goal while keeping each label in
    /// its orbit. Returns `None` if there may be several, because a label repeats within an orbit
    /// or a cell is open.
    fn only_rearrangement(&self) -> Option<Permutation> {
        let source = |cell: usize| {
            let mut sources = self
                .reach
                .orbits
                .orbit_of(cell)
                .filter(|&source| Some(self.have[source]) == self.want[cell]);
            sources.next().filter(|_| sources.next().is_none()).map(|source| source as u8)
        };
        Some(Permutation::new(&(0..self.have.len()).map(source).collect::<Option<Vec<_>>>()?))
    }
}
