//! Computes two cheap facts about a set of moves, their orbits and parities. These prove some goals
//! unreachable without a search, and give an upper bound on the number of permutations that the moves can
//! make.
//!
//! An *orbit* is a set of cells among which the moves carry labels. No label ever leaves its orbit.
//! Within each orbit, a permutation is *even* or *odd*, according to the number of swaps that make
//! it. The moves may allow only some combinations of these parities. On Rubik's cube, for example,
//! the corner pieces are permuted oddly exactly when the edge pieces are.

use super::permutation::Permutation;

/// The orbits and the possible parities of the group that some permutations generate.
#[derive(Clone)]
pub(crate) struct Orbits {
    /// For each cell, the lowest cell of its orbit.
    first: Vec<u8>,
    /// A *parity vector* has one bit for each orbit of two or more cells, which is set if a
    /// permutation is odd on that orbit. This is a basis, under XOR, of the group's parity vectors.
    parities: Vec<u128>,
}

impl Orbits {
    pub fn new(cells: usize, generators: &[Permutation]) -> Self {
        let mut orbits = Self { first: (0..=u8::MAX).take(cells).collect(), parities: Vec::new() };
        generators.iter().for_each(|generator| orbits.join(generator));
        for generator in generators {
            let new = orbits.parities_beyond_basis(generator);
            orbits.parities.extend((new != 0).then_some(new));
        }
        orbits
    }

    /// Returns orbits in which the cells of `orbit` are together and every other cell is alone.
    /// `orbit` must be sorted. No parities are recorded.
    pub(super) fn single(cells: usize, orbit: &[usize]) -> Self {
        let mut orbits = Self::new(cells, &[]);
        orbit.iter().for_each(|&cell| orbits.first[cell] = orbit[0] as u8);
        orbits
    }

    /// Merges the orbits between which `permutation` moves a label. The parities are not updated.
    pub(super) fn join(&mut self, permutation: &Permutation) {
        for cell in 0..self.first.len() {
            let (a, b) = (self.first[cell], self.first[permutation.source(cell)]);
            if a != b {
                let later = self.first.iter_mut().filter(|first| **first == a.max(b));
                later.for_each(|first| *first = a.min(b));
            }
        }
    }

    /// The lowest cell in the orbit of `cell`, which identifies the orbit.
    pub fn first_of(&self, cell: usize) -> usize {
        self.first[cell].into()
    }

    pub fn orbit_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        (0..self.first.len()).filter(move |&other| self.first[other] == self.first[cell])
    }

    /// Whether some member of the group has the same parity as `permutation` on every orbit.
    pub fn allows_parity_of(&self, permutation: &Permutation) -> bool {
        self.parities_beyond_basis(permutation) == 0
    }

    /// The base-2 logarithm of the order of the largest group with these orbits and parities.
    pub(super) fn max_log_order(&self) -> f64 {
        // An orbit of k cells has k!/2 = 3 · 4 · … · k even permutations. Each vector in the basis
        // of parities doubles the total.
        let factors = self.ranks().into_iter().filter(|&rank| rank > 2);
        factors.map(|rank| (rank as f64).log2()).sum::<f64>() + self.parities.len() as f64
    }

    /// Returns each cell's position within its orbit, counted from 1.
    fn ranks(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.first.len()];
        let rank = |&first: &u8| {
            sizes[usize::from(first)] += 1;
            sizes[usize::from(first)]
        };
        self.first.iter().map(rank).collect()
    }

    /// Returns the parity vector of `permutation`, reduced by the basis as in Gaussian elimination.
    /// The result is 0 exactly when the basis can make that vector.
    fn parities_beyond_basis(&self, permutation: &Permutation) -> u128 {
        let mut bits = [0; 256];
        let seconds = self.ranks().into_iter().enumerate().filter(|&(_, rank)| rank == 2);
        seconds.enumerate().for_each(|(bit, (cell, _))| bits[self.first_of(cell)] = 1 << bit);
        let (mut parities, mut is_seen) = (0, [false; 256]);
        for start in 0..self.first.len() {
            // A cycle of k cells takes k − 1 swaps: one for each cell after the first.
            let mut cell = permutation.source(start);
            is_seen[start] = true;
            while !std::mem::replace(&mut is_seen[cell], true) {
                parities ^= bits[self.first_of(cell)];
                cell = permutation.source(cell);
            }
        }
        self.parities.iter().fold(parities, |rest, known| rest.min(rest ^ known))
    }
}
