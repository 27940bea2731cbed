//! Building a stabiliser chain with the Schreier-Sims algorithm, one generator at a time as in Knuth (1991).
//!
//! By Schreier's lemma, a level's generators and ways give generators for the next level. All of
//! those are tested, unless the level is already as large as its orbits and parities allow.
//!
//! That can take seconds. So the chain is built only when it is asked for, and in slices: a caller
//! that reaches its time limit can stop, and the next caller goes on from there.

use std::sync::{Mutex, OnceLock, TryLockError};
use std::time::Duration;

use super::chain::Chain;
use super::effort::{Effort, GaveUp, SLICE, ShouldStop};
use super::giant::orbit_of_giant;
use super::orbits::Orbits;
use super::permutation::Permutation;
use super::scramble::scrambled;

/// Enough for 128 burnt pancakes, and for a 6x6x6 cube many times over.
const MOST_EFFORT: usize = 3_000_000_000;

/// The chain of the group that some permutations generate. Threads that share it build it once.
pub(crate) struct LazyChain {
    cells: usize,
    generators: Vec<Permutation>,
    builder: Mutex<Option<Builder>>,
    finished: OnceLock<Result<Chain, GaveUp>>,
}

impl LazyChain {
    pub fn new(cells: usize, generators: Vec<Permutation>) -> Self {
        Self { cells, generators, builder: Mutex::new(None), finished: OnceLock::new() }
    }

    pub fn get(&self, should_stop: ShouldStop) -> Result<&Chain, GaveUp> {
        while self.finished.get().is_none() {
            match self.builder.try_lock() {
                Ok(mut builder) if self.finished.get().is_none() => self.build_slice(&mut builder),
                Ok(_) => {}
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
                Err(TryLockError::Poisoned(_)) => break,
            }
            if self.finished.get().is_none() && should_stop() {
                break;
            }
        }
        self.finished.get().and_then(|chain| chain.as_ref().ok()).ok_or(GaveUp)
    }

    fn build_slice(&self, kept: &mut Option<Builder>) {
        let mut builder = kept.take().unwrap_or_else(|| Builder::new(self.cells, &self.generators));
        match builder.run_slice() {
            Ok(()) if !builder.is_finished() => *kept = Some(builder),
            ended => drop(self.finished.set(ended.map(|()| builder.chain))),
        }
    }
}

struct Builder {
    chain: Chain,
    /// The base-2 logarithm of the greatest order that the whole group could have.
    log_of_most: f64,
    /// The generators that are still to be added, the next one last.
    generators: Vec<Permutation>,
    /// The levels that have gained a generator, the deepest last.
    unchecked: Vec<Unchecked>,
    cells_left: usize,
}

/// A level whose new Schreier generators are not all known to be in the levels below it.
struct Unchecked {
    cell: usize,
    log_of_most: f64,
    /// The generator and the way of each of those that are left.
    pairs: Box<dyn Iterator<Item = (usize, usize)> + Send>,
}

impl Builder {
    fn new(cells: usize, generators: &[Permutation]) -> Self {
        let (mut chain, orbits) = (Chain::trivial(cells), Orbits::new(cells, generators));
        let mut to_add = Vec::new();
        match orbit_of_giant(cells, &orbits, scrambled(cells, generators).take(100)) {
            Some(orbit) => {
                chain.fill_giant(&orbit, orbits.allows_parity_of(&Permutation::cycle(&orbit[..2])))
            }
            // A few scrambled members mostly generate the group, and keep each level's generators few.
            None => to_add.extend(scrambled(cells, generators).take(3).chain(generators.to_vec())),
        }
        to_add.reverse();
        Self {
            chain,
            log_of_most: orbits.log_of_most(),
            generators: to_add,
            unchecked: Vec::new(),
            cells_left: MOST_EFFORT,
        }
    }

    fn is_finished(&self) -> bool {
        self.generators.is_empty() && self.unchecked.is_empty()
    }

    fn run_slice(&mut self) -> Result<(), GaveUp> {
        let mut effort = Effort::new(self.cells_left, &|| false);
        while !self.is_finished() && self.cells_left - effort.cells_left < SLICE {
            self.step(&mut effort)?;
        }
        self.cells_left = effort.cells_left;
        Ok(())
    }

    /// Adds the next Schreier generator of the deepest unchecked level, or else the next generator.
    fn step(&mut self, effort: &mut Effort) -> Result<(), GaveUp> {
        let Some(Unchecked { cell, log_of_most, pairs }) = self.unchecked.last_mut() else {
            let generator = self.generators.pop();
            let needed = generator.filter(|_| !self.chain.has_reached(0, self.log_of_most));
            return needed.map_or(Ok(()), |generator| self.add(0, generator, effort));
        };
        let cell = *cell;
        self.chain.recount(cell);
        let Some((generator, way)) =
            pairs.next().filter(|_| !self.chain.has_reached(cell, *log_of_most))
        else {
            self.unchecked.pop();
            return Ok(());
        };
        let member = self.chain.levels[cell].schreier_generator(cell, generator, way);
        effort.spend(2 * self.chain.levels.len())?;
        self.add(cell + 1, member, effort)
    }

    /// Makes `member` a generator of the level of `cell`, unless that level already contains it.
    fn add(&mut self, cell: usize, member: Permutation, effort: &mut Effort) -> Result<(), GaveUp> {
        if self.chain.contains(cell, member.clone(), effort)? {
            return Ok(());
        }
        let cells = self.chain.levels.len();
        let level = &mut self.chain.levels[cell];
        let old_ways = level.ways.len();
        level.extend(cell, member);
        let (ways, generators) = (level.ways.len(), level.generators.len());
        effort.spend(10 * generators * cells + (ways - old_ways) * 1000)?;
        let new_pairs = (0..generators).rev().flat_map(move |generator| {
            let first_way = if generator + 1 == generators { 0 } else { old_ways };
            (first_way..ways).map(move |way| (generator, way))
        });
        let log_of_most = level.orbits.log_of_most();
        self.unchecked.push(Unchecked { cell, log_of_most, pairs: Box::new(new_pairs) });
        Ok(())
    }
}
