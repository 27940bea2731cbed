//! A stabiliser chain (Sims, 1970), built one generator at a time as in Knuth (1991).
//!
//! Level `c` stands for the members of the group that leave the cells before `c` alone. It keeps one
//! *way* to fill cell `c` from each cell that can supply it. Every member is then exactly one product
//! of a way from each level, which counts the group, tests membership and draws from it.
//!
//! By Schreier's lemma, a level's generators and ways give generators for the next. All of those are
//! tested, unless the level is already as large as its orbits and parities allow.

use super::effort::{Effort, TooHard};
use super::giant::orbit_of_giant;
use super::orbits::Orbits;
use super::permutation::Permutation;
use super::scramble::scrambled;

/// Enough for 128 burnt pancakes, and for a 6x6x6 cube many times over.
const MOST_EFFORT: usize = 3_000_000_000;

pub(crate) struct Chain {
    pub(super) levels: Vec<Level>,
}

pub(super) struct Level {
    generators: Vec<Permutation>,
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
    pub fn new(cells: usize, generators: &[Permutation]) -> Result<Self, TooHard> {
        let mut chain = Self { levels: (0..cells).map(|cell| Level::new(cell, cells)).collect() };
        let orbits = Orbits::new(cells, generators);
        if let Some(orbit) = orbit_of_giant(cells, &orbits, scrambled(cells, generators).take(100))
        {
            chain.fill_giant(&orbit, orbits.allows_parity_of(&Permutation::cycle(&orbit[..2])));
            return Ok(chain);
        }
        let (most, mut effort) = (orbits.log_of_most(), Effort(MOST_EFFORT));
        // A few scrambled members mostly generate the group, and keep each level's generators few.
        for member in scrambled(cells, generators).take(3).chain(generators.iter().cloned()) {
            if !chain.has_reached(0, most) {
                chain.add(0, &member, &mut effort)?;
            }
        }
        Ok(chain)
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
    fn fill_giant(&mut self, orbit: &[usize], has_odd: bool) {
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

    /// Makes the levels from `cell` down those of the group that also has `member`.
    fn add(
        &mut self,
        cell: usize,
        member: &Permutation,
        effort: &mut Effort,
    ) -> Result<(), TooHard> {
        if self.contains(cell, member.clone(), effort)? {
            return Ok(());
        }
        let cells = self.levels.len();
        let level = &mut self.levels[cell];
        let old_ways = level.ways.len();
        level.extend(cell, member.clone());
        let (ways, generators) = (level.ways.len(), level.generators.len());
        effort.spend(10 * generators * cells + (ways - old_ways) * 1000)?;
        let most = level.orbits.log_of_most();
        self.recount(cell);

        let is_new =
            |&(generator, way): &(usize, usize)| generator + 1 == generators || way >= old_ways;
        let pairs =
            (0..generators).rev().flat_map(|generator| (0..ways).map(move |way| (generator, way)));
        for (generator, way) in pairs.filter(is_new) {
            if self.has_reached(cell, most) {
                break;
            }
            let level = &self.levels[cell];
            let mut residue = level.generators[generator].then(&level.ways[way].forth, cell..cells);
            let back = &level.way(residue.source(cell)).expect("the orbit is closed").back;
            residue.after(back, cell..cells);
            effort.spend(2 * cells)?;
            self.add(cell + 1, &residue, effort)?;
            self.recount(cell);
        }
        Ok(())
    }

    /// Whether the levels from `first` down make `rest`, which leaves the cells before that alone.
    fn contains(
        &self,
        first: usize,
        mut rest: Permutation,
        effort: &mut Effort,
    ) -> Result<bool, TooHard> {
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

    fn recount(&mut self, cell: usize) {
        let below = self.levels.get(cell + 1).map_or(0.0, |next| next.log_order);
        self.levels[cell].log_order = below + (self.levels[cell].ways.len() as f64).log2();
    }

    /// The order found so far divides the `most`, so it is that or at most half, whatever the rounding.
    fn has_reached(&self, cell: usize, most: f64) -> bool {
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

    fn add_way(&mut self, source: usize, forth: Permutation) {
        self.way_from[source] = Some(self.ways.len() as u8);
        self.ways.push(Way { back: forth.inverse(), forth });
    }

    /// Adds a generator to the level of `cell`, and a way from each cell that can now supply it.
    fn extend(&mut self, cell: usize, generator: Permutation) {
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
