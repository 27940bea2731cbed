//! What can be proved about reaching a goal without searching.

/// The answer of the rules that need no search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Solvability {
    Solvable,
    /// With the reason, in a sentence.
    Unsolvable(String),
    /// No rule applies: only a search can tell.
    Unknown,
}
