//! A *stabiliser chain* (Sims, 1970) describes a *permutation group*: the set of all rearrangements of cells
//! that sequences of some moves can make. The chain is far smaller than a list of the group's members.
//!
//! Level `c` of the chain stands for the members that *fix* (do not move) every cell before `c`. Those
//! members fall into classes called *cosets*, according to the cell from which they bring a label to `c`. The
//! level stores one member of each coset, called a *coset representative*. The list of representatives is the
//! level's *transversal*.
//!
//! Every member of the group is a product of one representative from each level, in exactly one
//! way. That makes it easy to count the members, to test membership and to draw a random member.
//! For example, the group of all permutations of 4 cells has transversals of sizes 4, 3, 2 and 1,
//! and so has 4 · 3 · 2 · 1 = 24 members.

use super::budget::{GaveUp, WorkBudget};
use super::orbits::Orbits;
use super::permutation::Permutation;

pub(crate) struct Chain {
    pub(super) levels: Vec<ChainLevel>,
}

/// The subgroup that fixes every cell before this level's cell.
pub(super) struct ChainLevel {
    pub generators: Vec<Permutation>,
    pub orbits: Orbits,
    /// The coset representatives. The first is the identity.
    pub transversal: Vec<CosetRep>,
    /// For each cell, the index of the representative that brings its label to this level's cell,
    /// if there is one.
    rep_by_source: Vec<Option<u8>>,
    /// The base-2 logarithm of this subgroup's order, as far as the chain has been built.
    log_order: f64,
}

/// A coset representative and its inverse.
pub(super) struct CosetRep {
    pub forward: Permutation,
    inverse: Permutation,
}

impl Chain {
    /// Returns the chain of the group that contains only the identity.
    pub(super) fn trivial(cells: usize) -> Self {
        Self { levels: (0..cells).map(|cell| ChainLevel::new(cell, cells)).collect() }
    }

    /// Returns a member of the group. `random_below(n)` must return a number less than `n`. If
    /// those numbers are uniformly random, so is the member.
    ///
    /// The representatives are sorted before each choice, so that the result depends only on the
    /// group and the numbers, and not on which representatives the chain happens to store.
    pub fn draw(&self, mut random_below: impl FnMut(usize) -> usize) -> Permutation {
        let mut member = Permutation::identity();
        for (cell, level) in self.levels.iter().enumerate() {
            let mut reps: Vec<&CosetRep> = level.transversal.iter().collect();
            reps.sort_by_key(|rep| member.source(rep.forward.source(cell)));
            member = member.then(&reps[random_below(reps.len())].forward, cell..self.levels.len());
        }
        member
    }

    /// Turns a trivial chain into the chain of all even permutations of `orbit` or, with `has_odd`,
    /// of all its permutations. The representatives are 3-cycles in the first case and swaps in the
    /// second.
    pub(super) fn fill_giant(&mut self, orbit: &[usize], has_odd: bool) {
        let (cells, shortest_cycle) = (self.levels.len(), if has_odd { 2 } else { 3 });
        for (cell, level) in self.levels.iter_mut().enumerate() {
            let free = &orbit[orbit.partition_point(|&other| other < cell)..];
            if free.len() < shortest_cycle {
                break;
            }
            level.orbits = Orbits::single(cells, free);
            for &source in free[1..].iter().filter(|_| free[0] == cell) {
                let third = if source == free[1] { free.get(2) } else { free.get(1) };
                level.add_rep(
                    source,
                    Permutation::cycle(&[cell, source, *third.unwrap_or(&0)][..shortest_cycle]),
                );
            }
        }
    }

    /// Tests whether `rest` is in the subgroup of level `first`. `rest` must fix the cells before
    /// `first`.
    ///
    /// The test is known as *sifting*. At each level, `rest` is multiplied by the inverse of a
    /// representative so that it fixes one more cell. It is not a member if the representative is
    /// missing.
    pub(super) fn contains(
        &self,
        first: usize,
        mut rest: Permutation,
        budget: &mut WorkBudget,
    ) -> Result<bool, GaveUp> {
        let cells = self.levels.len();
        for cell in first..cells {
            if rest.source(cell) != cell {
                let Some(rep) = self.levels[cell].rep_for(rest.source(cell)) else {
                    return Ok(false);
                };
                budget.spend(cells - cell)?;
                rest.prepend(&rep.inverse, cell..cells);
            }
        }
        Ok(true)
    }

    pub(super) fn update_log_order(&mut self, cell: usize) {
        let below = self.levels.get(cell + 1).map_or(0.0, |next| next.log_order);
        self.levels[cell].log_order = below + (self.levels[cell].transversal.len() as f64).log2();
    }

    /// Whether the level of `cell` is already as large as `max_log_order` allows.
    ///
    /// The order found so far divides the maximum, so it is either the maximum or at most half of
    /// it. The logarithms are thus equal or at least 1 apart, and rounding errors cannot matter.
    pub(super) fn has_reached(&self, cell: usize, max_log_order: f64) -> bool {
        self.levels[cell].log_order > max_log_order - 0.5
    }
}

impl ChainLevel {
    fn new(cell: usize, cells: usize) -> Self {
        Self {
            generators: Vec::new(),
            orbits: Orbits::new(cells, &[]),
            transversal: vec![CosetRep {
                forward: Permutation::identity(),
                inverse: Permutation::identity(),
            }],
            rep_by_source: (0..cells).map(|source| (source == cell).then_some(0)).collect(),
            log_order: 0.0,
        }
    }

    fn rep_for(&self, source: usize) -> Option<&CosetRep> {
        self.rep_by_source[source].map(|rep| &self.transversal[usize::from(rep)])
    }

    /// Returns the Schreier generator for the generator and the representative with these indices.
    /// It is their product, times the inverse of the representative of that product's coset. The
    /// result fixes `cell`, this level's cell, and so belongs to the next level.
    pub(super) fn schreier_generator(
        &self,
        cell: usize,
        generator: usize,
        rep: usize,
    ) -> Permutation {
        let cells = cell..self.rep_by_source.len();
        let mut member =
            self.generators[generator].then(&self.transversal[rep].forward, cells.clone());
        let inverse = &self.rep_for(member.source(cell)).expect("the orbit is closed").inverse;
        member.prepend(inverse, cells);
        member
    }

    fn add_rep(&mut self, source: usize, forward: Permutation) {
        self.rep_by_source[source] = Some(self.transversal.len() as u8);
        self.transversal.push(CosetRep { inverse: forward.inverse(), forward });
    }

    /// Adds a generator to this level, whose cell is `cell`. Also adds a representative for each
    /// further cell whose label can now be brought to `cell`.
    pub(super) fn extend(&mut self, cell: usize, generator: Permutation) {
        let cells = self.rep_by_source.len();
        self.generators.push(generator);
        self.orbits = Orbits::new(cells, &self.generators);
        let mut next = 0;
        while next < self.transversal.len() {
            for generator in 0..self.generators.len() {
                let generator = &self.generators[generator];
                let source = generator.source(self.transversal[next].forward.source(cell));
                if self.rep_by_source[source].is_none() {
                    let forward = generator.then(&self.transversal[next].forward, cell..cells);
                    self.add_rep(source, forward);
                }
            }
            next += 1;
        }
    }
}
