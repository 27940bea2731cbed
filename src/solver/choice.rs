//! The caller's choice of search algorithm, heuristic and settings. It checks that they are compatible, and
//! says whether they guarantee a shortest path.

use super::custom_heuristic::CustomHeuristic;
use super::strategy::Algorithm;
use super::tuning::{MAX_WEIGHT, Setting, Tuning};
use crate::base::error::Error;

/// How to search. Whatever is `None` is left to the solver.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Choice {
    pub algorithm: Option<Algorithm>,
    pub heuristic: Option<HeuristicChoice>,
    pub tuning: Tuning,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum HeuristicChoice {
    /// A heuristic that the domain offers, given by its name.
    BuiltIn(&'static str),
    Custom(CustomHeuristic),
}

impl HeuristicChoice {
    pub fn name(self) -> &'static str {
        let (Self::BuiltIn(name) | Self::Custom(CustomHeuristic { name, .. })) = self;
        name
    }
}

impl Choice {
    /// Refuses a heuristic or a setting that the algorithm would ignore. The message puts `prefix`
    /// before the option's name, so that the command can write `--weight` and Python `weight`.
    pub fn check(self, prefix: &str) -> Result<(), Error> {
        let refuse = |option: &str, able: String| {
            let name = self.algorithm.map_or("auto", Algorithm::name);
            let verb = if able.contains(' ') { "do" } else { "does" };
            Err(Error::unsupported(format!("`{name}` takes no {prefix}{option}; {able} {verb}")))
        };
        if self.heuristic.is_some() && !self.algorithm.is_none_or(Algorithm::is_informed) {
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

    /// Whether the chosen algorithm accepts `setting`. If none is chosen, only [`Setting::Steps`]
    /// is accepted, since the solver can then pick an algorithm that goes step by step.
    pub fn takes(self, setting: Setting) -> bool {
        self.algorithm.map_or(setting == Setting::Steps, |algorithm| algorithm.takes(setting))
    }

    pub fn heuristic_name(self) -> Option<&'static str> {
        self.heuristic.map(HeuristicChoice::name)
    }

    pub fn built_in_heuristic(self) -> Option<&'static str> {
        self.heuristic_name().filter(|_| self.custom_heuristic().is_none())
    }

    pub fn custom_heuristic(self) -> Option<CustomHeuristic> {
        match self.heuristic {
            Some(HeuristicChoice::Custom(custom)) => Some(custom),
            _ => None,
        }
    }

    /// Whether the search goes one expansion at a time, on the caller's thread.
    pub fn is_stepwise(self) -> bool {
        self.tuning.is_stepwise() || self.custom_heuristic().is_some()
    }

    pub(super) fn may_overestimate(self) -> bool {
        self.custom_heuristic().is_some_and(|custom| !custom.is_admissible)
            || self.lacks_consistency()
    }

    /// Whether the algorithm is exact only with a consistent heuristic, which has not been promised.
    pub(super) fn lacks_consistency(self) -> bool {
        self.algorithm.map(Algorithm::traceable) == Some(Algorithm::Baestar)
            && self.custom_heuristic().is_some_and(|custom| !custom.is_consistent)
    }

    /// Whether every path that is found with this choice is a shortest one.
    pub fn is_exact(self) -> bool {
        self.algorithm.is_none_or(Algorithm::is_exact)
            && self.tuning.overweight().is_none()
            && !self.may_overestimate()
    }

    /// Fails unless the choice is exact. `work` names the task that needs that, for the message.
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
