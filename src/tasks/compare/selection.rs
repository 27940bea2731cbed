//! Finds methods among the results by the names that a user gives, which may be another program's.

use super::results::ResultTable;
use crate::base::error::Error;
use crate::base::words::{listed, quote};

use crate::records::run::MethodName;
use crate::solver::Algorithm;
use crate::text::plain::folded;

/// Gives the main name of a built-in heuristic. Only the domains know those.
pub(crate) type FindHeuristic = fn(&str) -> Result<&'static str, Error>;

/// The same text for every way of writing the name of an algorithm or a heuristic.
fn standard(name: &str, find_heuristic: FindHeuristic) -> String {
    let name = folded(name);
    name.parse()
        .map(Algorithm::name)
        .or_else(|_| find_heuristic(&name))
        .map_or(name.clone(), String::from)
}

impl ResultTable {
    /// Keeps only the methods with one of these `algorithms` and, unless they are blind, one of these
    /// `heuristics`. An empty list allows any.
    pub fn keep_only(
        &mut self,
        algorithms: &[String],
        heuristics: &[String],
        find: FindHeuristic,
    ) -> Result<(), Error> {
        let standard = |name: &str| standard(name, find);
        let [algorithms, heuristics] = [algorithms, heuristics]
            .map(|names| Vec::from_iter(names.iter().map(|name| standard(name))));
        let is_among =
            |names: &[String], name: &str| names.is_empty() || names.contains(&standard(name));
        let is_wanted = |name: MethodName| {
            is_among(&algorithms, name.algo)
                && name.heuristic.is_none_or(|heuristic| is_among(&heuristics, heuristic))
        };
        let wanted = self.names().map(|(_, name)| name).filter(|&name| is_wanted(name));
        let found = Vec::from_iter(
            wanted.flat_map(|name| [Some(name.algo), name.heuristic]).flatten().map(standard),
        );
        if let Some(absent) =
            algorithms.iter().chain(&heuristics).find(|name| !found.contains(name))
        {
            return Err(self.refusal(absent, "is in none of the chosen runs"));
        }
        self.select(is_wanted);
        Ok(())
    }

    /// The two methods that `pair` names, as in `astar+conflict,idastar`. A name may have a comma of its own.
    pub fn find_pair(
        &self,
        pair: &str,
        find: FindHeuristic,
    ) -> Result<[(usize, MethodName); 2], Error> {
        let mut result =
            Err(Error::input("a scatter plot needs two methods, as in astar+conflict,idastar+pdb"));
        for (at, _) in pair.match_indices(',') {
            result = result.or_else(|_| {
                Ok([self.find(&pair[..at], find)?, self.find(&pair[at + 1..], find)?])
            });
        }
        result
    }

    /// The method whose label is `name`, or else the only one whose label begins with those words.
    fn find(&self, name: &str, find: FindHeuristic) -> Result<(usize, MethodName), Error> {
        let standard = |name: &str| standard(name, find);
        let words = |label: &str| {
            Vec::from_iter(
                label.split(['+', ' ', ',']).filter(|word| !word.is_empty()).map(standard),
            )
        };
        let begins = |&(_, method): &(usize, MethodName)| {
            words(&self.label(method)).starts_with(&words(name))
        };
        let fitting = Vec::from_iter(self.names().filter(begins));
        match (
            &fitting[..],
            fitting.iter().find(|(_, method)| words(&self.label(*method)) == words(name)),
        ) {
            ([only], _) | (_, Some(only)) => Ok(*only),
            ([], _) => Err(self.refusal(name, "is none of the methods")),
            _ => Err(self.refusal(name, "could be several methods")),
        }
    }

    fn refusal(&self, name: &str, fault: &str) -> Error {
        let labels = self.names().map(|(_, name)| format!("`{}`", self.label(name)));
        Error::input(format!("{} {fault}; the runs have {}", quote(name), listed(labels, "and")))
    }
}
