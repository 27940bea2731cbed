//! [`AnyDomain`]: the trait for a *domain*, which is a family of problems such as the 3x3 sliding puzzle. A
//! domain reads its *instances*, each of which is one start and its goal, from text or from a file. It can
//! also make a start by playing moves from the goal.

use std::fmt::Display;
use std::path::Path;
use std::path::PathBuf;
use std::sync::Arc;

use super::instance::InstanceRef;
use super::notation::Notation;
use crate::CostRule;
use crate::base::error::Error;
use crate::text::lines::Lines;
use crate::text::read_options::{ReadOptions, Tag};

pub(crate) type DomainRef = Arc<dyn AnyDomain>;

/// A puzzle or another family of problems, as the front ends (the command, Python and the
/// playground) see it. It prints as its name.
///
/// Wherever a start or a goal is `None`, the domain uses its default, or fails if it has none.
pub(crate) trait AnyDomain: Display + Send + Sync {
    fn instance(&self, start: Option<&str>, goal: Option<&str>) -> Result<InstanceRef, Error>;

    /// An instance with this start and any goal, for a census.
    fn with_start(&self, start: Option<&str>) -> Result<InstanceRef, Error>;

    /// An instance with this goal and any start, for dealing and auditing.
    fn with_goal(&self, goal: Option<&str>) -> Result<InstanceRef, Error>;

    /// An instance whose goal is chosen by the number `random`, if the domain has no usual goal.
    fn with_random_goal(&self, _random: u64) -> Option<InstanceRef> {
        None
    }

    /// Plays `moves` from the goal. Returns the resulting state as text, and the notation in which the
    /// moves were read. `fallback` is used only if the domain's usual readings fail.
    fn scrambled(
        &self,
        moves: &str,
        goal: Option<&str>,
        fallback: Option<Notation>,
    ) -> Result<(String, Notation), Error>;

    /// Begins to read a file of instances.
    fn read_instances(
        &self,
        lines: Lines,
        options: ReadOptions,
    ) -> Result<Box<dyn InstanceReader>, Error>;

    /// Whether `text`, from a cell of a spreadsheet, seems to be a start or a goal.
    fn looks_like_state(&self, text: &str) -> bool;

    /// A sentence for each thing that was skipped or assumed in reading the domain's own files.
    fn notes(&self) -> &[String] {
        &[]
    }

    /// Whether the default start is a part of the problem, and not only an example.
    fn has_fixed_start(&self) -> bool;

    /// The memory that all the domain's instances share, such as that of a graph.
    fn shared_bytes(&self) -> u64 {
        0
    }
}

/// Yields the instances of a file in order, as they are read. A bad instance yields an error, and
/// reading continues with the next.
pub(crate) trait InstanceReader:
    Iterator<Item = Result<(InstanceRef, Tag), Error>> + Send
{
    /// Whether another instance or error will follow.
    fn has_more(&mut self) -> bool;

    /// A sentence for each thing that was skipped, or that could have been read in another way.
    fn notes(&mut self) -> Vec<String>;
}

/// Opens a file that a domain needs. The front end supplies this, since a web page has no disk.
pub(crate) type OpenFile<'a> = &'a dyn Fn(&Path) -> Result<Lines, Error>;

/// What a domain is made from.
pub(crate) struct DomainSource<'a> {
    /// The name that the user gave, such as `sliding:3x3` or `frogs.toml`.
    pub name: &'a str,
    pub open: OpenFile<'a>,
    pub cost_rule: Option<CostRule>,
    pub graph: GraphOptions,
}

/// The options that only graphs and maps take.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GraphOptions {
    pub is_directed: bool,
    pub neighbours: Option<usize>,
    pub diagonal_cost: Option<f64>,
    pub estimates: Option<PathBuf>,
    pub coordinates: Option<PathBuf>,
}
