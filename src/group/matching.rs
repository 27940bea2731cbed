//! Boards under a group, where labels may repeat and a goal may leave cells open.
//!
//! Many members may then turn one board into another, so one is searched for, a level of the chain
//! at a time (Sims, 1971). Two rules keep that small. Each orbit of the levels below must hold the
//! labels that the goal wants there. And of the members that differ only by a symmetry of the goal,
//! only the least is tried.

use super::budget::{GaveUp, WorkBudget};
use super::chain::Chain;
use super::orbits::Orbits;
use super::permutation::Permutation;

/// A label, or one more that stands for an open cell.
type Colour = usize;

/// By cell: those that a pattern's symmetries, leaving the cells before it alone, can put in its place.
type SymmetryOrbits = Vec<Vec<usize>>;

impl Chain {
    /// Whether some member turns `board` into one that matches `goal`.
    pub fn can_match(
        &self,
        board: &[u8],
        goal: &[Option<u8>],
        budget: &mut WorkBudget,
    ) -> Result<bool, GaveUp> {
        let have: Vec<Colour> = board.iter().map(|&label| label.into()).collect();
        let want: Vec<Option<Colour>> = goal.iter().map(|label| label.map(Colour::from)).collect();
        let search = |symmetry_orbits: &SymmetryOrbits, budget: &mut WorkBudget| {
            let found = Backtrack::new(self, &have, &want).complete(
                0,
                &Permutation::identity(),
                symmetry_orbits,
                budget,
            );
            Ok(found?.is_some())
        };
        // Most searches hardly turn back, and need no symmetries.
        let small_budget =
            &mut WorkBudget::new(4 * board.len() * Backtrack::step_cost(board.len()), &|| false);
        search(&vec![Vec::new(); board.len()], small_budget).or_else(|GaveUp| {
            let pattern: Vec<Colour> =
                want.iter().map(|label| label.map_or(0, |label| label + 1)).collect();
            search(&self.symmetry_orbits(&pattern, budget)?, budget)
        })
    }

    /// How many boards the group makes from `board`; `u128::MAX` for that many or more.
    pub fn count_boards(&self, board: &[u8], budget: &mut WorkBudget) -> Result<u128, GaveUp> {
        let pattern: Vec<Colour> = board.iter().map(|&label| label.into()).collect();
        let mut boards: u128 = 1;
        // From the bottom up, each is the index of one group in another: whole, and never falling.
        for (level, orbit) in self.levels.iter().zip(self.symmetry_orbits(&pattern, budget)?).rev()
        {
            let (reps, symmetries) = (level.transversal.len() as u128, orbit.len() as u128);
            if boards < u128::MAX {
                boards = (boards / symmetries)
                    .saturating_mul(reps)
                    .saturating_add(boards % symmetries * reps / symmetries);
            }
        }
        Ok(boards)
    }

    /// Finds the symmetries of `pattern` from the bottom up, so that those found prune the search for the rest.
    fn symmetry_orbits(
        &self,
        pattern: &[Colour],
        budget: &mut WorkBudget,
    ) -> Result<SymmetryOrbits, GaveUp> {
        let want: Vec<_> = pattern.iter().copied().map(Some).collect();
        let mut search = Backtrack::new(self, pattern, &want);
        let mut orbits = Orbits::new(pattern.len(), &[]);
        let mut symmetry_orbits = vec![Vec::new(); pattern.len()];
        for (cell, level) in self.levels.iter().enumerate().rev() {
            for rep in &level.transversal {
                let source = rep.forward.source(cell);
                if pattern[source] == pattern[cell]
                    && orbits.first_of(source) != orbits.first_of(cell)
                    && let Some(symmetry) =
                        search.complete(cell + 1, &rep.forward, &symmetry_orbits, budget)?
                {
                    orbits.join(&symmetry);
                }
            }
            symmetry_orbits[cell] = orbits.orbit_of(cell).collect();
        }
        Ok(symmetry_orbits)
    }
}

struct Backtrack<'a> {
    chain: &'a Chain,
    have: &'a [Colour],
    want: &'a [Option<Colour>],
    /// Scratch space, by colour and then orbit: the cells that have it, less those that want it.
    surplus: Vec<i16>,
}

impl<'a> Backtrack<'a> {
    fn new(chain: &'a Chain, have: &'a [Colour], want: &'a [Option<Colour>]) -> Self {
        let colours = have.iter().chain(want.iter().flatten()).max().map_or(0, |last| last + 1);
        Self { chain, have, want, surplus: vec![0; colours * have.len()] }
    }

    fn step_cost(cells: usize) -> usize {
        200 + 8 * cells
    }

    /// A member that matches, among those that agree with `begun` on the cells before `first`.
    fn complete(
        &mut self,
        first: usize,
        partial: &Permutation,
        symmetry_orbits: &SymmetryOrbits,
        budget: &mut WorkBudget,
    ) -> Result<Option<Permutation>, GaveUp> {
        let (levels, cells) = (&self.chain.levels, self.have.len());
        budget.spend(Self::step_cost(cells))?;
        let matches = |cell: usize| {
            self.want[cell].is_none_or(|want| want == self.have[partial.source(cell)])
        };
        if (0..cells).all(matches) {
            return Ok(Some(partial.clone()));
        }
        let Some(cell) = (first..cells).find(|&cell| levels[cell].transversal.len() > 1) else {
            return Ok(None);
        };
        let mut choices = self.choices(cell, partial);
        // The least member gives this cell a lower source than its lookalikes, and those before it too.
        choices.truncate((choices.len() + 1).saturating_sub(symmetry_orbits[cell].len()));
        let earlier =
            (0..cell).filter(|&earlier| symmetry_orbits[earlier].binary_search(&cell).is_ok());
        let least = earlier.map(|earlier| partial.source(earlier)).max().unwrap_or(0);
        for (_, rep) in choices.into_iter().filter(|&(source, _)| source >= least) {
            let next = partial.then(rep, cell..cells);
            if let Some(member) = self.complete(cell + 1, &next, symmetry_orbits, budget)? {
                return Ok(Some(member));
            }
        }
        Ok(None)
    }

    /// The ways that give `cell` a fitting label, in order of its source. There are none if any orbit lacks a label.
    fn choices(&mut self, cell: usize, partial: &Permutation) -> Vec<(usize, &'a Permutation)> {
        let Self { chain, have, want, ref mut surplus } = *self;
        let level = &chain.levels[cell];
        let entry = |cell: usize, colour: Colour| colour * have.len() + level.orbits.first_of(cell);
        let had = (0..have.len()).map(|cell| entry(cell, have[partial.source(cell)]));
        let wanted = (0..have.len()).filter_map(|cell| Some(entry(cell, want[cell]?)));
        had.clone().for_each(|entry| surplus[entry] += 1);
        wanted.clone().for_each(|entry| surplus[entry] -= 1);
        let mut choices = Vec::new();
        if wanted.clone().all(|entry| surplus[entry] >= 0) {
            let fits =
                |colour| want[cell].map_or(surplus[entry(cell, colour)] > 0, |want| want == colour);
            let reps = level
                .transversal
                .iter()
                .map(|rep| (partial.source(rep.forward.source(cell)), &rep.forward));
            choices.extend(reps.filter(|&(source, _)| fits(have[source])));
            choices.sort_unstable_by_key(|&(source, _)| source);
        }
        had.chain(wanted).for_each(|entry| surplus[entry] = 0);
        choices
    }
}
