//! Grades a spreadsheet of students' answers. For each row, it finds the start and goal that the answer is
//! for, from the row, the options or an answer key. The [`Judge`] then plays the moves and marks them.

use super::failure::Failure;
use super::judge::{Judge, Size};
use super::key::AnswerKey;
use crate::base::error::Error;
use crate::base::words::quote;
use crate::records::mark::Mark;
use crate::solver::{DomainRef, Form, InstanceRef, Notation, Played, Solver};
use crate::text::numbers::{LOST_ZERO, with_leading_zero};
use crate::text::sheet::{Fit, Sheet, SheetRow, with_headers};
use crate::text::vocabulary::{Column, NamedColumn};

pub(crate) struct GradeOptions {
    pub domain: DomainRef,
    /// The start to use for answers that do not give their own.
    pub start: Option<String>,
    /// A goal that overrides the goal of every answer.
    pub goal: Option<String>,
    /// The notation that answers must use, or `None` to accept any.
    pub notation: Option<Notation>,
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
    /// The quoted heading of the answers' column of starts, if they have one.
    start_column: Option<String>,
}

impl<'a> Grader<'a> {
    pub fn new(solver: &'a Solver, options: &'a GradeOptions, key: Option<AnswerKey>) -> Self {
        Self { judge: Judge::new(solver), options, key, start_column: None }
    }

    /// Chooses the column of answers in `sheet`, and returns a sentence that says where each part
    /// of an answer comes from. Fails if the sheet leaves a doubt that could change a mark.
    /// `said` holds the user's `--column` options.
    pub fn prepare(&mut self, sheet: &mut Sheet, said: &[NamedColumn]) -> Result<String, Error> {
        let (options, has_key) = (self.options, self.key.is_some());
        let ask = |request: &str| Err(with_headers(&sheet.table.header, request));
        let is_goal_said =
            options.goal.is_some() || said.iter().any(|named| named.column == Column::Goal);
        let is_settled = is_goal_said && (sheet.columns.start.is_some() || options.start.is_some());
        if has_key && sheet.columns.name.is_empty() {
            return ask(
                "there is no column of names to match with the key; pass --column name=HEADER",
            );
        } else if let Some(&at) =
            sheet.columns.other_boards.first().filter(|_| !has_key && !is_settled)
        {
            return ask(&format!(
                "the column {} holds boards, and has no role; say where the boards are with \
                 --column start=HEADER, and with --column goal=HEADER or --goal",
                sheet.heading(at)
            ));
        }
        sheet.choose_answers(said, &|row| self.fit(row))?;
        self.start_column = sheet.columns.start.map(|at| sheet.heading(at));
        self.sources(sheet)
    }

    /// Plays the moves of `row`, only to see whether they could be its answer.
    fn fit(&self, row: &SheetRow) -> Fit {
        let Ok((instance, _)) = self.board_of(row) else { return Fit::Possible };
        match instance.play(&row.moves, None).1 {
            Played::Refused { form: Form::Prose, .. } => Fit::Prose,
            Played::Refused { form: Form::Moves, .. } if row.moves.contains([' ', ',']) => {
                Fit::Moves
            }
            Played::Ended { length: 1.., end, .. } if instance.is_goal(&*end) => Fit::Solves,
            Played::Ended { length: 2.., .. } => Fit::Moves,
            _ => Fit::Possible,
        }
    }

    fn sources(&self, sheet: &Sheet) -> Result<String, Error> {
        let (options, columns) = (self.options, &sheet.columns);
        let column = |at: Option<usize>| at.map(|at| sheet.heading(at));
        let key = || self.key.as_ref().map(|_| "the key".to_owned());
        let starts = match key().or(column(columns.start)) {
            Some(source) => format!("the starts from {source}"),
            None if options.start.is_some() => "the start from the command line".into(),
            None => format!(
                "the start is {} unless START gives another",
                options.instance(None, None)?.start()
            ),
        };
        let goals = options
            .goal
            .as_ref()
            .map(|_| "the command line".into())
            .or(key())
            .or(column(columns.goal));
        let goals = goals
            .map_or("the goal is the usual one".into(), |source| format!("the goal from {source}"));
        let holds_numbers = columns.moves.is_some_and(|at| sheet.holds_numbers(at));
        let doubt = if holds_numbers { " (each number as moves, not as a count)" } else { "" };
        let answers = column(columns.moves).unwrap_or_default();
        Ok(format!("the answers are read from {answers}{doubt}, {starts}, and {goals}"))
    }

    pub fn grade(&mut self, answer: &SheetRow) -> Result<Mark, Failure> {
        let turn = self.key.as_mut().map_or(1, |key| key.count_answer(&answer.name));
        let (instance, stated) = match self.board_of(answer) {
            Ok(board) => board,
            Err(error) => return Ok(Mark::invalid(&answer.name, error.to_string())),
        };
        let mut mark = self.judge.mark(&*instance, stated, answer, self.options.notation)?;
        if self.key.is_none()
            && self.restored(&answer.start).or(self.restored(&answer.goal)).is_some()
        {
            mark.reason += &format!("; {LOST_ZERO}");
        }
        if turn > 1 {
            mark.reason += &format!("; the name is repeated, and this is its answer number {turn}");
        }
        Ok(mark)
    }

    /// The board in `cell`, if it is one only once its leading zero is put back.
    fn restored(&self, cell: &Option<String>) -> Option<String> {
        let (text, domain) = (cell.as_deref()?, &self.options.domain);
        with_leading_zero(text)
            .filter(|longer| !domain.looks_like_state(text) && domain.looks_like_state(longer))
    }

    /// Returns the answer's instance, and the best solution that the key gives for it.
    fn board_of(&self, answer: &SheetRow) -> Result<(InstanceRef, Option<Size>), Error> {
        let options = self.options;
        let refuse = |fault: String| Error::input(fault).at_line(answer.line);
        answer.check_cells()?;
        let Some(key) = &self.key else {
            let has_start = answer.start.is_some()
                || options.start.is_some()
                || options.domain.has_fixed_start();
            if let Some(column) = self.start_column.as_ref().filter(|_| !has_start) {
                return Err(refuse(format!("the {column} cell is empty")));
            }
            let unusable = |error: Error| {
                refuse(format!("the start or goal cannot be used: {}", error.without_line()))
            };
            let [start, goal] =
                [&answer.start, &answer.goal].map(|cell| self.restored(cell).or(cell.clone()));
            let instance = options.instance(start.as_deref(), goal.as_deref());
            return Ok((instance.map_err(unusable)?, None));
        };
        let stranger = || refuse(format!("{} is not a name in the key", quote(&answer.name)));
        let entry = key.entry(&answer.name).ok_or_else(stranger)?;
        let unusable = |error| refuse(format!("the key's start or goal cannot be used: {error}"));
        let instance =
            options.instance(Some(&entry.start), entry.goal.as_deref()).map_err(unusable)?;
        let is_keys_goal = options.goal.is_none()
            || entry.goal.as_deref().is_none_or(|goal| {
                let in_key = options.domain.instance(Some(&entry.start), Some(goal));
                in_key.is_ok_and(|in_key| in_key.goal_text() == instance.goal_text())
            });
        let best = entry.best(instance.has_costs()).filter(|_| is_keys_goal);
        Ok((instance, best))
    }
}
