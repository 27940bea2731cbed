//! [`Route`]: a solution path that has been verified by replaying its moves from the start to the goal.
//!
//! Its states and moves are turned into text only while they are written out, since a long path as
//! text would take several times the memory.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::base::amount::Amount;
use crate::base::error::Error;
use crate::solver::{AnyInstance, InstanceRef, Move, Notation, StateRef};

pub(crate) struct Route {
    instance: InstanceRef,
    states: Vec<StateRef>,
    notation: Notation,
    pub cost: Amount,
}

impl Route {
    /// Fails unless `states` lead from the start to the goal, one move at a time. This check shares
    /// no code with the searches.
    pub fn replayed(
        instance: &dyn AnyInstance,
        states: Vec<StateRef>,
        notation: Notation,
    ) -> Result<Self, Error> {
        let (start, ends) = (instance.start(), states.first().zip(states.last()));
        if !ends.is_some_and(|(first, last)| first.is_same(&*start) && instance.is_goal(&**last)) {
            return Err(Error::input("it does not join the start to the goal"));
        }
        let route =
            Self { instance: instance.starting_at(start), states, notation, cost: Amount(0.0) };
        let cost = route.steps().try_fold(0.0, |sum, step| step.map(|step| sum + step.cost))?;
        Ok(Self { cost: Amount::new(cost), ..route })
    }

    pub fn states(&self) -> &[StateRef] {
        &self.states
    }

    pub fn moves(&self) -> impl Iterator<Item = String> {
        self.steps().flatten().map(|step| step.name)
    }

    /// The moves, with a longer name wherever two moves would have the same one.
    pub fn unambiguous_moves(&self) -> impl Iterator<Item = String> {
        self.steps().flatten().map(|step| step.unambiguous_name.unwrap_or(step.name))
    }

    fn steps(&self) -> impl Iterator<Item = Result<Move, Error>> {
        self.states.windows(2).map(|pair| self.instance.step(&*pair[0], &*pair[1], self.notation))
    }
}

/// A route prints as its unambiguous moves, separated by spaces.
impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut moves = self.unambiguous_moves().enumerate();
        moves.try_for_each(|(index, name)| {
            write!(
                formatter,
                "{}{name}",
                if index == 0 { "" } else { self.instance.move_separator() }
            )
        })
    }
}

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        struct Lazy<F>(F);
        impl<I: Iterator<Item = String>, F: Fn() -> I> Serialize for Lazy<F> {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_seq(self.0())
            }
        }
        let mut fields = out.serialize_map(None)?;
        fields.serialize_entry("path", &Lazy(|| self.states.iter().map(ToString::to_string)))?;
        fields.serialize_entry("moves", &Lazy(|| self.moves()))?;
        if self.instance.has_namesakes() {
            fields.serialize_entry("unambiguous_moves", &Lazy(|| self.unambiguous_moves()))?;
        }
        fields.end()
    }
}
