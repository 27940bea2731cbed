//! What the caller has asked for, and whether its parts go together.

use super::estimator::BoardHeuristic;
use super::strategy::Algorithm;
use super::tuning::{MAX_WEIGHT, Setting, Tuning};
use crate::base::error::Error;
use crate::board::heuristic::own::Own;

/// How boards are to be searched. What is `None` is left to the solver.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Choice {
    pub algorithm: Option<Algorithm>,
    pub heuristic: Option<BoardHeuristic>,
    /// In place of `heuristic`.
    pub own: Option<Own>,
    pub tuning: Tuning,
}

impl Choice {
    /// Refuses a part that the algorithm would ignore, whatever the board. Messages put `prefix`
    /// before its name, which is `--` for a command's option.
    pub fn check(self, prefix: &str) -> Result<(), Error> {
        let refuse = |option: &str, able: String| {
            let name = self.algorithm.map_or("auto", Algorithm::name);
            let verb = if able.contains(' ') { "do" } else { "does" };
            Err(Error::unsupported(format!("`{name}` takes no {prefix}{option}; {able} {verb}")))
        };
        if self.heuristic_name().is_some() && !self.algorithm.is_none_or(Algorithm::is_informed) {
            refuse("heuristic", Algorithm::those(Algorithm::is_informed))
        } else if let Some((setting, name)) = self.tuning.given().find(|given| !self.takes(given.0))
        {
            refuse(name, Algorithm::those(|algorithm| algorithm.takes(setting)))
        } else if self.tuning.weight.is_some_and(|weight| !(1.0..=MAX_WEIGHT).contains(&weight)) {
            Err(Error::input(format!("{prefix}weight must be from 1 to {MAX_WEIGHT}")))
        } else if self.tuning.width == Some(0) {
            Err(Error::input(format!("{prefix}width must be at least 1")))
        } else {
            Ok(())
        }
    }

    /// Left to itself, the solver can pick a strategy that goes step by step, and no other setting.
    pub fn takes(self, setting: Setting) -> bool {
        self.algorithm.map_or(setting == Setting::Steps, |algorithm| algorithm.takes(setting))
    }

    pub fn heuristic_name(self) -> Option<&'static str> {
        self.own.map(|own| own.name).or(self.heuristic.map(BoardHeuristic::name))
    }

    /// Whether the search goes one expansion at a time, on the caller's thread.
    pub fn is_stepwise(self) -> bool {
        self.tuning.is_stepwise() || self.own.is_some()
    }

    pub(super) fn may_overestimate(self) -> bool {
        self.own.is_some_and(|own| !own.is_admissible)
    }

    /// Whether every path that it finds is a shortest one.
    pub fn is_exact(self) -> bool {
        self.algorithm.is_none_or(Algorithm::is_exact)
            && self.tuning.overweight().is_none()
            && !self.may_overestimate()
    }

    /// Refuses a choice that is not exact, for the `work` that rests on shortest lengths.
    pub fn check_exact(self, work: &str) -> Result<(), Error> {
        let name = self.algorithm.filter(|algorithm| !algorithm.is_exact());
        let other = if self.may_overestimate() {
            "a heuristic that may overestimate"
        } else {
            "a weight above 1"
        };
        let name = name.map_or_else(|| other.into(), |algorithm| format!("`{algorithm}`"));
        match self.is_exact() {
            true => Ok(()),
            false => Err(Error::unsupported(format!(
                "{work} needs shortest paths, which {name} does not promise"
            ))),
        }
    }
}
