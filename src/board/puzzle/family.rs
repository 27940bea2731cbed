//! The *families* of puzzles, which are their kinds apart from size: sliding tiles, the grasshopper ring
//! (whose tiles step or jump into a blank), pancake flipping and puzzle files. This file parses names such as
//! `sliding:3x4`, works out a board's shape where none is stated, and makes and caches the rules for each
//! shape.

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::{Arc, Mutex};

use super::board::Board;
use super::graph::{Graph, Grid};
use super::rules::{Code, MAX_CELLS, Moves, NamedMove, Rules};
use crate::CostRule;
use crate::base::error::Error;
use crate::base::named::{Name, unknown_name};
use crate::base::words::quote;
use crate::platform::threads::lock;

const MIN_PLATES: usize = 3;
/// The number of the largest pancake must fit a code.
const PANCAKES: RangeInclusive<usize> = 2..=255;

/// The shape assumed for six tiles written in one row, and for a sliding puzzle when no size or
/// board is given.
pub(crate) const TWO_BY_THREE: Grid = Grid { rows: 2, columns: 3 };

/// A kind of puzzle. If its size is `None`, the size is taken from each board that is read.
#[derive(Clone, Debug)]
pub(crate) enum Family {
    Sliding(Option<Grid>),
    Grasshopper(Option<usize>),
    Pancake(Option<usize>),
    File(Arc<Rules>),
}

impl Family {
    /// The shape that every board must have, if there is one.
    pub fn shape(&self) -> Option<Grid> {
        match self {
            Self::Sliding(shape) => *shape,
            Self::Grasshopper(cells) | Self::Pancake(cells) => cells.map(Grid::row),
            Self::File(rules) => Some(rules.shape()),
        }
    }

    /// Works out the shape of a board that was written as one row of `cells` labels. `stated` is
    /// the shape given by a size line above the board, if there was one. Returns `None` if no shape
    /// fits.
    pub fn flat_shape(&self, cells: usize, stated: Option<Grid>) -> Option<Grid> {
        let fits = |shape: &Grid| shape.cells() == cells;
        let square = Grid { rows: cells.isqrt(), columns: cells.isqrt() };
        match self {
            Self::Sliding(None) if cells < 2 => None,
            Self::Sliding(None) => stated.into_iter().chain([square, TWO_BY_THREE]).find(fits),
            Self::Grasshopper(None) => (cells >= MIN_PLATES).then_some(Grid::row(cells)),
            Self::Pancake(None) => PANCAKES.contains(&cells).then_some(Grid::row(cells)),
            _ => self.shape().filter(fits),
        }
    }

    /// Whether every board is written on one line.
    pub fn is_one_row(&self) -> bool {
        matches!(self, Self::Grasshopper(_) | Self::Pancake(_))
    }

    /// The shape to use where no board gives one.
    pub fn usual_shape(&self) -> Grid {
        self.shape().unwrap_or(match self {
            Self::Sliding(_) => TWO_BY_THREE,
            Self::Pancake(_) => Grid::row(7),
            _ => Grid::row(9),
        })
    }

    /// The number of the first label, unless a board shows otherwise.
    pub fn usual_first_number(&self) -> Code {
        Code::from(matches!(self, Self::Pancake(_)))
    }

    /// The rules for boards of `shape`, which must suit the family. The labels are numbered from `first`.
    pub fn rules(&self, shape: Grid, first: Code) -> Arc<Rules> {
        let cells = shape.cells();
        let (sized, moves) = match self {
            Self::File(rules) => return Arc::clone(rules),
            Self::Sliding(_) => (Self::Sliding(Some(shape)), Moves::Slide(Graph::from_grid(shape))),
            Self::Pancake(_) => (
                Self::Pancake(Some(cells)),
                Moves::Permute((2..=cells).map(|count| NamedMove::flip(count, cells)).collect()),
            ),
            Self::Grasshopper(_) => {
                let is_jump = |a: usize, b: usize| (a + 1) % cells == b || (a + 2) % cells == b;
                (Self::Grasshopper(Some(cells)), Moves::Slide(Graph::new(cells, cells, is_jump)))
            }
        };
        Arc::new(Rules {
            name: sized.to_string(),
            columns: shape.columns,
            labels: (0..cells).map(|tile| (tile + usize::from(first)).to_string()).collect(),
            copies: vec![1; cells],
            moves,
            is_ring: matches!(self, Self::Grasshopper(_)),
            costs: None,
            cost_rule: None,
        })
    }

