//! [`Domain`]: the trait with which a user of the library gives names to their own search problem, its states
//! and its moves. The tools that print or read those, such as tracing a search and grading an answer, can
//! then work on it.

use crate::base::problem::Problem;

/// A [`Problem`] whose states and moves have names.
///
/// That is all that an [`Instance`](crate::Instance) needs in order to solve, trace, compare, grade,
/// audit and deal it. `docs/architecture.md` has a whole example.
pub trait Domain: Problem<State: Send + Sync + 'static> + Send + Sync + 'static {
    /// What tables and messages call the problem.
    fn name(&self) -> &str;

    /// The state as one line of text. Different states should have different text.
    fn write_state(&self, state: &Self::State) -> String;

    /// The name of the move that leads `from` a state `to` one of its successors.
    fn name_move(&self, from: &Self::State, to: &Self::State) -> String;
}
