//! Generates random solvable starts to set to students as exercises, and solves them for the answer key.

use std::hash::{BuildHasher, RandomState};

use super::failure::Failure;
use super::verify;
use crate::base::error::Error;
use crate::base::report::{Outcome, Stop};
use crate::base::words::counted;
use crate::platform::clock::Instant;
use crate::records::dealt::{DealtRecord, KeyRow};
use crate::solver::{AnyDomain, Deal, InstanceRef, MAX_BOARDS, Notation, Solver, StateRef, deal};

pub(crate) struct GenerateOptions {
    pub count: usize,
    /// The name of the person who gets each instance. It is empty if no names were given.
    pub names: Vec<String>,
    /// The wanted lengths of the shortest solutions. `count` instances are dealt for each. If this
    /// is empty, any length will do.
    pub depths: Vec<usize>,
    pub seed: u64,
    /// Whether a start may be dealt again, if too few exist.
    pub repeats: bool,
    pub goal: Option<String>,
    /// The notation for the moves in the answer key.
    pub notation: Notation,
}

impl GenerateOptions {
    /// A random seed that is short enough to copy. The clock is hashed because a forked process has
    /// the same hash keys as its parent.
    pub fn new_seed() -> u64 {
        RandomState::new().hash_one(Instant::now()) % 1_000_000_000
    }
}

pub(crate) struct Worksheet<'a> {
    options: &'a GenerateOptions,
    /// An instance with the wanted goal and an arbitrary start.
    sample: InstanceRef,
    goal: String,
    starts: Vec<StateRef>,
    stopped: Option<Stop>,
}

pub(crate) fn generate<'a>(
    solver: &Solver,
    domain: &dyn AnyDomain,
    options: &'a GenerateOptions,
) -> Result<Worksheet<'a>, Error> {
    let sample = domain.with_goal(options.goal.as_deref())?;
    sample.check_notation(options.notation)?;
    let GenerateOptions { count, ref depths, seed, .. } = *options;
    if depths.len() > 1 && !options.names.is_empty() {
        return Err(Error::input("each name gets one board, so give one depth"));
    } else if depths.len() > 1 && count.saturating_mul(depths.len()) > MAX_BOARDS {
        return Err(Error::input(format!("at most {MAX_BOARDS} boards can be dealt at once")));
    }
    let (mut starts, mut stopped) = (Vec::new(), None);
    for depth in depths.iter().copied().map(Some).chain(depths.is_empty().then_some(None)) {
        if stopped.is_none() {
            let (more, cause) =
                deal(solver, &*sample, Deal { count, depth, seed, repeats: options.repeats })?;
            starts.extend(more);
            stopped = cause;
        }
    }
    Ok(Worksheet { options, goal: sample.goal_text(), sample, starts, stopped })
}

impl Worksheet<'_> {
    pub fn records(&self) -> impl Iterator<Item = DealtRecord<'_>> {
        let GenerateOptions { count, ref depths, seed, .. } = *self.options;
        self.starts.iter().enumerate().map(move |(index, start)| DealtRecord {
            name: self.options.names.get(index).map(String::as_str),
            puzzle: self.sample.puzzle_name(),
            start: &**start,
            goal: &self.goal,
            length: depths.get(index / count).copied(),
            seed,
        })
    }

    /// Fails if a limit stopped the deal before it had every instance.
    pub fn check_complete(&self) -> Result<(), Failure> {
        let Some(cause) = self.stopped else { return Ok(()) };
        Err(Failure::stopped(
            cause,
            format!("stopped after {}", counted(self.starts.len(), "board")),
        ))
    }

    /// Solves each instance, and yields its row of the answer key.
    pub fn key(&self, solver: &Solver) -> impl Iterator<Item = Result<KeyRow, Failure>> {
        (1usize..).zip(&self.starts).map(|(number, start)| {
            let instance = self.sample.starting_at(start.clone());
            let outcome = instance.solve(solver, None)?.outcome;
            if let Outcome::Stopped { cause, .. } = outcome {
                return Err(Failure::stopped(
                    cause,
                    format!("no key was written, as board {number} was not solved"),
                ));
            }
            let route = verify::route(
                &*instance,
                outcome.path().unwrap_or_default().to_vec(),
                self.options.notation,
            )?;
            let name =
                self.options.names.get(number - 1).cloned().unwrap_or_else(|| number.to_string());
            Ok(KeyRow { name, instance, route })
        })
    }
}