    /// A board to show in messages.
    pub fn example(&self) -> String {
        let rules = self.rules(self.usual_shape(), self.usual_first_number());
        let cells = (rules.copies.iter().enumerate())
            .flat_map(|(code, &copies)| std::iter::repeat_n(code as u8, copies))
            .collect();
        Board { rules, cells }.to_string()
    }
}

/// Rules by their shape and the number of their first label.
type ByShape = HashMap<(Grid, Code), Arc<Rules>>;

/// The rules made so far for each shape, so that boards of the same shape share one copy. Clones
/// share the cache.
#[derive(Clone, Debug, Default)]
pub(crate) struct RulesCache {
    known: Arc<Mutex<ByShape>>,
    /// The rule for the costs of a built-in puzzle. It must apply to the family.
    cost_rule: Option<CostRule>,
}

impl RulesCache {
    pub fn holding(rules: &Arc<Rules>) -> Self {
        Self {
            known: Arc::new(Mutex::new(HashMap::from([((rules.shape(), 0), Arc::clone(rules))]))),
            cost_rule: rules.cost_rule,
        }
    }

    pub fn with_cost_rule(rule: CostRule) -> Self {
        Self { cost_rule: Some(rule), ..Self::default() }
    }

    pub fn get(&self, family: &Family, shape: Grid, first: Code) -> Arc<Rules> {
        let make = || {
            let rules = family.rules(shape, first);
            self.cost_rule.and_then(|rule| rules.with_cost_rule(rule).ok()).map_or(rules, Arc::new)
        };
        Arc::clone(lock(&self.known).entry((shape, first)).or_insert_with(make))
    }
}

impl fmt::Display for Family {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sliding(None) => formatter.pad("sliding"),
            Self::Sliding(Some(shape)) => formatter.pad(&format!("sliding:{shape}")),
            Self::Grasshopper(None) => formatter.pad("grasshopper"),
            Self::Grasshopper(Some(plates)) => formatter.pad(&format!("grasshopper:{plates}")),
            Self::Pancake(None) => formatter.pad("pancake"),
            Self::Pancake(Some(pancakes)) => formatter.pad(&format!("pancake:{pancakes}")),
            Self::File(rules) => formatter.pad(&rules.name),
        }
    }
}

impl FromStr for Family {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, size) = text.split_once(':').map_or((text, None), |(n, size)| (n, Some(size)));
        match name {
            "sliding" => size.map(parse_grid).transpose().map(Self::Sliding),
            "grasshopper" => size.map(parse_plates).transpose().map(Self::Grasshopper),
            "pancake" => size.map(parse_pancakes).transpose().map(Self::Pancake),
            _ => Err(unknown_name(
                "puzzle",
                name,
                &["sliding", "grasshopper", "pancake"].map(Name::new),
            )),
        }
    }
}

fn parse_grid(size: &str) -> Result<Grid, Error> {
    let sides = size.split_once(['x', 'X', '×']);
    let sides = sides.and_then(|(rows, columns)| parse_count(rows).zip(parse_count(columns)));
    let size = quote(size);
    match sides {
        Some((rows, columns)) if (1..=MAX_CELLS).contains(&rows.saturating_mul(columns)) => {
            Ok(Grid { rows, columns })
        }
        Some(_) => Err(Error::input(format!("a board has 1 to {MAX_CELLS} cells, so not {size}"))),
        None => Err(Error::input(format!(
            "{size} is not a size; give rows and columns, as in `sliding:3x4`"
        ))),
    }
}

fn parse_plates(size: &str) -> Result<usize, Error> {
    parse_count(size).filter(|plates| (MIN_PLATES..=MAX_CELLS).contains(plates)).ok_or_else(|| {
        Error::input(format!(
            "a ring has {MIN_PLATES} to {MAX_CELLS} plates, as in `grasshopper:9`, so not {}",
            quote(size)
        ))
    })
}

fn parse_pancakes(size: &str) -> Result<usize, Error> {
    parse_count(size).filter(|pancakes| PANCAKES.contains(pancakes)).ok_or_else(|| {
        Error::input(format!(
            "a stack has {} to {} pancakes, as in `pancake:7`, so not {}",
            PANCAKES.start(),
            PANCAKES.end(),
            quote(size)
        ))
    })
}

/// Parses a decimal number. One that overflows becomes `usize::MAX`, so that the caller reports it
/// as too large and not as malformed.
fn parse_count(digits: &str) -> Option<usize> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}
