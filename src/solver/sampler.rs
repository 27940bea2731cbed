//! The types for generating random starts, which is called *dealing*: the request ([`Deal`]), the source of
//! random numbers that also collects the results ([`Sampler`]), and the trait by which a puzzle supplies its
//! own ways to pick starts ([`Dealing`]).
//!
//! All randomness comes from the XXH3 hash with the request's seed, so a seed gives the same states on every
//! platform and at any thread count.

use std::collections::HashSet;

use twox_hash::XxHash3_64;

use super::state::{AnyState, StateRef};
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::engine::Monitor;

/// The most instances that one deal, roster or key may have.
pub(crate) const MAX_BOARDS: usize = 1_000_000;

/// A random method gives up after this many tries in a row that deal nothing new.
pub(crate) const MAX_MISSES: usize = 200;

/// A request for random starts, to pass to [`Solver::deal`](crate::Solver::deal).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Deal {
    pub(crate) count: usize,
    pub(crate) depth: Option<usize>,
    pub(crate) seed: u64,
    /// Whether a state may be dealt again, if too few exist.
    pub(crate) repeats: bool,
}

impl Deal {
    /// Asks for `count` distinct starts, at any depth and with seed 0.
    pub fn new(count: usize) -> Self {
        Self { count, depth: None, seed: 0, repeats: false }
    }

    /// Asks only for starts whose shortest solution has exactly this many moves. `None` allows any
    /// depth.
    pub fn depth(self, moves: impl Into<Option<usize>>) -> Self {
        Self { depth: moves.into(), ..self }
    }

    /// Sets the random seed. A seed deals the same starts on every platform.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A random number that depends only on the seed and on `bytes`.
    pub(crate) fn key(self, bytes: &[u8]) -> u64 {
        XxHash3_64::oneshot_with_seed(self.seed, bytes)
    }
}

/// Why a deal produced fewer states than were asked for.
pub(crate) enum Shortfall {
    Stopped(Stop),
    Refused(Error),
}

impl From<Stop> for Shortfall {
    fn from(cause: Stop) -> Self {
        Self::Stopped(cause)
    }
}

/// The ways in which a domain can customise dealing. The choice of method must depend only on the
/// instance and the request, or else a seed would not always deal the same states.
pub(crate) trait Dealing {
    /// How many states may be listed, level by level from the goals, before random methods take
    /// over.
    fn most_listed(&self, _deal: Deal) -> usize {
        2_000_000
    }

    /// The bytes that identify a state, and from which its random key is made.
    fn bytes_of(&self, state: &dyn AnyState) -> Vec<u8> {
        state.to_string().into_bytes()
    }

    /// Deals from a space that is too large to list. Returns false if the domain has no method for
    /// that.
    fn deal_unlisted(&self, _sampler: &mut Sampler) -> Result<bool, Shortfall> {
        Ok(false)
    }

    /// The word for a state in messages, such as "board".
    fn noun(&self) -> &'static str {
        "state"
    }
}

/// A function that searches from a state, and returns its distance to the goal, or `None` if the
/// goal cannot be reached.
pub(crate) type DistanceFn<'a> = &'a dyn Fn(StateRef) -> Result<Option<usize>, Shortfall>;

pub(crate) struct Sampler<'a> {
    pub deal: Deal,
    pub monitor: &'a Monitor<'a>,
    pub domain: &'a dyn Dealing,
    pub distance: DistanceFn<'a>,
    /// How many random numbers have been drawn.
    pub draws: u64,
    pub dealt: Vec<StateRef>,
}

impl Sampler<'_> {
    /// The next random number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.draws += 1;
        ((u128::from(self.deal.key(&self.draws.to_le_bytes())) * bound as u128) >> 64) as usize
    }

    /// Calls `try_one` until it has given enough distinct states.
    pub fn collect(
        &mut self,
        try_one: &mut dyn FnMut(&mut Self) -> Result<Option<StateRef>, Shortfall>,
    ) -> Result<(), Shortfall> {
        let (mut seen, mut misses) = (HashSet::new(), 0);
        while self.dealt.len() < self.deal.count {
            self.monitor.check()?;
            match try_one(self)?.filter(|state| seen.insert(self.domain.bytes_of(&**state))) {
                Some(state) => {
                    self.dealt.push(state);
                    misses = 0;
                }
                None if misses < MAX_MISSES => misses += 1,
                None => {
                    let (found, noun) = (self.dealt.len(), self.domain.noun());
                    return Err(Shortfall::Refused(Error::unsupported(format!(
                        "random search found only {found} such {noun}s, and there are too many {noun}s to list; \
                         ask for fewer, or another depth"
                    ))));
                }
            }
        }
        Ok(())
    }

    /// Fails if the `existing` candidates are fewer than were asked for.
    pub fn ensure_enough(&self, existing: u64) -> Result<(), Shortfall> {
        let (Deal { count, depth, .. }, noun) = (self.deal, self.domain.noun());
        if existing >= count as u64 {
            return Ok(());
        }
        let advice = if existing > 0 { " unless --repeats is given" } else { "" };
        let which = depth.map_or("can be solved".into(), |depth| {
            format!("are exactly {depth} moves from the goal")
        });
        Err(Shortfall::Refused(Error::input(format!(
            "only {existing} of the {noun}s {which}, which is too few to deal {count}{advice}"
        ))))
    }
}
