//! Judges one answer: plays its moves, and compares them with a shortest solution.

use std::collections::HashMap;

use super::failure::Failure;
use crate::base::error::{Error, ErrorKind};
use crate::base::report::{Outcome, Stop};
use crate::base::words::counted;
use crate::records::mark::{Mark, Verdict};
use crate::solver::{AnyInstance, Notation, Played, Solvability, Solver};

/// The most expansions to spend on finding the shortest length for a wrong answer. Its mark reports
/// that length, but its verdict does not depend on it. A random 15-puzzle takes far fewer.
const OPTIONAL_SEARCH_BUDGET: u64 = 5_000_000;
/// The cache of search results is cleared once the text of its starts takes about this many bytes.
const REMEMBERED_BYTES: usize = 1_000_000;

/// What is known about the length of an instance's shortest solution.
#[derive(Clone, Copy, PartialEq)]
enum Shortest {
    Length(usize),
    /// The answer key gives this length, which has not been proved here.
    Stated(usize),
    Unsolvable,
    AtLeast {
        moves: usize,
        cause: Stop,
    },
}

pub(crate) struct Judge<'a> {
    solver: &'a Solver,
    /// A cache of the result for each start and goal. The flag is true if the search had the
    /// solver's full limits, and false if it had only [`OPTIONAL_SEARCH_BUDGET`].
    known: HashMap<(String, String), (Shortest, bool)>,
}

impl<'a> Judge<'a> {
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver, known: HashMap::new() }
    }

    /// Marks the answer `moves`, which `name` gave. `stated` is the shortest length, if an answer
    /// key gives it.
    pub fn mark(
        &mut self,
        instance: &dyn AnyInstance,
        stated: Option<usize>,
        name: &str,
        moves: &str,
        notation: Option<Notation>,
    ) -> Result<Mark, Failure> {
        let (style, played) = instance.play(moves, notation);
        let is_decisive = match &played {
            Played::Refused(error) if error.kind() == ErrorKind::Unsupported => {
                return Ok(Mark::invalid(name, error.to_string()));
            }
            Played::Refused(_) => false,
            Played::Ended { end, .. } => instance.is_goal(&**end),
            Played::Unsolvable => *instance.job(self.solver)?.solvability() == Solvability::Unknown,
        };
        let shortest = stated.map_or_else(
            || self.shortest(instance, is_decisive),
            |length| Ok(Shortest::Stated(length)),
        )?;
        let (verdict, reason) = match &played {
            Played::Refused(error) => (Verdict::Illegal, error.to_string()),
            Played::Unsolvable => judge_claim(shortest, is_decisive),
            Played::Ended { length, .. } if is_decisive => judge_solution(*length, shortest)
                .ok_or_else(|| {
                    Failure::WrongAnswer(format!(
                        "an answer beats the search from {}",
                        instance.start()
                    ))
                })?,
            Played::Ended { end, .. } => {
                let what = if moves.trim().is_empty() {
                    "the answer is empty, so the moves"
                } else {
                    "the moves"
                };
                let excuse =
                    if shortest == Shortest::Unsolvable { ", which cannot be reached" } else { "" };
                (
                    Verdict::Incomplete,
                    format!(
                        "{what} end at {end}, not at the goal {}{excuse}",
                        instance.goal_text()
                    ),
                )
            }
        };
        Ok(Mark {
            name: name.into(),
            verdict,
            length: if let Played::Ended { length, .. } = played { Some(length) } else { None },
            optimal_length: match shortest {
                Shortest::Length(length) | Shortest::Stated(length)
                    if verdict != Verdict::Invalid =>
                {
                    Some(length)
                }
                _ => None,
            },
            reason,
            start: Some(instance.start().to_string()),
            goal: Some(instance.goal_text()),
            notation: Some(style),
            stop: match shortest {
                Shortest::AtLeast { cause, .. } if is_decisive && verdict != Verdict::Optimal => {
                    Some(cause)
                }
                _ => None,
            },
        })
    }

    /// Finds the shortest length, or takes it from the cache. `is_decisive` says whether the
    /// verdict depends on it. If not, the search is limited to [`OPTIONAL_SEARCH_BUDGET`].
    fn shortest(
        &mut self,
        instance: &dyn AnyInstance,
        is_decisive: bool,
    ) -> Result<Shortest, Error> {
        let key = (instance.start().to_string(), instance.goal_text());
        match self.known.get(&key) {
            Some(&(Shortest::AtLeast { .. }, false)) if is_decisive => {}
            Some(&(shortest, _)) => return Ok(shortest),
            None => {}
        }
        let solver = self.solver.limited(|limits| {
            *limits = limits.clone().within((!is_decisive).then_some(OPTIONAL_SEARCH_BUDGET))
        });
        let shortest = match instance.solve(&solver, None)?.outcome {
            Outcome::Found(path) => Shortest::Length(path.len() - 1),
            Outcome::Unreachable => Shortest::Unsolvable,
            Outcome::Feasible { .. } => {
                return Err(Error::unsupported("grading needs shortest paths"));
            }
            Outcome::Stopped { cause, lower_bound } => {
                Shortest::AtLeast { moves: lower_bound, cause }
            }
        };
        if self.known.len() * key.0.len().max(32) > REMEMBERED_BYTES {
            self.known.clear();
        }
        self.known.insert(key, (shortest, is_decisive));
        Ok(shortest)
    }
}

