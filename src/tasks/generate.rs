//! Generates random solvable starts to set to students as exercises, and solves them for the answer key.

use std::hash::{BuildHasher, RandomState};

use super::failure::Failure;
use super::verify;
use crate::base::error::Error;
use crate::base::report::{Outcome, Stop};
use crate::base::words::counted;
use crate::platform::clock::Instant;
use crate::records::dealt::{DealtRecord, KeyRow};
use crate::solver::MAX_MISSES;
use crate::solver::{AnyDomain, Deal, InstanceRef, MAX_BOARDS, Notation, Solver, StateRef, deal};
use std::collections::HashSet;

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
    /// If each start has a goal of its own: an instance with that goal, and the goal as text.
    own_goals: Vec<(InstanceRef, String)>,
    stopped: Option<Stop>,
}

pub(crate) fn generate<'a>(
    solver: &Solver,
    domain: &dyn AnyDomain,
    options: &'a GenerateOptions,
) -> Result<Worksheet<'a>, Error> {
    let random = domain.with_random_goal(0).filter(|_| options.goal.is_none());
    let has_random_goals = random.is_some();
    let sample = random.map_or_else(|| domain.with_goal(options.goal.as_deref()), Ok)?;
    sample.check_notation(options.notation)?;
    let GenerateOptions { count, ref depths, seed, .. } = *options;
    if depths.len() > 1 && !options.names.is_empty() {
        return Err(Error::input("each name gets one board, so give one depth"));
    } else if (depths.len() > 1 || has_random_goals)
        && count.saturating_mul(depths.len().max(1)) > MAX_BOARDS
    {
        return Err(Error::input(format!("at most {MAX_BOARDS} boards can be dealt at once")));
    }
    let (starts, own_goals, stopped) = Default::default();
    let mut sheet =
        Worksheet { options, goal: sample.goal_text(), sample, starts, own_goals, stopped };
    for depth in depths.iter().copied().map(Some).chain(depths.is_empty().then_some(None)) {
        let wanted = Deal { count, depth, seed, repeats: options.repeats };
        if sheet.stopped.is_none() && has_random_goals {
            sheet.deal_pairs(solver, domain, wanted)?;
        } else if sheet.stopped.is_none() {
            let (starts, cause) = deal(solver, &*sheet.sample, wanted)?;
            sheet.starts.extend(starts);
            sheet.stopped = cause;
        }
    }
    Ok(sheet)
}

impl Worksheet<'_> {
    /// Deals distinct pairs: each has a random goal, and then a random start for that goal.
    fn deal_pairs(
        &mut self,
        solver: &Solver,
        domain: &dyn AnyDomain,
        wanted: Deal,
    ) -> Result<(), Error> {
        let (first, started, mut seen, mut misses) =
            (self.starts.len(), Instant::now(), HashSet::new(), 0);
        let mut randoms = (0u64..).map(|draw| wanted.key(&draw.to_le_bytes()));
        // The last few pairs of a small graph take many tries to find.
        while seen.len() < wanted.count
            && misses <= MAX_MISSES + 20 * seen.len()
            && self.stopped.is_none()
        {
            let instance = randoms
                .next()
                .and_then(|random| domain.with_random_goal(random))
                .expect("the domain has random goals");
            let solver = solver.limited(|limits| *limits = limits.remaining(started, 0));
            self.stopped = solver.limits.check_running(Instant::now()).err();
            let one = Deal { count: 1, seed: randoms.next().unwrap_or_default(), ..wanted };
            // A goal may have no start at the wanted depth.
            let (starts, cause) = deal(&solver, &*instance, one).unwrap_or_default();
            (self.stopped, misses) = (self.stopped.or(cause), misses + 1);
            for start in starts
                .into_iter()
                .filter(|start| seen.insert((start.to_string(), instance.goal_text())))
            {
                self.starts.push(start);
                self.own_goals.push((instance.clone(), instance.goal_text()));
                misses = 0;
            }
        }
        let missing = if self.stopped.is_none() { wanted.count - seen.len() } else { 0 };
        if missing > 0 && (seen.is_empty() || !wanted.repeats) {
            return Err(Error::input(format!(
                "random search found only {} such pairs; ask for fewer, for another depth, or for --repeats",
                seen.len()
            )));
        }
        for again in first..first + missing {
            self.starts.push(self.starts[again].clone());
            self.own_goals.push(self.own_goals[again].clone());
        }
        Ok(())
    }

    pub fn records(&self) -> impl Iterator<Item = DealtRecord<'_>> {
        let GenerateOptions { count, ref depths, seed, .. } = *self.options;
        self.starts.iter().enumerate().map(move |(index, start)| DealtRecord {
            name: self.options.names.get(index).map(String::as_str),
            puzzle: self.sample.puzzle_name(),
            start: &**start,
            goal: self.own_goals.get(index).map_or(&self.goal, |(_, goal)| goal),
            is_goal_own: !self.own_goals.is_empty(),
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
            let instance = self
                .own_goals
                .get(number - 1)
                .map_or(&self.sample, |(own, _)| own)
                .starting_at(start.clone());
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
