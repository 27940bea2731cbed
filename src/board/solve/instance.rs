//! Implements [`AnyInstance`] for an *instance*, which is a start board with its goal. Through that trait,
//! the commands that work on any kind of search problem can solve it, name and play its moves, and draw its
//! boards. It also suggests another algorithm when a search runs out of time or memory.

use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::job::BoardJob;
use super::solution::to_board;
use crate::CostRule;
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::board::puzzle::{Board, BoardInstance};
use crate::board::text::moves::play_answer;
use crate::solver::{
    Algorithm, AnyInstance, AnyState, InstanceRef, Job, JobContext, Move, Notation, Played, Solver,
    StateRef, Style,
};
use crate::text::escape;

impl AnyInstance for BoardInstance {
    fn puzzle_name(&self) -> &str {
        self.start.puzzle_name()
    }

    fn start(&self) -> StateRef {
        Arc::new(self.start.clone())
    }

    fn goal_text(&self) -> String {
        self.goal.to_string()
    }

    fn is_goal(&self, state: &dyn AnyState) -> bool {
        self.goal.matches(state.typed())
    }

    fn starting_at(&self, start: StateRef) -> InstanceRef {
        Arc::new(Self { start: to_board(start), goal: self.goal.clone() })
    }

    /// If two tiles that could move have the same label, the unambiguous name adds the tile's cell,
    /// as in `W@3`.
    fn step(
        &self,
        from: &dyn AnyState,
        to: &dyn AnyState,
        notation: Notation,
    ) -> Result<Move, Error> {
        let (from, to) = (from.typed::<Board>(), to.typed::<Board>());
        let name = from.name_move(to, notation)?;
        let is_namesake = |other: &Board| {
            other != to && from.name_move(other, notation).is_ok_and(|other| other == name)
        };
        let cell = to
            .blank()
            .filter(|_| self.has_namesakes() && from.neighbours().iter().any(is_namesake));
        Ok(Move {
            unambiguous_name: cell.map(|cell| format!("{name}@{cell}")),
            name,
            cost: from.move_cost(to),
        })
    }

    fn play(&self, answer: &str, notation: Option<Notation>) -> (Style, Played) {
        play_answer(self, answer, notation)
    }

    fn job<'a>(&'a self, solver: &'a Solver) -> Result<Box<dyn Job + 'a>, Error> {
        Ok(Box::new(BoardJob::new(JobContext::new(solver), &self.start, &self.goal)?))
    }

    fn check_notation(&self, notation: Notation) -> Result<(), Error> {
        self.start.check_notation(notation)
    }

    fn has_costs(&self) -> bool {
        self.start.rules.costs.is_some()
    }

    fn cost_rule(&self) -> Option<CostRule> {
        self.start.rules.cost_rule
    }

    fn has_namesakes(&self) -> bool {
        self.start.rules.has_blank() && !self.start.rules.has_distinct_labels()
    }

    fn draw(&self, state: &dyn AnyState) -> Vec<String> {
        let board = state.typed::<Board>();
        let width_of = |label: &str| escape::line(label).width();
        let width = board.labels().map(width_of).max().unwrap_or(1);
        let shown = |(cell, label)| {
            let label = if Some(cell) == board.blank() && label == "0" { "." } else { label };
            " ".repeat(width - width_of(label)) + label
        };
        let cells: Vec<String> = board.labels().enumerate().map(shown).collect();
        cells.chunks(board.columns()).map(|row| row.join(" ")).collect()
    }

    fn advice(&self, cause: Stop, algorithm: Algorithm) -> Option<&'static str> {
        let rules = &self.start.rules;
        match cause {
            Stop::WillNotFit { .. } => Some(
                "--algo auto, bidir or idastar, which need no bit for every board, or a higher --max-memory",
            ),
            Stop::Memory if rules.tile_grid().is_some() && !algorithm.holds_one_path() => {
                Some("--algo idastar, which needs almost no memory, or a higher --max-memory")
            }
            Stop::Timeout
                if rules.grid().is_some()
                    && self.start.cells.len() > 9
                    && !algorithm.is_anytime() =>
            {
                Some("--algo anytime, for a good path that may not be the shortest")
            }
            _ => None,
        }
    }
}
