//! Marks one student's answer: plays its moves, and compares them with a shortest solution. It also judges an
//! answer that claims that there is no solution.

use std::collections::HashMap;

use super::failure::Failure;
use crate::base::amount::Amount;
use crate::base::error::{Error, ErrorKind};
use crate::base::report::{Outcome, Stop};
use crate::base::words::counted;
use crate::records::mark::{Mark, Verdict};
use crate::records::route::Route;
use crate::solver::{AnyInstance, Notation, Played, Solvability, Solver, Style};
use crate::text::claims::split_claims;
use crate::text::read_options::Expected;
use crate::text::sheet::SheetRow;

/// The most expansions to spend on finding the shortest length for a wrong answer. Its mark reports
/// that length, but its verdict does not depend on it. A random 15-puzzle takes far fewer.
const OPTIONAL_SEARCH_BUDGET: u64 = 5_000_000;
/// The cache of search results is cleared once the text of its starts takes about this many bytes.
const REMEMBERED_BYTES: usize = 1_000_000;

/// The size of a solution. With unit costs, its cost is its length.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Size {
    pub length: Option<usize>,
    pub cost: Amount,
}

/// What is known about an instance's best solution.
#[derive(Clone, Copy, PartialEq)]
enum Best {
    Proved(Size),
    /// The answer key gives this size, which has not been proved here.
    Stated(Size),
    Unsolvable,
    AtLeast {
        cost: Amount,
        cause: Stop,
    },
}

pub(crate) struct Judge<'a> {
    solver: &'a Solver,
    /// A cache of the result for each start and goal. The flag is true if the search had the
    /// solver's full limits, and false if it had only [`OPTIONAL_SEARCH_BUDGET`].
    known: HashMap<(String, String), (Best, bool)>,
}

impl<'a> Judge<'a> {
    pub fn new(solver: &'a Solver) -> Self {
        Self { solver, known: HashMap::new() }
    }

    /// Marks `answer`. `stated` is the shortest length, if an answer
    /// key gives it.
    pub fn mark(
        &mut self,
        instance: &dyn AnyInstance,
        stated: Option<Size>,
        answer: &SheetRow,
        notation: Option<Notation>,
    ) -> Result<Mark, Failure> {
        let SheetRow { name, moves, .. } = answer;
        let (style, played) = instance.play(moves, notation);
        let is_decisive = match &played {
            Played::Refused { error, .. } if error.kind() == ErrorKind::Unsupported => {
                return Ok(Mark::invalid(name, error.to_string()));
            }
            Played::Refused { .. } => false,
            Played::Ended { end, .. } => instance.is_goal(&**end),
            Played::Unsolvable => *instance.job(self.solver)?.solvability() == Solvability::Unknown,
        };
        let best = stated
            .map_or_else(|| self.best(instance, is_decisive), |size| Ok(Best::Stated(size)))?;
        let (verdict, mut reason) = match &played {
            Played::Refused { error, .. } => (Verdict::Illegal, error.to_string()),
            Played::Unsolvable => judge_claim(best, is_decisive, instance.has_costs()),
            Played::Ended { cost, .. } if is_decisive => {
                judge_solution(Amount::new(*cost), best, instance.has_costs()).ok_or_else(|| {
                    Failure::WrongAnswer(format!(
                        "an answer beats the search from {}",
                        instance.start()
                    ))
                })?
            }
            Played::Ended { end, .. } => {
                let what = if moves.trim().is_empty() {
                    "the answer is empty, so the moves"
                } else {
                    "the moves"
                };
                let excuse =
                    if best == Best::Unsolvable { ", which cannot be reached" } else { "" };
                (
                    Verdict::Incomplete,
                    format!(
                        "{what} end at {end}, not at the goal {}{excuse}",
                        instance.goal_text()
                    ),
                )
            }
        };
        let (length, cost) = match played {
            Played::Ended { length, cost, .. } => (Some(length), Some(Amount::new(cost))),
            _ => (None, None),
        };
        reason.extend(
            remarks(instance, answer, notation, (style, &played))
                .map(|remark| format!("; {remark}")),
        );
        let optimal = match best {
            Best::Proved(size) | Best::Stated(size) if verdict != Verdict::Invalid => Some(size),
            _ => None,
        };
        Ok(Mark {
            name: name.clone(),
            verdict,
            length,
            cost,
            optimal_length: optimal.and_then(|size| size.length),
            optimal_cost: optimal.map(|size| size.cost),
            has_costs: instance.has_costs(),
            reason,
            start: Some(instance.start().to_string()),
            goal: Some(instance.goal_text()),
            notation: Some(style),
            stop: match best {
                Best::AtLeast { cause, .. } if is_decisive && verdict != Verdict::Optimal => {
                    Some(cause)
                }
                _ => None,
            },
        })
    }

    /// Finds the shortest length, or takes it from the cache. `is_decisive` says whether the
    /// verdict depends on it. If not, the search is limited to [`OPTIONAL_SEARCH_BUDGET`].
    fn best(&mut self, instance: &dyn AnyInstance, is_decisive: bool) -> Result<Best, Error> {
        let key = (instance.start().to_string(), instance.goal_text());
        match self.known.get(&key) {
            Some(&(Best::AtLeast { .. }, false)) if is_decisive => {}
            Some(&(best, _)) => return Ok(best),
            None => {}
        }
        let solver = self.solver.limited(|limits| {
            *limits = limits.clone().within((!is_decisive).then_some(OPTIONAL_SEARCH_BUDGET))
        });
        let result = instance.solve(&solver, None)?;
        let best = match result.outcome {
            Outcome::Found(path) => Best::Proved(Size {
                length: Some(path.len() - 1),
                cost: Route::replayed(instance, path, Notation::Tile)?.cost,
            }),
            Outcome::Unreachable => Best::Unsolvable,
            Outcome::Feasible { .. } => {
                return Err(Error::unsupported(
                    "grading needs paths that are proved shortest or cheapest",
                ));
            }
            Outcome::Stopped { cause, .. } => {
                Best::AtLeast { cost: Amount::new(result.cost_bound), cause }
            }
        };
        if self.known.len() * key.0.len().max(32) > REMEMBERED_BYTES {
            self.known.clear();
        }
        self.known.insert(key, (best, is_decisive));
        Ok(best)
    }
}

