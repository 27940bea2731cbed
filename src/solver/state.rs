//! A state of any domain, with its type erased.

use std::any::Any;
use std::fmt::Display;
use std::sync::Arc;

/// A state that can print itself, such as a board. Paths and traces are made of these.
pub(crate) trait AnyState: Any + Display + Send + Sync {
    fn is_same(&self, other: &dyn AnyState) -> bool;
}

pub(crate) type StateRef = Arc<dyn AnyState>;

impl<T: Any + Display + PartialEq + Send + Sync> AnyState for T {
    fn is_same(&self, other: &dyn AnyState) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

impl dyn AnyState {
    /// The state as its domain's own type.
    pub fn typed<T: Any>(&self) -> &T {
        (self as &dyn Any).downcast_ref().expect("a domain is given only its own states")
    }
}
