//! Options that several commands share, and how their values are read.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::bail;
use bytesize::ByteSize;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::algo::dfs::GoalTest;
use crate::algo::search::Search;
use crate::base::error::Error;
use crate::base::words::listed;
use crate::board::solve::BoardHeuristic;
use crate::domains::heuristic_names;
use crate::solver::{Algorithm, MAX_WEIGHT, MoveOrder, Notation, Tuning};
use crate::text::roles::{Column, NamedColumn};

/// Far more than any machine has cores, and few enough to start quickly.
const MAX_THREADS: usize = 1024;

/// The limits that every search obeys.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Stop before the search takes more memory, such as 500M or 2G [default: 3/4 of what is available]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub max_memory: Option<u64>,
    /// Stop each search after this long, such as 30s or 2m
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub timeout: Option<Duration>,
}

/// The limits of a search for a path.
#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Limits")]
pub struct SearchLimits {
    /// Look for solutions of at most this many moves
    #[arg(long, value_name = "N")]
    pub max_depth: Option<usize>,
    /// Stop each search after expanding this many boards; exact on one thread
    #[arg(long, value_name = "N")]
    pub max_expanded: Option<u64>,
}

impl SearchLimits {
    pub fn apply(self, mut search: Search) -> Search {
        (search.limits.max_depth, search.limits.max_expanded) = (self.max_depth, self.max_expanded);
        search
    }
}

/// What an assignment may fix about a search.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct Textbook {
    /// The order in which the blank's moves are tried, on a grid [default: ULRD]
    #[arg(long, value_name = "UDLR")]
    order: Option<MoveOrder>,
    /// When a board is compared with the goal [default: generation for bfs, expansion for dfs]
    #[arg(long, value_name = "WHEN", value_parser = one_of::<GoalTest>(GoalTest::ALL.iter().map(|test| test.name())))]
    goal_test: Option<GoalTest>,
}

impl Textbook {
    pub(crate) fn tuning(self) -> Tuning {
        Tuning { order: self.order, goal_test: self.goal_test, ..Tuning::default() }
    }
}

#[derive(clap::Args, Clone, Default)]
pub struct Threads {
    /// The most threads to use [default: all cores]
    #[arg(id = "threads", long, value_name = "N", value_parser = thread_count)]
    pub count: Option<usize>,
}

#[derive(clap::Args, Clone, Default)]
pub struct Cache {
    /// Where pattern databases are kept [default: the platform's cache folder]
    #[arg(long, value_name = "DIR")]
    pub cache_dir: Option<PathBuf>,
}

/// How CSV files are written.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct CsvStyle {
    /// Start CSV files with a byte-order mark, which Excel needs to read accented letters
    #[arg(long)]
    pub bom: bool,
}

/// An algorithm, or `None` for `auto`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct AlgoArg(pub Option<Algorithm>);

pub fn algorithm() -> impl TypedValueParser<Value = AlgoArg> {
    let names =
        std::iter::once("auto").chain(Algorithm::EVERY.iter().map(|algorithm| algorithm.name()));
    PossibleValuesParser::new(names).map(|name| AlgoArg(name.parse().ok()))
}

pub fn heuristic() -> impl TypedValueParser<Value = BoardHeuristic> {
    one_of(
        heuristic_names()
            .into_iter()
            .map(|name| PossibleValue::new(name.main).aliases(name.aliases)),
    )
}

pub fn heuristic_help(noun: &str) -> String {
    let informed = Algorithm::those(Algorithm::is_informed);
    format!("The {noun} of {informed} [default: the best that needs no long wait]")
}

pub fn notation() -> impl TypedValueParser<Value = Notation> {
    one_of(Notation::ALL.iter().map(|notation| notation.name()))
}

/// Going through clap's list gives help, completions and suggestions.
fn one_of<T>(names: impl Iterator<Item: Into<PossibleValue>>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

pub fn weight(text: &str) -> Result<f64, String> {
    let weight = text.trim().parse().ok().filter(|weight| (1.0..=MAX_WEIGHT).contains(weight));
    weight.ok_or_else(|| format!("give a number from 1 to the limit of {MAX_WEIGHT}"))
}

pub fn width(text: &str) -> Result<usize, String> {
    in_range(text, 1, u32::MAX as usize)
}

pub fn thread_count(text: &str) -> Result<usize, String> {
    in_range(text, 1, MAX_THREADS)
}

pub fn in_range<T: FromStr + PartialOrd + Display>(
    text: &str,
    least: T,
    most: T,
) -> Result<T, String> {
    let number = text.trim().parse().ok().filter(|number| *number >= least && *number <= most);
    number.ok_or_else(|| format!("give a whole number from {least} to the limit of {most}"))
}

pub fn size(text: &str) -> Result<u64, String> {
    let size = text.parse::<ByteSize>().ok().filter(|size| size.0 > 0);
    size.map(|size| size.0).ok_or_else(|| "give a size above zero, such as 500M or 2G".into())
}

pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or_else(|| "give a time such as 500ms, 30s or 2m".into())
}

/// Refuses a `--column` whose role this command has no use for, or that is given twice.
pub fn check_columns(given: &[NamedColumn], roles: &[Column]) -> anyhow::Result<()> {
    for (at, NamedColumn { column, .. }) in given.iter().enumerate() {
        if !roles.contains(column) {
            bail!("--column takes no role `{column}` here; choose from {}", listed(roles, "and"));
        } else if given[..at].iter().any(|earlier| earlier.column == *column) {
            bail!("--column is given twice for `{column}`");
        }
    }
    Ok(())
}
