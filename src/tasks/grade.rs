//! Replaying answers, and grading them against the shortest solution.

use std::collections::HashMap;

use super::failure::Failure;
use crate::base::error::{Error, ErrorKind};
use crate::base::report::{Outcome, Stop};
use crate::base::words::counted;
use crate::puzzle::{Board, Instance, Notation};
use crate::records::mark::{Mark, Verdict};
use crate::solver::Solver;
use crate::text::Puzzle;
use crate::text::sheet::Answer;

pub(crate) struct GradeOptions {
    pub puzzle: Puzzle,
    /// For answers that bring no start.
    pub start: Option<String>,
    /// In place of each answer's own.
    pub goal: Option<String>,
    pub notation: Notation,
}

impl GradeOptions {
    /// The board that `answer` is played on.
    pub fn instance(&self, answer: &Answer) -> Result<Instance, Error> {
        let start = answer.start.as_deref().or(self.start.as_deref());
        let instance =
            self.puzzle.instance(start, self.goal.as_deref().or(answer.goal.as_deref()))?;
        instance.start.check_notation(self.notation)?;
        Ok(instance)
    }
}

pub(crate) struct Grader<'a> {
    solver: &'a Solver,
    options: &'a GradeOptions,
    /// Each start and goal is searched once.
    shortest: HashMap<Instance, Outcome<Board>>,
}

impl<'a> Grader<'a> {
    pub fn new(solver: &'a Solver, options: &'a GradeOptions) -> Self {
        Self { solver, options, shortest: HashMap::new() }
    }

    pub fn grade(&mut self, answer: &Answer) -> Result<Mark, Failure> {
        let invalid = |reason: String| Ok(Mark::invalid(&answer.name, reason));
        let instance = match (self.options.instance(answer), &answer.fault) {
            (_, Some(fault)) => return invalid(fault.clone()),
            (Err(error), None) => {
                return invalid(format!("the start or goal cannot be used: {error}"));
            }
            (Ok(instance), None) => instance,
        };
        let Instance { start, goal } = &instance;
        if !self.shortest.contains_key(&instance) {
            self.shortest.insert(instance.clone(), self.solver.solve(start, goal)?.outcome);
        }
        let shortest = &self.shortest[&instance];
        let path = start.replay(&answer.moves, goal, self.options.notation);
        let (verdict, reason, stop) = match path.as_deref() {
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                return invalid(error.to_string());
            }
            Err(error) => (Verdict::Illegal, error.to_string(), None),
            Ok([.., end]) if !goal.matches(end) => {
                let excuse = if *shortest == Outcome::Unreachable {
                    ", which cannot be reached"
                } else {
                    ""
                };
                (
                    Verdict::Incomplete,
                    format!("the moves end at {end}, not at the goal {goal}{excuse}"),
                    None,
                )
            }
            Ok(path) => against_shortest(path.len() - 1, shortest).ok_or_else(|| {
                Failure::WrongAnswer(format!("an answer beats the search from {start}"))
            })?,
        };
        Ok(Mark {
            name: answer.name.clone(),
            verdict,
            length: path.ok().map(|path| path.len() - 1),
            optimal_length: shortest.length(),
            reason,
            start: Some(start.to_string()),
            goal: Some(goal.to_string()),
            stop,
        })
    }
}

/// The verdict on a solution of `length` moves; `None` if the search said there is no such solution.
fn against_shortest(
    length: usize,
    shortest: &Outcome<Board>,
) -> Option<(Verdict, String, Option<Stop>)> {
    let least = if let Outcome::Stopped { lower_bound, .. } = shortest {
        *lower_bound
    } else {
        shortest.length()?
    };
    Some(match (length.checked_sub(least)?, shortest) {
        (0, _) => (Verdict::Optimal, "no solution is shorter".into(), None),
        (_, Outcome::Stopped { cause, .. }) => (
            Verdict::Valid,
            format!("it solves the board; {cause} before the shortest length was known"),
            Some(*cause),
        ),
        (extra, _) => (
            Verdict::Valid,
            format!("it solves the board, in {} more than the shortest", counted(extra, "move")),
            None,
        ),
    })
}
