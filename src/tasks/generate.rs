//! Dealing boards to set as exercises, and their answer key.

use std::hash::{BuildHasher, RandomState};

use super::failure::Failure;
use super::verify;
use crate::base::error::Error;
use crate::base::report::Outcome;
use crate::base::words::counted;
use crate::board::puzzle::{BoardInstance, Goal};
use crate::board::solve::Dealt;
use crate::board::text::Puzzle;
use crate::platform::clock::Instant;
use crate::records::dealt::{DealtRecord, KeyRow};
use crate::solver::{AnyInstance, Deal, MAX_BOARDS, Notation, Solver};

pub(crate) struct GenerateOptions {
    pub count: usize,
    /// Who gets each board, if anyone is named.
    pub names: Vec<String>,
    /// The lengths of the shortest solutions, with `count` boards for each. Left empty, they are any.
    pub depths: Vec<usize>,
    pub seed: u64,
    pub goal: Option<String>,
    /// How the key writes moves.
    pub notation: Notation,
}

impl GenerateOptions {
    /// A short one, which is easy to copy. A forked process has its parent's hash keys, but another clock.
    pub fn new_seed() -> u64 {
        RandomState::new().hash_one(Instant::now()) % 1_000_000_000
    }
}

pub(crate) struct Worksheet<'a> {
    options: &'a GenerateOptions,
    goal: Goal,
    dealt: Dealt,
}

pub(crate) fn generate<'a>(
    solver: &Solver,
    puzzle: &Puzzle,
    options: &'a GenerateOptions,
) -> Result<Worksheet<'a>, Error> {
    let sample = puzzle.origin()?;
    let goal = puzzle.goal(&sample, options.goal.as_deref())?;
    sample.check_notation(options.notation)?;
    let GenerateOptions { count, ref depths, seed, .. } = *options;
    if depths.len() > 1 && !options.names.is_empty() {
        return Err(Error::input("each name gets one board, so give one depth"));
    } else if depths.len() > 1 && count.saturating_mul(depths.len()) > MAX_BOARDS {
        return Err(Error::input(format!("at most {MAX_BOARDS} boards can be dealt at once")));
    }
    let deal = |depth: Option<&usize>| {
        solver.deal(&sample, &goal, Deal::new(count).depth(depth.copied()).seed(seed))
    };
    let mut dealt = deal(depths.first())?;
    for depth in depths.iter().skip(1) {
        if dealt.stopped.is_none() {
            let more = deal(Some(depth))?;
            dealt.boards.extend(more.boards);
            dealt.stopped = more.stopped;
        }
    }
    Ok(Worksheet { options, dealt, goal })
}

impl Worksheet<'_> {
    pub fn records(&self) -> impl Iterator<Item = DealtRecord<'_>> {
        let GenerateOptions { count, ref depths, seed, .. } = *self.options;
        self.dealt.boards.iter().enumerate().map(move |(index, start)| DealtRecord {
            name: self.options.names.get(index).map(String::as_str),
            puzzle: start.puzzle_name(),
            start,
            goal: &self.goal,
            length: depths.get(index / count).copied(),
            seed,
        })
    }

    /// Fails if a limit stopped the deal before it had every board.
    pub fn check_complete(&self) -> Result<(), Failure> {
        let Some(cause) = self.dealt.stopped else { return Ok(()) };
        Err(Failure::stopped(
            cause,
            format!("stopped after {}", counted(self.dealt.boards.len(), "board")),
        ))
    }

    /// Solves each board.
    pub fn key(&self, solver: &Solver) -> impl Iterator<Item = Result<KeyRow, Failure>> {
        (1usize..).zip(&self.dealt.boards).map(|(number, start)| {
            let instance = BoardInstance { start: start.clone(), goal: self.goal.clone() };
            let outcome = <dyn AnyInstance>::solve(&instance, solver, None)?.outcome;
            if let Outcome::Stopped { cause, .. } = outcome {
                return Err(Failure::stopped(
                    cause,
                    format!("no key was written, as board {number} was not solved"),
                ));
            }
            let moves = verify::moves(
                &instance,
                outcome.path().unwrap_or_default().to_vec(),
                self.options.notation,
            )?;
            let name =
                self.options.names.get(number - 1).cloned().unwrap_or_else(|| number.to_string());
            Ok(KeyRow { name, instance, moves })
        })
    }
}
