//! The fields that say what is to be searched, and how.

use std::sync::Arc;

use super::fields::Request;
use crate::base::error::Error;
use crate::board::puzzle::BoardInstance;
use crate::board::solve::BoardHeuristic;
use crate::board::text::Puzzle;
use crate::solver::{Algorithm, Choice, Notation, Tuning};
use crate::tasks::generate::GenerateOptions;
use crate::tasks::grade::GradeOptions;

impl Request {
    /// A built-in `puzzle`, or the `file` of that name.
    pub fn puzzle(&self, file: Option<&[u8]>) -> Result<Puzzle, Error> {
        let name: String = self.get("puzzle")?.unwrap_or_default();
        match file {
            Some(file) => {
                Puzzle::from_toml(&name, file).map_err(|error| error.within(&format!("in {name}")))
            }
            None => name.parse(),
        }
    }

    pub fn goal(&self) -> Result<Option<String>, Error> {
        self.get("goal")
    }

    /// From `start` or `scramble`.
    pub fn start(&self, puzzle: &Puzzle) -> Result<Option<String>, Error> {
        match (self.get("start")?, self.get::<String>("scramble")?) {
            (start, None) => Ok(start),
            (None, Some(moves)) => {
                Ok(Some(puzzle.scramble(&moves, self.goal()?.as_deref())?.to_string()))
            }
            _ => Err(Error::input("give a start or a scramble, not both")),
        }
    }

    pub fn instance(&self, puzzle: &Puzzle) -> Result<BoardInstance, Error> {
        puzzle.board_instance(self.start(puzzle)?.as_deref(), self.goal()?.as_deref())
    }

    pub fn notation(&self) -> Result<Notation, Error> {
        Ok(self.named("notation")?.unwrap_or_default())
    }

    /// Each of `algo`, where `None` is `auto`.
    pub fn algorithms(&self) -> Result<Vec<Option<Algorithm>>, Error> {
        self.parsed_list("algo", algorithm)
    }

    pub fn generate_options(&self) -> Result<GenerateOptions, Error> {
        Ok(GenerateOptions {
            count: self.get("count")?.unwrap_or(1),
            names: Vec::new(),
            depths: self.list("depth")?,
            seed: self.get("seed")?.unwrap_or_else(GenerateOptions::new_seed),
            goal: self.goal()?,
            notation: self.notation()?,
        })
    }

    /// For one answer, which brings no board of its own.
    pub fn grade_options(&self, puzzle: &Puzzle) -> Result<GradeOptions, Error> {
        Ok(GradeOptions {
            domain: Arc::new(puzzle.clone()),
            start: self.start(puzzle)?,
            goal: self.goal()?,
            notation: self.named("notation")?,
            start_column: None,
        })
    }

    /// What an assignment may fix.
    pub fn textbook(&self) -> Result<Tuning, Error> {
        Ok(Tuning {
            order: self.named("order")?,
            goal_test: self.named("goal_test")?,
            ..Tuning::default()
        })
    }

    pub fn choice(&self) -> Result<Choice, Error> {
        let (weight, width, is_traced) =
            (self.get("weight")?, self.get("width")?, self.flag("trace")?);
        Ok(Choice {
            algorithm: self.parsed("algo", algorithm)?.flatten(),
            heuristic: self.named::<BoardHeuristic>("heuristic")?.map(Into::into),
            tuning: Tuning { weight, width, is_traced, ..self.textbook()? },
        })
    }
}

fn algorithm(name: &str) -> Result<Option<Algorithm>, String> {
    (name != "auto").then(|| name.parse().map_err(|error: Error| error.to_string())).transpose()
}
