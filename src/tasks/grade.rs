//! Grades an answer: plays its moves, and compares them with a shortest solution.

use std::collections::HashMap;

use super::failure::Failure;
use super::key::AnswerKey;
use crate::base::error::{Error, ErrorKind};
use crate::base::report::{Outcome, Stop};
use crate::base::words::{counted, quote};
use crate::records::mark::{Mark, Verdict};
use crate::solver::{AnyInstance, DomainRef, InstanceRef, Notation, Played, Solvability, Solver};
use crate::text::sheet::SheetRow;

/// The mark of a wrong answer gives the shortest length too, although its verdict does not depend on
/// that. So only this many expansions are spent on finding it. A random 15-puzzle takes far fewer.
const OPTIONAL_SEARCH_BUDGET: u64 = 5_000_000;
/// The most text that the starts whose results are remembered may take.
const REMEMBERED_BYTES: usize = 1_000_000;

pub(crate) struct GradeOptions {
    pub domain: DomainRef,
    /// For answers that bring no start.
    pub start: Option<String>,
    /// In place of each answer's own.
    pub goal: Option<String>,
    /// `None` takes any.
    pub notation: Option<Notation>,
    /// The header of the answers' column of starts, if they have one.
    pub start_column: Option<String>,
}

impl GradeOptions {
    /// The board that an answer is played on, given its own start and goal.
    pub fn instance(&self, start: Option<&str>, goal: Option<&str>) -> Result<InstanceRef, Error> {
        let instance =
            self.domain.instance(start.or(self.start.as_deref()), self.goal.as_deref().or(goal))?;
        instance.check_notation(self.notation.unwrap_or_default())?;
        Ok(instance)
    }
}

/// What is known of a board's shortest solution.
#[derive(Clone, Copy, PartialEq)]
enum Shortest {
    Length(usize),
    /// Taken from the key, and not proved here.
    Stated(usize),
    Unsolvable,
    AtLeast {
        moves: usize,
        cause: Stop,
    },
}

pub(crate) struct Grader<'a> {
    solver: &'a Solver,
    options: &'a GradeOptions,
    pub key: Option<AnswerKey>,
    /// Each start and goal is searched once, with whether that search had the solver's whole limits.
    known: HashMap<(String, String), (Shortest, bool)>,
}

impl<'a> Grader<'a> {
    pub fn new(solver: &'a Solver, options: &'a GradeOptions, key: Option<AnswerKey>) -> Self {
        Self { solver, options, key, known: HashMap::new() }
    }

    pub fn grade(&mut self, answer: &SheetRow) -> Result<Mark, Failure> {
        let (instance, stated, turn) = match self.board_of(answer) {
            Ok(board) => board,
            Err(reason) => return Ok(Mark::invalid(&answer.name, reason)),
        };
        let (style, played) = instance.play(&answer.moves, self.options.notation);
        let is_decisive = match &played {
            Played::Refused(error) if error.kind() == ErrorKind::Unsupported => {
                return Ok(Mark::invalid(&answer.name, error.to_string()));
            }
            Played::Refused(_) => false,
            Played::Ended { end, .. } => instance.is_goal(&**end),
            Played::Unsolvable => *instance.job(self.solver)?.solvability() == Solvability::Unknown,
        };
        let shortest = stated.map_or_else(
            || self.shortest(&*instance, is_decisive),
            |length| Ok(Shortest::Stated(length)),
        )?;
        let (verdict, mut reason) = match &played {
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
                let what = if answer.moves.trim().is_empty() {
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
        if turn > 1 {
            reason += &format!("; the name is repeated, and this is its answer number {turn}");
        }
        Ok(Mark {
            name: answer.name.clone(),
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

    /// The answer's board, the key's length for it, and how often its name has answered; or else why
    /// the row cannot be used.
    fn board_of(&mut self, answer: &SheetRow) -> Result<(InstanceRef, Option<usize>, u32), String> {
        let options = self.options;
        let entry = self.key.as_mut().map(|key| key.answered_by(&answer.name));
        answer.fault.clone().map_or(Ok(()), Err)?;
        match (entry, &options.start_column) {
            (Some(None), _) => Err(format!("{} is not a name in the key", quote(&answer.name))),
            (Some(Some(entry)), _) => {
                let unusable = |error| format!("the key's start or goal cannot be used: {error}");
                let instance = options
                    .instance(Some(&entry.start), entry.goal.as_deref())
                    .map_err(unusable)?;
                let is_keys_goal = options.goal.is_none()
                    || entry.goal.as_deref().is_none_or(|goal| {
                        let in_key = options.domain.instance(Some(&entry.start), Some(goal));
                        in_key.is_ok_and(|in_key| in_key.goal_text() == instance.goal_text())
                    });
                Ok((
                    instance,
                    entry.length.map(|length| length as usize).filter(|_| is_keys_goal),
                    entry.answers,
                ))
            }
            (None, Some(column))
                if answer.start.is_none()
                    && options.start.is_none()
                    && !options.domain.has_fixed_start() =>
            {
                Err(format!("line {}: the {} cell is empty", answer.line, quote(column)))
            }
            (None, _) => {
                let instance = options.instance(answer.start.as_deref(), answer.goal.as_deref());
                Ok((
                    instance
                        .map_err(|error| format!("the start or goal cannot be used: {error}"))?,
                    None,
                    1,
                ))
            }
        }
    }

    /// Unless the verdict depends on it, the search keeps to a budget.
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

/// The verdict on a solution of `length` moves; `None` if the search said there is no such solution.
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

/// The verdict on "unsolvable". Unless `needs_search`, a rule has settled whether that is so.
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
