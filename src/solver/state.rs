//! A trait for a state of any puzzle, which can be printed and compared. States are held as trait objects of
//! it, so that the solver need not know their type.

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
    /// Downcasts the state to its domain's own type. Panics if that is not `T`.
    pub fn typed<T: Any>(&self) -> &T {
        (self as &dyn Any).downcast_ref().expect("a domain is given only its own states")
    }
}
