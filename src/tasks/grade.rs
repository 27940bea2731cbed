//! Grades a spreadsheet of students' answers. For each row, it finds the start and goal that the answer is
//! for, from the row, the options or an answer key. The [`Judge`] then plays the moves and marks them.

use super::failure::Failure;
use super::judge::{Judge, Size};
use super::key::AnswerKey;
use crate::base::error::Error;
use crate::base::words::quote;
use crate::records::mark::Mark;
use crate::solver::{DomainRef, InstanceRef, Notation, Solver};
use crate::text::sheet::SheetRow;

pub(crate) struct GradeOptions {
    pub domain: DomainRef,
    /// The start to use for answers that do not give their own.
    pub start: Option<String>,
    /// A goal that overrides the goal of every answer.
    pub goal: Option<String>,
    /// The notation that answers must use, or `None` to accept any.
    pub notation: Option<Notation>,
    /// The header of the answers' column of starts, if they have one.
    pub start_column: Option<String>,
}

impl GradeOptions {
    /// The instance that an answer is played on. `start` and `goal` are the answer's own, if it has
    /// them.
    pub fn instance(&self, start: Option<&str>, goal: Option<&str>) -> Result<InstanceRef, Error> {
        let instance =
            self.domain.instance(start.or(self.start.as_deref()), self.goal.as_deref().or(goal))?;
        instance.check_notation(self.notation.unwrap_or_default())?;
        Ok(instance)
    }
}

pub(crate) struct Grader<'a> {
    judge: Judge<'a>,
    options: &'a GradeOptions,
    pub key: Option<AnswerKey>,
}

impl<'a> Grader<'a> {
    pub fn new(solver: &'a Solver, options: &'a GradeOptions, key: Option<AnswerKey>) -> Self {
        Self { judge: Judge::new(solver), options, key }
    }

    pub fn grade(&mut self, answer: &SheetRow) -> Result<Mark, Failure> {
        let (instance, stated, turn) = match self.board_of(answer) {
            Ok(board) => board,
            Err(reason) => return Ok(Mark::invalid(&answer.name, reason)),
        };
        let mut mark = self.judge.mark(
            &*instance,
            stated,
            &answer.name,
            &answer.moves,
            self.options.notation,
        )?;
        if turn > 1 {
            mark.reason += &format!("; the name is repeated, and this is its answer number {turn}");
        }
        Ok(mark)
    }

    /// Returns the answer's instance, the best solution that the key gives for it, and how many
    /// answers this name has given so far. The error says why the row cannot be used.
    fn board_of(&mut self, answer: &SheetRow) -> Result<(InstanceRef, Option<Size>, u32), String> {
        let options = self.options;
        let entry = self.key.as_mut().map(|key| key.answered_by(&answer.name));
        answer.check_cells().map_err(|error| error.to_string())?;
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
                let best = entry.best(instance.has_costs()).filter(|_| is_keys_goal);
                Ok((instance, best, entry.answers))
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
}
