//! Judging a goal by the puzzle's group, with the simplest reason that holds.

use super::verdict::{Proof, Solvability};
use crate::base::words::grouped;
use crate::group::{Effort, GaveUp, Permutation, ShouldStop};
use crate::puzzle::board::{Board, Goal};
use crate::puzzle::reach::{EFFORT, Reach, follow};
use crate::puzzle::rules::{BLANK, Code};

pub(super) fn judge(
    reach: &Reach,
    start: &Board,
    goal: &Goal,
    should_stop: ShouldStop,
) -> Solvability {
    let has_its_blank = goal.cells.contains(&Some(BLANK));
    let may_end = |walk: &&Vec<usize>| {
        walk.first().is_none_or(|&blank| goal.cells[blank] == has_its_blank.then_some(BLANK))
    };
    let walks: Vec<&Vec<usize>> = reach.walks.iter().filter(may_end).collect();
    let (have, mut effort, mut is_sure) =
        (reach.settled(start), Effort::new(EFFORT, should_stop), true);
    for walk in &walks {
        let question = Question::new(reach, start, &have, goal, walk);
        match question.plain_obstacle() {
            Some(obstacle) if walks.len() == 1 => return obstacle,
            Some(_) => {}
            None => match question.ask_the_chain(&mut effort, should_stop) {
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
            "the moves can make {} boards from the start, and their group shows that none matches the goal",
            grouped(boards)
        ),
        None => "the group of the moves shows that no board made from the start matches the goal"
            .to_owned(),
    };
    Solvability::Unsolvable(Proof::Group, reason)
}

/// The start and the goal, both settled, for one cell on which the blank may end.
struct Question<'a> {
    reach: &'a Reach,
    start: &'a Board,
    have: &'a [Code],
    want: Vec<Option<Code>>,
    /// From the goal's blank to the root.
    walk: &'a [usize],
}

impl<'a> Question<'a> {
    fn new(
        reach: &'a Reach,
        start: &'a Board,
        have: &'a [Code],
        goal: &Goal,
        walk: &'a [usize],
    ) -> Self {
        let mut want = goal.cells.clone();
        walk.first().into_iter().for_each(|&blank| want[blank] = Some(BLANK));
        follow(&mut want, walk.iter());
        Self { reach, start, have, want, walk }
    }

    fn ask_the_chain(&self, effort: &mut Effort, should_stop: ShouldStop) -> Result<bool, GaveUp> {
        self.reach.chain.get(should_stop)?.can_match(self.have, &self.want, effort)
    }

    fn plain_obstacle(&self) -> Option<Solvability> {
        if let Some(reason) = (0..self.have.len()).find_map(|cell| self.shortage_at(cell)) {
            return Some(Solvability::Unsolvable(Proof::Orbit, reason));
        }
        let is_wrong = !self.reach.orbits.allows_parity_of(&self.only_rearrangement()?);
        let reason = "the parity is wrong: this goal needs an odd number of swaps where the moves can only make an even number";
        is_wrong.then(|| Solvability::Unsolvable(Proof::Parity, reason.to_owned()))
    }

    /// Why the label that the goal wants on `cell` is too scarce in its orbit, if it is.
    fn shortage_at(&self, cell: usize) -> Option<String> {
        let (code, orbit) = (self.want[cell]?, || self.reach.orbits.around(cell));
        let had = orbit().filter(|&cell| self.have[cell] == code).count();
        let wanted = orbit().filter(|&cell| self.want[cell] == Some(code)).count();
        if had >= wanted {
            return None;
        }
        let mut unsettled: Vec<usize> = (0..self.have.len()).collect();
        follow(&mut unsettled, self.walk.iter());
        let (cell, label) = (unsettled[cell], self.start.rules.label(code));
        let blank = self
            .walk
            .first()
            .map(|blank| format!("with the blank on cell {blank}, "))
            .unwrap_or_default();
        Some(match had {
            0 => format!("{blank}`{label}` can never be on cell {cell}, where the goal wants it"),
            _ => format!(
                "{blank}cell {cell} and the cells that trade labels with it always hold {had} of `{label}`, and the goal wants {wanted} there"
            ),
        })
    }

    /// The one way to rearrange the orbits into the goal, if no label repeats in one and no cell is open.
    fn only_rearrangement(&self) -> Option<Permutation> {
        let source = |cell: usize| {
            let mut sources = self
                .reach
                .orbits
                .around(cell)
                .filter(|&source| Some(self.have[source]) == self.want[cell]);
            sources.next().filter(|_| sources.next().is_none()).map(|source| source as u8)
        };
        Some(Permutation::new(&(0..self.have.len()).map(source).collect::<Option<Vec<_>>>()?))
    }
}
