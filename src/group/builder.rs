//! Builds the stabiliser chain (see [`chain`](super::chain)) of a *permutation group*: the set of all
//! rearrangements of cells that sequences of some moves, the *generators*, can make. The *chain* is a compact
//! table of the group. Its level `c` stands for the members that leave all cells before `c` in place, and
//! stores one *representative* member for each cell from which they can bring a label to `c`.
//!
//! The method is the Schreier-Sims algorithm, adding one generator at a time as in Knuth (1991). Each pair of
//! a generator and a representative of one level gives a *Schreier generator*, and by Schreier's lemma these
//! together generate the next level. Each is tested, and added to the next level if that level does not
//! contain it yet. The tests are skipped once a level reaches a known upper bound on its size.
//!
//! Building can take seconds. The chain is therefore built only when it is needed, and in short
//! slices of work. A caller that reaches its time limit can stop between slices, and the next
//! caller continues from there.

use std::sync::{Mutex, OnceLock, TryLockError};
use std::time::Duration;

use super::budget::{GaveUp, SLICE, ShouldStop, WorkBudget};
use super::chain::Chain;
use super::giant::orbit_of_giant;
use super::orbits::Orbits;
use super::permutation::Permutation;
use super::random::random_members;

/// The most work that building one chain may take. It is enough for 128 burnt pancakes, and many
/// times what a 6x6x6 cube needs.
const CHAIN_BUDGET: usize = 3_000_000_000;

/// The stabiliser chain of the group that some permutations generate, built on first use. Threads
/// that share this value build the chain only once.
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

    /// Returns the chain, after building whatever part of it is missing.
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
    /// The base-2 logarithm of the largest order that the group's orbits and parities allow.
    max_log_order: f64,
    /// A stack of the generators that are still to be added.
    generators: Vec<Permutation>,
    /// A stack of the levels that have gained a generator, with the deepest level on top.
    unchecked: Vec<Unchecked>,
    work_left: usize,
}

/// A level with new Schreier generators that have not all been tested against the levels below.
struct Unchecked {
    cell: usize,
    max_log_order: f64,
    /// The Schreier generators still to test, each as the indices of a generator and a coset
    /// representative.
    pairs: Box<dyn Iterator<Item = (usize, usize)> + Send>,
}

impl Builder {
    fn new(cells: usize, generators: &[Permutation]) -> Self {
        let (mut chain, orbits) = (Chain::trivial(cells), Orbits::new(cells, generators));
        let mut to_add = Vec::new();
        match orbit_of_giant(cells, &orbits, random_members(cells, generators).take(100)) {
            Some(orbit) => {
                chain.fill_giant(&orbit, orbits.allows_parity_of(&Permutation::cycle(&orbit[..2])))
            }
            // A few random members usually generate the whole group. Adding them first keeps the
            // number of generators on each level small.
            None => {
                to_add.extend(random_members(cells, generators).take(3).chain(generators.to_vec()))
            }
        }
        to_add.reverse();
        Self {
            chain,
            max_log_order: orbits.max_log_order(),
            generators: to_add,
            unchecked: Vec::new(),
            work_left: CHAIN_BUDGET,
        }
    }

    fn is_finished(&self) -> bool {
        self.generators.is_empty() && self.unchecked.is_empty()
    }

    fn run_slice(&mut self) -> Result<(), GaveUp> {
        let mut budget = WorkBudget::new(self.work_left, &|| false);
        while !self.is_finished() && self.work_left - budget.work_left < SLICE {
            self.step(&mut budget)?;
        }
        self.work_left = budget.work_left;
        Ok(())
    }

    /// Tests the next Schreier generator of the deepest unchecked level. If no level is unchecked,
    /// adds the next generator of the group instead.
    fn step(&mut self, budget: &mut WorkBudget) -> Result<(), GaveUp> {
        let Some(Unchecked { cell, max_log_order, pairs }) = self.unchecked.last_mut() else {
            let generator = self.generators.pop();
            let needed = generator.filter(|_| !self.chain.has_reached(0, self.max_log_order));
            return needed.map_or(Ok(()), |generator| self.add(0, generator, budget));
        };
        let cell = *cell;
        self.chain.update_log_order(cell);
        let Some((generator, rep)) =
            pairs.next().filter(|_| !self.chain.has_reached(cell, *max_log_order))
        else {
            self.unchecked.pop();
            return Ok(());
        };
        let member = self.chain.levels[cell].schreier_generator(cell, generator, rep);
        budget.spend(2 * self.chain.levels.len())?;
        self.add(cell + 1, member, budget)
    }

    /// Makes `member` a generator of the level of `cell`, unless that level already contains it.
    fn add(
        &mut self,
        cell: usize,
        member: Permutation,
        budget: &mut WorkBudget,
    ) -> Result<(), GaveUp> {
        if self.chain.contains(cell, member.clone(), budget)? {
            return Ok(());
        }
        let cells = self.chain.levels.len();
        let level = &mut self.chain.levels[cell];
        let old_reps = level.transversal.len();
        level.extend(cell, member);
        let (reps, generators) = (level.transversal.len(), level.generators.len());
        budget.spend(10 * generators * cells + (reps - old_reps) * 1000)?;
        let new_pairs = (0..generators).rev().flat_map(move |generator| {
            let first_rep = if generator + 1 == generators { 0 } else { old_reps };
            (first_rep..reps).map(move |rep| (generator, rep))
        });
        let max_log_order = level.orbits.max_log_order();
        self.unchecked.push(Unchecked { cell, max_log_order, pairs: Box::new(new_pairs) });
        Ok(())
    }
}
