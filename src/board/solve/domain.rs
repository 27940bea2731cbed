//! Lets the commands that work on any kind of search problem (a *domain*) read board puzzles from text. It
//! implements [`AnyDomain`] for [`Puzzle`], which parses a start and a goal, or a file of many, and makes a
//! start by playing moves from the goal.

use std::any::Any;
use std::sync::Arc;

use crate::base::error::Error;
use crate::board::puzzle::BoardInstance;
use crate::board::puzzle::family::Family;
use crate::board::text::{Instances, Puzzle};
use crate::solver::{AnyDomain, AnyInstance, InstanceReader, InstanceRef, Notation};
use crate::text::lines::Lines;
use crate::text::read_options::{ReadOptions, Tag};

impl AnyDomain for Puzzle {
    fn instance(&self, start: Option<&str>, goal: Option<&str>) -> Result<InstanceRef, Error> {
        Ok(Arc::new(self.board_instance(start, goal)?))
    }

    fn with_start(&self, start: Option<&str>) -> Result<InstanceRef, Error> {
        let start = start.map_or_else(|| self.origin(), |text| self.board(text))?;
        Ok(Arc::new(BoardInstance::at(start)))
    }

    fn with_goal(&self, goal: Option<&str>) -> Result<InstanceRef, Error> {
        Ok(Arc::new(self.sample(goal)?))
    }

    fn scrambled(
        &self,
        moves: &str,
        goal: Option<&str>,
        fallback: Option<Notation>,
    ) -> Result<(String, Notation), Error> {
        self.scramble_in(moves, goal, fallback)
            .map(|(board, notation)| (board.to_string(), notation))
    }

    fn read_instances(
        &self,
        lines: Lines,
        options: ReadOptions,
    ) -> Result<Box<dyn InstanceReader>, Error> {
        Ok(Box::new(BoardReader(Instances::new(self, lines, options)?)))
    }

    fn looks_like_state(&self, text: &str) -> bool {
        self.looks_like_board(text)
    }

    fn has_fixed_start(&self) -> bool {
        !matches!(self.family, Family::Sliding(_) | Family::Pancake(_))
    }
}

struct BoardReader(Instances);

impl Iterator for BoardReader {
    type Item = Result<(InstanceRef, Tag), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next()?.map(|(instance, tag)| (Arc::new(instance) as _, tag)))
    }
}

impl InstanceReader for BoardReader {
    fn has_more(&mut self) -> bool {
        self.0.entries.has_more()
    }

    fn notes(&mut self) -> Vec<String> {
        self.0.entries.notes()
    }
}

/// Downcasts `instance` to a board and its goal. If it is of another domain, the error says that
/// `work` needs a board.
pub(crate) fn as_board<'a>(
    instance: &'a dyn AnyInstance,
    work: &str,
) -> Result<&'a BoardInstance, Error> {
    (instance as &dyn Any).downcast_ref().ok_or_else(|| {
        Error::unsupported(format!(
            "{work} needs a puzzle with a board, which {} is not",
            instance.puzzle_name()
        ))
    })
}
