//! Move pruning with a finite-state machine (Taylor and Korf, 1993).
//!
//! Depth-first search keeps no visited set, so it explores a state again for each path to it. Many of
//! those paths can be ruled out in advance. On a sliding puzzle, what a sequence of moves does depends
//! only on the blank's cell, which is called the *site* here. If two sequences from one site do the
//! same, only the shorter is needed, or the one that is tried first if they are equally long. The other
//! is *redundant*, and the machine recognises every path that ends with a redundant sequence.
//!
//! No state is lost. Take the first of the shortest paths to a state. If it contained a redundant
//! sequence, replacing that would give a shorter or an earlier path.

use std::hash::Hash;

use hashbrown::HashSet;

use crate::base::report::{Side, Stop};
use crate::engine::hashing::Hasher;
use crate::engine::limits::reservation::Reservation;
use crate::engine::moves::Moves;

/// The state of the machine. It stands for the longest suffix of the path that is the beginning of
/// some redundant sequence.
pub(crate) type PruningState = u32;

const REDUNDANT: PruningState = PruningState::MAX;

pub(crate) struct MovePruning {
    /// The next state, by the present one and the move's place among the successors. State `s` is
    /// that of an empty path at site `s`.
    next: Vec<PruningState>,
    moves: usize,
}

/// A sequence of moves that is kept. The list of these begins with the empty one of each site.
struct Sequence<S> {
    site: u32,
    end: S,
    /// The sequence without its last move, and without its first.
    shorter: Option<(PruningState, PruningState)>,
    begins_redundant: bool,
}

impl MovePruning {
    /// Compares about the `most` shortest sequences. `origins` has a state for each site, in which
    /// all pieces differ, and none has more than `moves` successors.
    pub fn new<S: Clone + Eq + Hash>(
        memory: &Reservation,
        problem: &dyn Moves<S>,
        origins: Vec<S>,
        site_of: impl Fn(&S) -> usize,
        moves: usize,
        most: usize,
    ) -> Result<Self, Stop> {
        let (mut sequences, mut seen) = (Vec::new(), HashSet::with_hasher(Hasher::default()));
        memory.reserve(&mut sequences, most + (origins.len() + 1) * (moves + 1))?;
        for (end, site) in origins.into_iter().zip(0..) {
            memory.insert(&mut seen, (site, end.clone()))?;
            sequences.push(Sequence { site, end, shorter: None, begins_redundant: true });
        }
        let (mut next, mut successors, mut at) = (Vec::new(), Vec::new(), 0);
        while at < sequences.len() && (sequences.len() < most || sequences[at].shorter.is_none()) {
            memory.monitor.check()?;
            memory.reserve(&mut next, moves)?;
            next.resize((at + 1) * moves, REDUNDANT);
            let Sequence { site, shorter, ref end, .. } = sequences[at];
            problem.neighbours(Side::Forward, std::slice::from_ref(end), &mut successors);
            // A depth-first search pops the last successor first.
            for (nth, end) in successors.drain(..).enumerate().rev() {
                let tail = shorter.map_or_else(
                    || site_of(&end) as PruningState,
                    |(_, tail)| next[tail as usize * moves + nth],
                );
                if tail == REDUNDANT {
                    continue;
                } else if memory.insert(&mut seen, (site, end.clone()))? {
                    next[at * moves + nth] = sequences.len() as PruningState;
                    let shorter = Some((at as PruningState, tail));
                    sequences.push(Sequence { site, end, shorter, begins_redundant: false });
                } else {
                    sequences[at].begins_redundant = true;
                }
            }
            at += 1;
        }
        Ok(Self { next, moves }.shrunk(sequences))
    }

    /// Keeps only the states that can lead to a redundant sequence. Any other is replaced by its
    /// longest suffix that can.
    fn shrunk<S>(self, mut sequences: Vec<Sequence<S>>) -> Self {
        for at in (0..sequences.len()).rev() {
            if let Some((head, _)) = sequences[at].shorter {
                sequences[head as usize].begins_redundant |= sequences[at].begins_redundant;
            }
        }
        let (mut renamed, mut kept) =
            (Vec::<PruningState>::with_capacity(sequences.len()), Vec::new());
        for (at, sequence) in sequences.iter().enumerate() {
            renamed.push(match sequence.shorter {
                Some((_, tail)) if !sequence.begins_redundant => renamed[tail as usize],
                _ => {
                    kept.push(at);
                    kept.len() as PruningState - 1
                }
            });
        }
        let rows = kept.into_iter().flat_map(|at| &self.next[at * self.moves..][..self.moves]);
        let next = rows.map(|&to| renamed.get(to as usize).copied().unwrap_or(REDUNDANT));
        Self { next: next.collect(), moves: self.moves }
    }

    /// The state after the `nth` successor is taken, or `None` if that path is redundant.
    #[inline(always)]
    pub fn after(&self, state: PruningState, nth: usize) -> Option<PruningState> {
        Some(self.next[state as usize * self.moves + nth]).filter(|&next| next != REDUNDANT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::closure::from_fn;
    use crate::engine::limits::monitor::Monitor;
    use crate::engine::limits::search_limits::Limits;
    use crate::engine::moves::OneWay;

    /// On an open grid, a path that survives pruning goes straight and turns at most once.
    #[test]
    fn one_path_is_left_to_each_point_of_a_grid() -> Result<(), Stop> {
        let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
        let limits = Limits::default();
        let monitor = Monitor::new(&limits);
        let pruning = MovePruning::new(
            &Reservation::new(&monitor, 0),
            &OneWay(&from_fn(steps)),
            vec![(0, 0)],
            |_| 0,
            4,
            100,
        )?;
        let mut paths = vec![((0, 0), 0)];
        for depth in 1..=12 {
            let extend = |&(point, state)| {
                let pruning = &pruning;
                steps(&point)
                    .into_iter()
                    .enumerate()
                    .filter_map(move |(nth, next)| Some((next, pruning.after(state, nth)?)))
            };
            paths = paths.iter().flat_map(extend).collect();
            let ends: HashSet<(i32, i32), Hasher> = paths.iter().map(|&(point, _)| point).collect();
            assert_eq!((paths.len(), ends.len()), (4 * depth, 4 * depth));
        }
        Ok(())
    }
}
