//! Opens the puzzle that the user named. A name that ends in `.toml` is read as a file, and any other is
//! looked up among the built-in puzzles. If the user chose a rule for move costs, it is then applied.

use std::path::Path;

use super::text::Puzzle;
use super::text::gallery::gallery_file;
use crate::base::error::Error;
use crate::solver::DomainSource;
use crate::solver::GraphOptions;

pub(crate) fn is_puzzle_file(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub(crate) fn open_puzzle(source: &DomainSource) -> Result<Puzzle, Error> {
    if source.graph != GraphOptions::default() {
        return Err(Error::unsupported(
            "--directed, --neighbours, --diagonal-cost, --estimates and --coordinates need `graph:FILE` or `map:FILE`",
        ));
    }
    source.cost_rule.into_iter().try_fold(open_as_defined(source)?, Puzzle::with_cost)
}

fn open_as_defined(source: &DomainSource) -> Result<Puzzle, Error> {
    let name = source.name;
    if !is_puzzle_file(name) {
        return name.parse();
    }
    let file = (source.open)(name.as_ref()).map_err(|error| with_gallery_advice(name, error))?;
    Puzzle::from_lines(name, file).map_err(|error| error.in_file(name))
}

fn with_gallery_advice(path: &str, error: Error) -> Error {
    match Path::new(path)
        .file_stem()
        .and_then(|stem| stem.to_str())
        .filter(|stem| gallery_file(stem).is_some())
    {
        Some(name) => Error::input(format!(
            "{error}; the gallery's puzzle needs no file, so write just `{name}`"
        )),
        None => error,
    }
}
