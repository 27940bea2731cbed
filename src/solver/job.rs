//! One board on its way to one goal, and what may be spent on it.

use std::sync::OnceLock;

use super::preparation::Prunings;
use super::tuning::Watcher;
use crate::base::error::Error;
use crate::board::bitset::Plan;
use crate::board::heuristic::own::Guess;
use crate::board::heuristic::pdb::TableStore;
use crate::board::puzzle::completions::Completions;
use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::reach::Reaches;
use crate::board::puzzle::solvable::Solvability;
use crate::board::puzzle::{Board, Goal};
use crate::engine::Limits;
use crate::group::after_a_moment;
use crate::platform::clock::Instant;

/// The most boards that a goal with open cells may match, if a search is to start from them all.
pub(super) const MAX_GOAL_BOARDS: f64 = 1e6;

/// What all of a solver's searches share.
#[derive(Clone, Default)]
pub(super) struct Resources {
    pub limits: Limits,
    pub tables: TableStore,
    pub prunings: Prunings,
    pub reaches: Reaches,
    /// Whether the sweep keeps to baseline instructions.
    pub is_portable: bool,
    pub watcher: Option<Watcher>,
    /// The user's own heuristics.
    pub guesses: Vec<Guess>,
}

impl Resources {
    /// What is left of the limits for work that began at `started`. Tables count against the memory.
    pub fn remaining(&self, started: Instant) -> Limits {
        self.limits.remaining(started, self.tables.bytes())
    }
}

pub(super) struct Job<'a> {
    pub resources: &'a Resources,
    pub start: &'a Board,
    pub goal: &'a Goal,
    pub goals: Completions<'a>,
    solvability: OnceLock<Solvability>,
    pub started: Instant,
}

impl<'a> Job<'a> {
    pub fn new(resources: &'a Resources, start: &'a Board, goal: &'a Goal) -> Result<Self, Error> {
        goal.check_is_for(start)?;
        let (started, goals) = (Instant::now(), Completions::new(goal, start));
        Ok(Self { resources, start, goal, goals, solvability: OnceLock::new(), started })
    }

    /// What can be proved without a search, within the time limit.
    pub fn solvability(&self) -> &Solvability {
        let reaches = &self.resources.reaches;
        self.solvability
            .get_or_init(|| reaches.solvability(self.start, self.goal, &|| self.must_stop()))
    }

    fn must_stop(&self) -> bool {
        self.resources.limits.check_running(self.started).is_err()
    }

    /// What is left of the limits.
    pub fn limits(&self) -> Limits {
        self.resources.remaining(self.started)
    }

    pub fn can_list_goals(&self) -> bool {
        self.goals.count() <= MAX_GOAL_BOARDS
    }

    /// Whether it is proved that the goal can be reached.
    pub fn is_solvable(&self) -> bool {
        *self.solvability() == Solvability::Solvable
    }

    /// The sweep between the start and the goals.
    pub fn plan(&self) -> Plan {
        Plan::new(self.start, self.goals.count() > 1.0)
    }

    /// How many boards the start can reach, where that is known.
    pub fn reachable(&self) -> Option<u128> {
        match self.solvability() {
            // No search will run, so the count is not worth a wait.
            Solvability::Unsolvable(..) => {
                self.resources.reaches.count(self.start, &after_a_moment())
            }
            _ => self.resources.reaches.count(self.start, &|| self.must_stop()),
        }
    }

    pub fn unpack<B: Packed>(&self, board: B) -> Board {
        self.start.with_cells(board.unpack(self.start.cells.len()))
    }
}
