//! [`AnyInstance`]: the trait for an *instance*, which is one start and its goal, in any kind of puzzle. It
//! tests for the goal, names the move between two states, replays a written list of moves, and starts the
//! solver on the instance.

use serde::Serialize;
use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::job::Job;
use super::notation::Notation;
use super::plan::plan;
use super::played::{Played, Style};
use super::run::Watcher;
use super::settings::Solver;
use super::sketch::Sketch;
use super::solve::{SearchResult, solve};
use super::stage::Stage;
use super::state::{AnyState, StateRef};
use super::strategy::Algorithm;
use crate::CostRule;
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::base::words::counted;

pub(crate) type InstanceRef = Arc<dyn AnyInstance>;

/// One move of a path.
pub(crate) struct Move {
    pub name: String,
    /// A longer name, if another move from the same state has the same `name`.
    pub unambiguous_name: Option<String>,
    /// If several moves join the two states, this is the cheapest of them.
    pub cost: f64,
}

/// How large a graph is, and whether its edges are one-way. These are fields of the JSON output.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct GraphSize {
    pub nodes: usize,
    pub edges: usize,
    pub directed: bool,
}

impl fmt::Display for GraphSize {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edge = if self.directed { "one-way edge" } else { "two-way edge" };
        write!(formatter, "{} and {}", counted(self.nodes, "node"), counted(self.edges, edge))
    }
}

/// A problem to solve. The methods that name and play moves are used to check every path, so they
/// must share no code with the searches.
pub(crate) trait AnyInstance: Any + Send + Sync {
    /// The name of the domain, with its size if it has one.
    fn puzzle_name(&self) -> &str;

    fn start(&self) -> StateRef;

    /// The goal as text.
    fn goal_text(&self) -> String;

    fn is_goal(&self, state: &dyn AnyState) -> bool;

    /// The instance with the same goal and another start.
    fn starting_at(&self, start: StateRef) -> InstanceRef;

    /// The move that turns the state `from` into the state `to`, or an error if there is none.
    fn step(
        &self,
        from: &dyn AnyState,
        to: &dyn AnyState,
        notation: Notation,
    ) -> Result<Move, Error>;

    /// Plays a written answer from the start. If `notation` is `None`, any notation is accepted.
    fn play(&self, answer: &str, notation: Option<Notation>) -> (Style, Played);

    /// Begins to solve this instance. The solver's time limit counts from now.
    fn job<'a>(&'a self, solver: &'a Solver) -> Result<Box<dyn Job + 'a>, Error>;

    /// Fails unless the moves can be written in `notation`.
    fn check_notation(&self, notation: Notation) -> Result<(), Error> {
        match notation {
            Notation::Tile => Ok(()),
            _ => Err(Error::unsupported(format!(
                "the `{notation}` notation needs a grid, which {} is not; use `tile`",
                self.puzzle_name()
            ))),
        }
    }

    /// Whether two moves from one state can have the same name.
    fn has_namesakes(&self) -> bool {
        false
    }

    /// Whether some move may cost other than 1.
    fn has_costs(&self) -> bool {
        false
    }

    /// The rule that replaced the costs of the domain, if one did.
    fn cost_rule(&self) -> Option<CostRule> {
        None
    }

    /// The size of the graph, if the instance is in one.
    fn graph_size(&self) -> Option<GraphSize> {
        None
    }

    /// What stands between two moves in a printed list.
    fn move_separator(&self) -> &'static str {
        " "
    }

    /// Whether `compare` runs `algorithm` when no strategy is named.
    fn is_usual(&self, algorithm: Algorithm) -> bool {
        algorithm.is_usual(self.has_costs())
    }

    /// An empty picture of this instance, or an error if it cannot be drawn.
    fn sketch(&self) -> Result<Box<dyn Sketch + '_>, Error> {
        Err(Error::unsupported("a picture of a search needs a map, or a graph with --coordinates"))
    }

    /// One picture of a whole `path` for a terminal, if that is clearer than a picture of each state.
    fn draw_path(&self, _path: &[StateRef]) -> Option<Vec<String>> {
        None
    }

    /// A picture of `state` for a terminal, as lines of text.
    fn draw(&self, state: &dyn AnyState) -> Vec<String> {
        vec![state.to_string()]
    }

    /// Advice on what to try after `algorithm` was stopped by `cause`, if the domain has a better
    /// suggestion than raising the limit.
    fn advice(&self, _cause: Stop, _algorithm: Algorithm) -> Option<&'static str> {
        None
    }
}

impl dyn AnyInstance {
    pub fn solve(&self, solver: &Solver, watcher: Option<Watcher>) -> Result<SearchResult, Error> {
        solve(&*self.job(solver)?, watcher)
    }

    /// Whether `solver` has no chosen algorithm, and is likely to need minutes or more for this
    /// instance.
    pub fn looks_out_of_reach(&self, solver: &Solver) -> bool {
        solver.choice.algorithm.is_none()
            && self.job(solver).is_ok_and(|job| job.looks_out_of_reach())
    }

    /// The search with which `solver` would begin. Fails if its choices do not apply to this instance.
    pub fn first_stage(&self, solver: &Solver) -> Result<Stage, Error> {
        Ok(plan(&*self.job(solver)?)?[0])
    }
}
