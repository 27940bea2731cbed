//! A stabiliser chain (Sims, 1970): a description of a permutation group that is far smaller than
//! a list of its members.
//!
//! Level `c` stands for the members of the group that leave the cells before `c` alone. It keeps one
//! *way* to fill cell `c` from each cell that can supply it. Every member is then exactly one product
//! of a way from each level, which counts the group, tests membership and draws from it.

use super::budget::{GaveUp, WorkBudget};
use super::orbits::Orbits;
use super::permutation::Permutation;

pub(crate) struct Chain {
    pub(super) levels: Vec<ChainLevel>,
}

pub(super) struct ChainLevel {
    pub generators: Vec<Permutation>,
    pub orbits: Orbits,
    /// The first leaves the level's cell alone.
    pub transversal: Vec<CosetRep>,
    /// By the cell that supplies this level's.
    rep_by_source: Vec<Option<u8>>,
    /// The base-2 logarithm of the order of the group from here down.
    log_order: f64,
}

pub(super) struct CosetRep {
    pub forward: Permutation,
    inverse: Permutation,
}

impl Chain {
    /// The chain of the group that moves nothing.
    pub(super) fn trivial(cells: usize) -> Self {
        Self { levels: (0..cells).map(|cell| ChainLevel::new(cell, cells)).collect() }
    }

    /// A member, uniformly at random if `below` is. It depends on the group, and not on the ways kept.
    pub fn draw(&self, mut random_below: impl FnMut(usize) -> usize) -> Permutation {
        let mut member = Permutation::identity();
        for (cell, level) in self.levels.iter().enumerate() {
            let mut reps: Vec<&CosetRep> = level.transversal.iter().collect();
            reps.sort_by_key(|rep| member.source(rep.forward.source(cell)));
            member = member.then(&reps[random_below(reps.len())].forward, cell..self.levels.len());
        }
        member
    }

    /// Makes it the chain of all even rearrangements of `orbit`, and of the odd ones if it `has_odd`.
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

    /// Whether the levels from `first` down make `rest`, which leaves the cells before that alone.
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

    /// The order found so far divides the `most`, so it is that or at most half, whatever the rounding.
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

    /// A member of this level, of `cell`, times the way back: it leaves `cell` alone too.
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

    /// Adds a generator to the level of `cell`, and a way from each cell that can now supply it.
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
