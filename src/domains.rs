//! Finds the *domain* (a family of problems, such as the 3x3 sliding puzzle) that a user's name for it, such
//! as `sliding:3x3`, stands for. It also lists the heuristics of all the domains, and finds one by name.

use std::sync::Arc;

use crate::base::error::Error;
use crate::base::named::{Name, unknown_name};
use crate::board::open::open_puzzle;
use crate::board::solve::BoardHeuristic;
use crate::board::solve::{ignored_by_gap, weakened_gap};
use crate::graph::{GraphHeuristic, kind_and_path, open_graph};
use crate::solver::{DomainRef, DomainSource};

struct DomainEntry {
    /// Whether a name that the user gave belongs to this domain.
    claims: fn(&str) -> bool,
    open: fn(&DomainSource) -> Result<DomainRef, Error>,
}

/// The first entry that claims a name opens it.
const DOMAINS: &[DomainEntry] = &[
    DomainEntry {
        claims: |name| kind_and_path(name).is_some(),
        open: |source| Ok(Arc::new(open_graph(source)?)),
    },
    DomainEntry { claims: |_| true, open: |source| Ok(Arc::new(open_puzzle(source)?)) },
];

/// The names of each domain's heuristics.
const HEURISTICS: &[fn() -> Vec<Name>] = &[BoardHeuristic::names, GraphHeuristic::names];

pub(crate) fn open_domain(source: &DomainSource) -> Result<DomainRef, Error> {
    let entry = DOMAINS.iter().find(|entry| (entry.claims)(source.name));
    (entry.expect("the last entry claims every name").open)(source)
}

/// The heuristics of all the domains, each once.
pub(crate) fn heuristic_names() -> Vec<Name> {
    let mut names: Vec<Name> = Vec::new();
    for name in HEURISTICS.iter().flat_map(|names| names()) {
        names.extend(names.iter().all(|known| known.main != name.main).then_some(name));
    }
    names
}

/// The main name of the heuristic that `name` stands for, in any domain.
pub(crate) fn find_heuristic(name: &str) -> Result<&'static str, Error> {
    if let Some(k) = ignored_by_gap(name) {
        return Ok(weakened_gap(k));
    }
    let names = heuristic_names();
    let found = names.iter().find(|known| known.with_aliases().any(|alias| alias == name));
    found.map(|known| known.main).ok_or_else(|| unknown_name("heuristic", name, &names))
}
