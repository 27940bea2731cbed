//! The table of the domains that users can name.

use std::sync::Arc;

use crate::base::error::Error;
use crate::base::named::{Name, unknown_name};
use crate::board::open::open_puzzle;
use crate::board::solve::BoardHeuristic;
use crate::solver::{DomainRef, DomainSource};

struct DomainEntry {
    /// Whether a name that the user gave belongs to this domain.
    claims: fn(&str) -> bool,
    open: fn(&DomainSource) -> Result<DomainRef, Error>,
    /// The domain's heuristic of this name or alias, by its main name.
    find_heuristic: fn(&str) -> Option<&'static str>,
    heuristics: fn() -> Vec<Name>,
}

/// The first entry that claims a name opens it.
const DOMAINS: &[DomainEntry] = &[DomainEntry {
    claims: |_| true,
    open: |source| Ok(Arc::new(open_puzzle(source)?)),
    find_heuristic: |name| name.parse().ok().map(BoardHeuristic::name),
    heuristics: BoardHeuristic::names,
}];

pub(crate) fn open_domain(source: &DomainSource) -> Result<DomainRef, Error> {
    let entry = DOMAINS.iter().find(|entry| (entry.claims)(source.name));
    (entry.expect("the last entry claims every name").open)(source)
}

/// The heuristics of all the domains, each once.
pub(crate) fn heuristic_names() -> Vec<Name> {
    let mut names: Vec<Name> = Vec::new();
    for name in DOMAINS.iter().rev().flat_map(|entry| (entry.heuristics)()) {
        names.extend(names.iter().all(|known| known.main != name.main).then_some(name));
    }
    names
}

/// The main name of the heuristic that `name` stands for, in any domain.
pub(crate) fn find_heuristic(name: &str) -> Result<&'static str, Error> {
    let found = DOMAINS.iter().rev().find_map(|entry| (entry.find_heuristic)(name));
    found.ok_or_else(|| unknown_name("heuristic", name, &heuristic_names()))
}
