//! The two things that moves plainly keep: which cells trade labels, and parities among those cells.

use super::permutation::Permutation;

/// The sets of cells among which some permutations move labels.
#[derive(Clone)]
pub(crate) struct Orbits {
    /// By cell: the first cell of its orbit.
    first: Vec<u8>,
    /// A basis of the parities that the permutations make, with a bit for each orbit of several cells.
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

    /// Those in which only the ascending `orbit` trades labels. It says nothing of parities.
    pub(super) fn single(cells: usize, orbit: &[usize]) -> Self {
        let mut orbits = Self::new(cells, &[]);
        orbit.iter().for_each(|&cell| orbits.first[cell] = orbit[0] as u8);
        orbits
    }

    /// Merges the orbits between which `permutation` moves a label. The parities are left as they are.
    pub(super) fn join(&mut self, permutation: &Permutation) {
        for cell in 0..self.first.len() {
            let (a, b) = (self.first[cell], self.first[permutation.source(cell)]);
            if a != b {
                let later = self.first.iter_mut().filter(|first| **first == a.max(b));
                later.for_each(|first| *first = a.min(b));
            }
        }
    }

    /// The first cell of the orbit of `cell`.
    pub fn first_of(&self, cell: usize) -> usize {
        self.first[cell].into()
    }

    pub fn orbit_of(&self, cell: usize) -> impl Iterator<Item = usize> {
        (0..self.first.len()).filter(move |&other| self.first[other] == self.first[cell])
    }

    /// Whether some product of the generators is odd on just the orbits on which `permutation` is.
    pub fn allows_parity_of(&self, permutation: &Permutation) -> bool {
        self.parities_beyond_basis(permutation) == 0
    }

    /// The base-2 logarithm of the order of the largest group that keeps these orbits and parities.
    pub(super) fn max_log_order(&self) -> f64 {
        // An orbit of k cells has 3 · 4 · … · k even arrangements.
        let factors = self.ranks().into_iter().filter(|&rank| rank > 2);
        factors.map(|rank| (rank as f64).log2()).sum::<f64>() + self.parities.len() as f64
    }

    /// Each cell's place in its orbit, from 1.
    fn ranks(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.first.len()];
        let rank = |&first: &u8| {
            sizes[usize::from(first)] += 1;
            sizes[usize::from(first)]
        };
        self.first.iter().map(rank).collect()
    }

    fn parities_beyond_basis(&self, permutation: &Permutation) -> u128 {
        let mut bits = [0; 256];
        let seconds = self.ranks().into_iter().enumerate().filter(|&(_, rank)| rank == 2);
        seconds.enumerate().for_each(|(bit, (cell, _))| bits[self.first_of(cell)] = 1 << bit);
        let (mut parities, mut is_seen) = (0, [false; 256]);
        for start in 0..self.first.len() {
            // A cycle is one swap for each of its cells but the first.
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
