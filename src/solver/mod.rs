//! The solver, which chooses search algorithms for a problem and runs them within the caller's limits. It
//! also has the traits through which the solver and the other tools see any kind of problem.
//!
//! | Trait | Stands for | Example |
//! |---|---|---|
//! | [`AnyDomain`] | a family of problems, which reads its instances from text | `sliding:3x3` |
//! | [`AnyInstance`] | one start and its goal, with the names of the moves | a board to solve |
//! | [`Job`] | an instance that is being solved, with its proofs and heuristics | |
//! | [`TypedInstance`] | the same instance in the compact form that is searched | boards packed in a `u64` |
//!
//! Only [`TypedInstance`] knows the type of its states. The others are used as trait objects, so
//! the solver and the tasks above it are written and compiled once for all domains. A state or an
//! instance that is held as a trait object is called *erased*.

mod census;
mod choice;
mod cost_rule;
#[cfg(test)]
pub(crate) mod counting;
mod custom_heuristic;
mod deal;
mod domain;
mod instance;
mod job;
mod move_order;
mod notation;
mod numbered;
mod plan;
mod played;
mod prepared;
mod run;
mod sampler;
mod settings;
mod shortest_paths;
mod sketch;
mod solvability;
mod solve;
mod stage;
mod state;
mod strategy;
mod switch;
mod tables;
mod tuning;

pub(crate) use census::census;
pub(crate) use choice::{Choice, HeuristicChoice};
pub use cost_rule::CostRule;
pub(crate) use custom_heuristic::{CustomHeuristic, HeuristicFn, estimate_toward};
pub(crate) use deal::deal;
pub(crate) use domain::{
    AnyDomain, DomainRef, DomainSource, GraphOptions, InstanceReader, OpenFile,
};
pub(crate) use instance::{AnyInstance, GraphSize, InstanceRef, Move};
pub(crate) use job::{HeuristicOffer, Job, JobContext};
pub(crate) use move_order::MoveOrder;
pub use notation::Notation;
pub(crate) use numbered::NumberedStates;
pub(crate) use plan::{plan, settle_heuristic};
pub(crate) use played::{Form, Played, Style, play_named_moves};
pub(crate) use prepared::Searchable;
pub(crate) use run::{Prepared, TypedInstance, Watcher};
pub use sampler::Deal;
pub(crate) use sampler::{Dealing, MAX_BOARDS, MAX_MISSES, Sampler, Shortfall};
pub use settings::Solver;
pub(crate) use shortest_paths::ShortestPaths;
pub(crate) use sketch::Sketch;
pub use solvability::Proof;
pub(crate) use solvability::Solvability;
pub(crate) use solve::{SearchResult, estimate, must_expand, solve, solve_all};
pub(crate) use stage::{Preparation, Stage, gives_way};
pub(crate) use state::{AnyState, StateRef};
pub use strategy::Algorithm;
pub(crate) use switch::Switch;
pub use tables::TableEvent;
pub(crate) use tables::TableSettings;
pub(crate) use tuning::{MAX_WEIGHT, Setting, Tuning};
