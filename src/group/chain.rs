//! A stabiliser chain (Sims, 1970): a description of a permutation group that is far smaller than
//! a list of its members.
//!
//! Level `c` stands for the members of the group that leave the cells before `c` alone. It keeps one
//! *way* to fill cell `c` from each cell that can supply it. Every member is then exactly one product
//! of a way from each level, which counts the group, tests membership and draws from it.

use super::effort::{Effort, GaveUp};
use super::orbits::Orbits;
use super::permutation::Permutation;

pub(crate) struct Chain {
    pub(super) levels: Vec<Level>,
}

pub(super) struct Level {
    pub generators: Vec<Permutation>,
    pub orbits: Orbits,
    /// The first leaves the level's cell alone.
    pub ways: Vec<Way>,
    /// By the cell that supplies this level's.
    way_from: Vec<Option<u8>>,
    /// The base-2 logarithm of the order of the group from here down.
    log_order: f64,
}

pub(super) struct Way {
    pub forth: Permutation,
    back: Permutation,
}

impl Chain {
    /// The chain of the group that moves nothing.
    pub(super) fn trivial(cells: usize) -> Self {
        Self { levels: (0..cells).map(|cell| Level::new(cell, cells)).collect() }
    }

    /// A member, uniformly at random if `below` is. It depends on the group, and not on the ways kept.
    pub fn draw(&self, mut below: impl FnMut(usize) -> usize) -> Permutation {
        let mut member = Permutation::identity();
        for (cell, level) in self.levels.iter().enumerate() {
            let mut ways: Vec<&Way> = level.ways.iter().collect();
            ways.sort_by_key(|way| member.source(way.forth.source(cell)));
            member = member.then(&ways[below(ways.len())].forth, cell..self.levels.len());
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
            level.orbits = Orbits::of_one(cells, free);
            for &source in free[1..].iter().filter(|_| free[0] == cell) {
                let third = if source == free[1] { free.get(2) } else { free.get(1) };
                level.add_way(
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
        effort: &mut Effort,
    ) -> Result<bool, GaveUp> {
        let cells = self.levels.len();
        for cell in first..cells {
            if rest.source(cell) != cell {
                let Some(way) = self.levels[cell].way(rest.source(cell)) else { return Ok(false) };
                effort.spend(cells - cell)?;
                rest.after(&way.back, cell..cells);
            }
        }
        Ok(true)
    }

    pub(super) fn recount(&mut self, cell: usize) {
        let below = self.levels.get(cell + 1).map_or(0.0, |next| next.log_order);
        self.levels[cell].log_order = below + (self.levels[cell].ways.len() as f64).log2();
    }

    /// The order found so far divides the `most`, so it is that or at most half, whatever the rounding.
    pub(super) fn has_reached(&self, cell: usize, most: f64) -> bool {
        self.levels[cell].log_order > most - 0.5
    }
}

impl Level {
    fn new(cell: usize, cells: usize) -> Self {
        Self {
            generators: Vec::new(),
            orbits: Orbits::new(cells, &[]),
            ways: vec![Way { forth: Permutation::identity(), back: Permutation::identity() }],
            way_from: (0..cells).map(|source| (source == cell).then_some(0)).collect(),
            log_order: 0.0,
        }
    }

    fn way(&self, source: usize) -> Option<&Way> {
        self.way_from[source].map(|way| &self.ways[usize::from(way)])
    }

    /// A member of this level, of `cell`, times the way back: it leaves `cell` alone too.
    pub(super) fn schreier_generator(
        &self,
        cell: usize,
        generator: usize,
        way: usize,
    ) -> Permutation {
        let cells = cell..self.way_from.len();
        let mut member = self.generators[generator].then(&self.ways[way].forth, cells.clone());
        let back = &self.way(member.source(cell)).expect("the orbit is closed").back;
        member.after(back, cells);
        member
    }

    fn add_way(&mut self, source: usize, forth: Permutation) {
        self.way_from[source] = Some(self.ways.len() as u8);
        self.ways.push(Way { back: forth.inverse(), forth });
    }

    /// Adds a generator to the level of `cell`, and a way from each cell that can now supply it.
    pub(super) fn extend(&mut self, cell: usize, generator: Permutation) {
        let cells = self.way_from.len();
        self.generators.push(generator);
        self.orbits = Orbits::new(cells, &self.generators);
        let mut next = 0;
        while next < self.ways.len() {
            for generator in 0..self.generators.len() {
                let generator = &self.generators[generator];
                let source = generator.source(self.ways[next].forth.source(cell));
                if self.way_from[source].is_none() {
                    let forth = generator.then(&self.ways[next].forth, cell..cells);
                    self.add_way(source, forth);
                }
            }
            next += 1;
        }
    }
}
