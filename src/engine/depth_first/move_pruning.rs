//! MovePruning duplicate sequences of moves with a state machine (Taylor and Korf, 1993).
//!
//! Where what a sequence of moves does depends only on the *site* it starts from, such as the blank's
//! cell, two sequences can be known to do the same. Depth-first search needs only one: the shorter,
//! or the one that it tries first. The least shortest path to a state holds no other, since to swap
//! it for the one kept would make a lesser path. So every state keeps a shortest path.
//!
//! Sequences are compared from each site by itself, so those that run along an edge are exact too.

use hashbrown::HashSet;

use crate::base::problem::Problem;
use crate::base::report::Stop;
use crate::engine::hashing::Hasher;
use crate::engine::limits::reservation::Reservation;

/// What the machine remembers of a path: the longest end of it that begins a needless sequence.
pub(crate) type PruningState = u32;

const NEEDLESS: PruningState = PruningState::MAX;

pub(crate) struct MovePruning {
    /// By history, then the move's place among the successors. PruningState `s` is a start at site `s`.
    next: Vec<PruningState>,
    moves: usize,
}

/// A sequence of moves that is kept. Its first entries are the empty ones, by site.
struct Sequence<S> {
    site: u32,
    end: S,
    /// The sequence without its last move, and without its first.
    shorter: Option<(PruningState, PruningState)>,
    begins_needless: bool,
}

impl MovePruning {
    /// Compares about the `most` shortest sequences. `origins` has a state for each site, in which
    /// all pieces differ, and none has more than `moves` successors.
    pub fn new<P: Problem>(
        memory: &Reservation,
        problem: &P,
        origins: Vec<P::State>,
        site_of: impl Fn(&P::State) -> usize,
        moves: usize,
        most: usize,
    ) -> Result<Self, Stop> {
        let (mut sequences, mut seen) = (Vec::new(), HashSet::with_hasher(Hasher::default()));
        memory.reserve(&mut sequences, most + (origins.len() + 1) * (moves + 1))?;
        for (end, site) in origins.into_iter().zip(0..) {
            memory.insert(&mut seen, (site, end.clone()))?;
            sequences.push(Sequence { site, end, shorter: None, begins_needless: true });
        }
        let (mut next, mut successors, mut at) = (Vec::new(), Vec::new(), 0);
        while at < sequences.len() && (sequences.len() < most || sequences[at].shorter.is_none()) {
            memory.monitor.check()?;
            memory.reserve(&mut next, moves)?;
            next.resize((at + 1) * moves, NEEDLESS);
            let Sequence { site, shorter, ref end, .. } = sequences[at];
            problem.successors(end, |state| successors.push(state));
            // A stack gives the last successor its turn first.
            for (nth, end) in successors.drain(..).enumerate().rev() {
                let tail = shorter.map_or_else(
                    || site_of(&end) as PruningState,
                    |(_, tail)| next[tail as usize * moves + nth],
                );
                if tail == NEEDLESS {
                    continue;
                } else if memory.insert(&mut seen, (site, end.clone()))? {
                    next[at * moves + nth] = sequences.len() as PruningState;
                    let shorter = Some((at as PruningState, tail));
                    sequences.push(Sequence { site, end, shorter, begins_needless: false });
                } else {
                    sequences[at].begins_needless = true;
                }
            }
            at += 1;
        }
        Ok(Self { next, moves }.shrunk(sequences))
    }

    /// Keeps only the histories that matter. Any other stands for its longest end that does.
    fn shrunk<S>(self, mut sequences: Vec<Sequence<S>>) -> Self {
        for at in (0..sequences.len()).rev() {
            if let Some((head, _)) = sequences[at].shorter {
                sequences[head as usize].begins_needless |= sequences[at].begins_needless;
            }
        }
        let (mut renamed, mut kept) =
            (Vec::<PruningState>::with_capacity(sequences.len()), Vec::new());
        for (at, sequence) in sequences.iter().enumerate() {
            renamed.push(match sequence.shorter {
                Some((_, tail)) if !sequence.begins_needless => renamed[tail as usize],
                _ => {
                    kept.push(at);
                    kept.len() as PruningState - 1
                }
            });
        }
        let rows = kept.into_iter().flat_map(|at| &self.next[at * self.moves..][..self.moves]);
        let next = rows.map(|&to| renamed.get(to as usize).copied().unwrap_or(NEEDLESS));
        Self { next: next.collect(), moves: self.moves }
    }

    /// The history once the `nth` successor is taken; `None` if no search needs that path.
    #[inline(always)]
    pub fn after(&self, history: PruningState, nth: usize) -> Option<PruningState> {
        Some(self.next[history as usize * self.moves + nth]).filter(|&next| next != NEEDLESS)
    }
}