/// The verdict on a solution of `length` moves. Returns `None` if the search claimed that no
/// solution is so short, which reveals a bug.
fn judge_solution(length: usize, shortest: Shortest) -> Option<(Verdict, String)> {
    let (Shortest::Length(least)
    | Shortest::Stated(least)
    | Shortest::AtLeast { moves: least, .. }) = shortest
    else {
        return None;
    };
    let longer = |extra: usize, than: &str| {
        format!("it solves the board, in {} more than {than}", counted(extra, "move"))
    };
    Some(match (length.checked_sub(least), shortest) {
        (None, Shortest::Stated(_)) => (
            Verdict::Invalid,
            format!(
                "the key is wrong: this solves the board in {}, and the key gives {least}",
                counted(length, "move")
            ),
        ),
        (None, _) => return None,
        (Some(0), Shortest::Stated(_)) => {
            (Verdict::Optimal, "it is as short as the key's solution".into())
        }
        (Some(0), _) => (Verdict::Optimal, "no solution is shorter".into()),
        (Some(extra), Shortest::Stated(_)) => (Verdict::Valid, longer(extra, "the key's solution")),
        (_, Shortest::AtLeast { cause, .. }) => (
            Verdict::Valid,
            format!("it solves the board; {cause} before the shortest length was known"),
        ),
        (Some(extra), _) => (Verdict::Valid, longer(extra, "the shortest")),
    })
}

/// The verdict on an answer that claims that there is no solution. `needs_search` is false if a
/// rule, such as parity, has already settled whether there is one.
fn judge_claim(shortest: Shortest, needs_search: bool) -> (Verdict, String) {
    let wrong = |proof: String| {
        (Verdict::Incomplete, format!("it says that there is no solution, but {proof}"))
    };
    match shortest {
        Shortest::Unsolvable => {
            (Verdict::Optimal, "it rightly says that there is no solution".into())
        }
        Shortest::Length(length) => wrong(format!("there is one of {}", counted(length, "move"))),
        Shortest::Stated(length) => {
            wrong(format!("the key has one of {}", counted(length, "move")))
        }
        Shortest::AtLeast { cause, .. } if needs_search => (
            Verdict::Invalid,
            format!("it says that there is no solution; {cause} before that was known"),
        ),
        Shortest::AtLeast { .. } => wrong("there is one".into()),
    }
}
