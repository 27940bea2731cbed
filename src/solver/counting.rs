//! A stub problem for unit tests, whose states are numbers and whose only move adds 1.
//!
//! Its paths can be replayed, but it cannot be searched. A unit test that used a real puzzle would make the
//! compiler build every search a second time.

use std::sync::Arc;

use super::instance::{AnyInstance, InstanceRef, Move};
use super::job::Job;
use super::notation::Notation;
use super::played::{Played, Style, play_named_moves};
use super::settings::Solver;
use super::state::{AnyState, StateRef};
use crate::base::error::Error;

pub(crate) struct Counting {
    pub start: i32,
    pub goal: i32,
}

impl AnyInstance for Counting {
    fn puzzle_name(&self) -> &str {
        "counting"
    }

    fn start(&self) -> StateRef {
        Arc::new(self.start)
    }

    fn goal_text(&self) -> String {
        format!("the number {}", self.goal)
    }

    fn is_goal(&self, state: &dyn AnyState) -> bool {
        state.is_same(&self.goal)
    }

    fn starting_at(&self, start: StateRef) -> InstanceRef {
        Arc::new(Self { start: *start.typed(), goal: self.goal })
    }

    fn step(&self, from: &dyn AnyState, to: &dyn AnyState, _: Notation) -> Result<Move, Error> {
        let step = Move { name: "add".into(), unambiguous_name: None, cost: 1.0 };
        to.is_same(&(from.typed::<i32>() + 1))
            .then_some(step)
            .ok_or_else(|| Error::input("no move joins them"))
    }

    fn play(&self, answer: &str, _: Option<Notation>) -> (Style, Played) {
        play_named_moves(self.start(), answer, &|state| {
            vec![("add".into(), 1.0, Arc::new(state.typed::<i32>() + 1))]
        })
    }

    fn job<'a>(&'a self, _: &'a Solver) -> Result<Box<dyn Job + 'a>, Error> {
        Err(Error::unsupported("this instance is only for checking paths"))
    }
}