/// What a teacher should know about an answer beside its verdict: a claimed length or cost that is
/// wrong, and directions that are meant the other way round.
fn remarks(
    instance: &dyn AnyInstance,
    answer: &SheetRow,
    notation: Option<Notation>,
    (style, played): (Style, &Played),
) -> impl Iterator<Item = String> {
    let mut remarks = Vec::new();
    if let &Played::Ended { length, cost, .. } = played {
        let claims = split_claims(&answer.moves).1;
        let count =
            claims.length.or(answer.count.map(f64::from)).filter(|&count| count != length as f64);
        remarks.extend(count.map(|count| {
            format!("it claims {}, but has {length}", in_words(Amount(count), false))
        }));
        let is_wrong = |claim: &f64| {
            Expected::parse(&claim.to_string()).is_some_and(|claim| !claim.range().contains(&cost))
        };
        remarks.extend(
            claims.cost.filter(is_wrong).map(|claim| {
                format!("it claims a cost of {claim}, but costs {}", Amount::new(cost))
            }),
        );
    }
    let solves =
        |played: &Played| matches!(played, Played::Ended { end, .. } if instance.is_goal(&**end));
    let reversed = match style {
        Style::Moves(Notation::BlankDirection) => Some(Notation::TileDirection),
        Style::Moves(Notation::TileDirection) => Some(Notation::BlankDirection),
        _ => None,
    };
    if solves(played) && notation.is_none() && reversed == Some(Notation::BlankDirection) {
        remarks
            .push("its directions are those of the tiles, which are the blank's reversed".into());
    } else if let Some(other) = reversed
        .filter(|&other| !solves(played) && solves(&instance.play(&answer.moves, Some(other)).1))
    {
        remarks
            .push(format!("it solves the board only with its directions reversed, as `{other}`"));
    }
    remarks.into_iter()
}

/// Writes a cost, as in `a cost of 2.5` or, with unit costs, `3 moves`.
fn in_words(cost: Amount, has_costs: bool) -> String {
    if has_costs { format!("a cost of {}", cost.grouped()) } else { counted(cost, "move") }
}

/// The verdict on a solution of this `cost`. Returns `None` if the search claimed that no solution is so cheap, which reveals a bug.
fn judge_solution(cost: Amount, best: Best, has_costs: bool) -> Option<(Verdict, String)> {
    let (Best::Proved(Size { cost: least, .. })
    | Best::Stated(Size { cost: least, .. })
    | Best::AtLeast { cost: least, .. }) = best
    else {
        return None;
    };
    let (by, [short, shorter, shortest]) = match has_costs {
        true => ("at", ["cheap", "cheaper", "cheapest"]),
        false => ("in", ["short", "shorter", "shortest"]),
    };
    let extra = in_words(Amount::new(cost.0 - least.0), has_costs);
    Some(match best {
        Best::Stated(_) if cost.is_below(least) => (
            Verdict::Invalid,
            format!(
                "the key is wrong: this solves the board {by} {}, and the key gives {least}",
                in_words(cost, has_costs)
            ),
        ),
        _ if cost.is_below(least) => return None,
        Best::Stated(_) if !least.is_below(cost) => {
            (Verdict::Optimal, format!("it is as {short} as the key's solution"))
        }
        _ if !least.is_below(cost) => (Verdict::Optimal, format!("no solution is {shorter}")),
        Best::Stated(_) => (
            Verdict::Valid,
            format!("it solves the board, {by} {extra} more than the key's solution"),
        ),
        Best::AtLeast { cause, .. } => (
            Verdict::Valid,
            format!(
                "it solves the board; {cause} before the {} was known",
                if has_costs { "least cost" } else { "shortest length" }
            ),
        ),
        _ => {
            (Verdict::Valid, format!("it solves the board, {by} {extra} more than the {shortest}"))
        }
    })
}

/// The verdict on an answer that claims that there is no solution. `needs_search` is false if a
/// rule, such as parity, has already settled whether there is one.
fn judge_claim(best: Best, needs_search: bool, has_costs: bool) -> (Verdict, String) {
    let with = |size: Size| {
        format!("{} {}", if has_costs { "with" } else { "of" }, in_words(size.cost, has_costs))
    };
    let wrong = |proof: String| {
        (Verdict::Incomplete, format!("it says that there is no solution, but {proof}"))
    };
    match best {
        Best::Unsolvable => (Verdict::Optimal, "it rightly says that there is no solution".into()),
        Best::Proved(size) => wrong(format!("there is one {}", with(size))),
        Best::Stated(size) => wrong(format!("the key has one {}", with(size))),
        Best::AtLeast { cause, .. } if needs_search => (
            Verdict::Invalid,
            format!("it says that there is no solution; {cause} before that was known"),
        ),
        Best::AtLeast { .. } => wrong("there is one".into()),
    }
}
