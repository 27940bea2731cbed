//! Decides whether a board can reach a goal, and counts the boards that it can reach, from the puzzle's
//! *group*: the set of all permutations of the cells that its moves can make. The group is given as a
//! *stabiliser chain*, a table with one level for each cell. Choosing one entry from each level gives each
//! member exactly once.
//!
//! Labels may repeat, and the goal may leave cells open. Many permutations may then turn the board into the
//! goal, so one membership test is not enough. Instead, a backtracking search builds a member by choosing an
//! entry at each level, which settles the label of that level's cell (Sims, 1971). Two pruning rules keep
//! that search small:
//!
//! - The remaining levels move labels only within certain sets of cells, their *orbits*. Each orbit must
//!   therefore already hold the labels that the goal wants in it.
//! - A *symmetry* of the goal is a member that leaves the goal unchanged, for example by swapping two equal
//!   labels. Of members that differ only by a symmetry, only the lexicographically least is tried.

use super::budget::{GaveUp, WorkBudget};
use super::chain::Chain;
use super::orbits::Orbits;
use super::permutation::Permutation;

/// What a cell of a *pattern* (a board or a goal) holds: a label, or an extra value for an open
/// cell.
type Colour = usize;

/// For each cell `c`, the orbit of `c` under those symmetries of a pattern that fix all cells
/// before `c`. Each orbit is sorted. Empty lists turn off pruning by symmetry.
type SymmetryOrbits = Vec<Vec<usize>>;

impl Chain {
    /// Whether some member of the group turns `board` into a board that matches `goal`.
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
        // Most searches hardly backtrack, so first try briefly without computing the symmetries.
        let small_budget =
            &mut WorkBudget::new(4 * board.len() * Backtrack::step_cost(board.len()), &|| false);
        search(&vec![Vec::new(); board.len()], small_budget).or_else(|GaveUp| {
            let pattern: Vec<Colour> =
                want.iter().map(|label| label.map_or(0, |label| label + 1)).collect();
            search(&self.symmetry_orbits(&pattern, budget)?, budget)
        })
    }

    /// Counts the boards that the group can make from `board`, saturating at `u128::MAX`. The count
    /// is the order of the group divided by the number of symmetries of `board`.
    pub fn count_boards(&self, board: &[u8], budget: &mut WorkBudget) -> Result<u128, GaveUp> {
        let pattern: Vec<Colour> = board.iter().map(|&label| label.into()).collect();
        let mut boards: u128 = 1;
        // Going from the last level to the first, `boards` is always that quotient for the level's
        // subgroup. So it is always a whole number, and it never decreases, which makes saturating
        // safe.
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

    /// Computes the [`SymmetryOrbits`] of `pattern`. It works from the last level to the first, so
    /// that the symmetries already found prune the search for the others.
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

/// The backtracking search for a member that turns the colours `have` into the colours `want`.
struct Backtrack<'a> {
    chain: &'a Chain,
    have: &'a [Colour],
    want: &'a [Option<Colour>],
    /// Scratch space, indexed by colour and then by orbit: the number of cells that have the
    /// colour, minus the number that want it.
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

    /// Searches for a member that turns `have` into `want`, and that agrees with `partial` on the
    /// cells before `first`.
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
        // Prune by symmetry. In the least member, this cell has a lower source than the other cells
        // of its symmetry orbit, so the highest sources must be left for those cells. For the same
        // reason, its source is higher than that of any earlier cell whose symmetry orbit contains
        // it.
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

    /// Returns the coset representatives that bring an acceptable label to `cell`, each with the
    /// cell that the label comes from, and sorted by that cell. Returns none if some orbit lacks a
    /// label that the goal wants in it.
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
