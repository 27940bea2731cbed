//! Reads the moves from a TOML file that defines a puzzle. A `[slide]` table becomes the graph of cells on
//! which the blank moves. A `[moves]` table becomes a list of named moves, each a fixed rearrangement of the
//! cells.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use toml::Spanned;

use super::layout::check_name;
use super::source::{Numbers, PuzzleSource, SlideKeys};
use crate::base::error::Error;
use crate::base::words::{counted, quote};
use crate::board::puzzle::graph::{Cell, Grid};
use crate::board::puzzle::rules::NamedMove;

const MAX_NAMED_MOVES: usize = 256;

/// The cost of a slide between two cells, or `None` if they are not joined.
pub(super) type Links = Box<dyn Fn(usize, usize) -> Option<f64>>;

impl SlideKeys {
    /// The name and the length of the list that gives the moves.
    pub fn entries(&self) -> Option<(&'static str, usize)> {
        let steps = self.steps.as_ref().map(|steps| ("steps", steps.get_ref().len()));
        let offsets = self.offsets.as_ref().map(|offsets| ("offsets", offsets.get_ref().len()));
        steps.or(offsets).or(self.edges.as_ref().map(|edges| ("edges", edges.get_ref().len())))
    }

    pub fn is_ring(&self) -> bool {
        self.wrap.as_ref().is_some_and(|wrap| *wrap.get_ref())
    }
}

impl PuzzleSource {
    /// Reads `[slide]`. `costs` has a cost for each entry of its list, or is empty.
    pub fn links(
        &self,
        slide: &Spanned<SlideKeys>,
        shape: Grid,
        costs: &[f64],
    ) -> Result<Links, Error> {
        let keys = slide.get_ref();
        if let Some(wrap) = keys.wrap.as_ref().filter(|_| keys.is_ring() && keys.steps.is_none()) {
            return Err(self.error(wrap, "`wrap` goes only with `steps`"));
        }
        match (&keys.steps, &keys.offsets, &keys.edges) {
            (Some(steps), None, None) => self.links_of_steps(steps, keys.is_ring(), shape, costs),
            (None, Some(offsets), None) => self.links_of_offsets(offsets.get_ref(), shape, costs),
            (None, None, Some(edges)) => self.links_of_edges(edges.get_ref(), shape, costs),
            _ => Err(self.error(slide, "give exactly one of `steps`, `offsets` and `edges`")),
        }
    }

    fn links_of_steps(
        &self,
        steps: &Numbers,
        wrap: bool,
        shape: Grid,
        costs: &[f64],
    ) -> Result<Links, Error> {
        if let Some(step) = steps.get_ref().iter().find(|&&step| step < 1) {
            return Err(self.error(
                steps,
                format!("a step is 1 or more, not {step}; each works in both directions"),
            ));
        }
        let cells = shape.cells() as i64;
        let wrapped = move |distance: i64| if wrap { distance.rem_euclid(cells) } else { distance };
        let steps = steps.get_ref().iter().map(|&step| wrapped(step)).collect();
        Ok(links(steps, costs, move |a, b| wrapped(b as i64 - a as i64)))
    }

    fn links_of_offsets(
        &self,
        offsets: &[Numbers],
        shape: Grid,
        costs: &[f64],
    ) -> Result<Links, Error> {
        let read = |offset: &Numbers| match offset.get_ref()[..] {
            [0, 0] => Err(self.error(offset, "the offset [0, 0] moves nothing; remove it")),
            [rows, columns] => Ok((rows.unsigned_abs(), columns.unsigned_abs())),
            _ => Err(self.error(offset, "an offset is rows and columns, as in [1, 2]")),
        };
        let offsets = offsets.iter().map(read).collect::<Result<_, _>>()?;
        Ok(links(offsets, costs, move |a, b| {
            let (a, b) = (shape.locate(a), shape.locate(b));
            (a.0.abs_diff(b.0) as u64, a.1.abs_diff(b.1) as u64)
        }))
    }

    fn links_of_edges(
        &self,
        edges: &[Numbers],
        shape: Grid,
        costs: &[f64],
    ) -> Result<Links, Error> {
        let read = |edge: &Numbers| match self.cells(edge, shape.cells())?[..] {
            [a, b] if a != b => Ok((usize::from(a), usize::from(b))),
            _ => Err(self.error(edge, "an edge joins two different cells, as in [0, 1]")),
        };
        let edges = edges.iter().map(read).collect::<Result<_, _>>()?;
        Ok(links(edges, costs, |a, b| (a, b)))
    }

    /// The moves of `[moves]`, in the file's order.
    pub fn named_moves(
        &self,
        table: &Spanned<BTreeMap<String, Numbers>>,
        cells: usize,
    ) -> Result<Vec<NamedMove>, Error> {
        if !(1..=MAX_NAMED_MOVES).contains(&table.get_ref().len()) {
            return Err(self.error(table, format!("`[moves]` lists 1 to {MAX_NAMED_MOVES} moves")));
        }
        let mut moves: Vec<(&String, &Numbers)> = table.get_ref().iter().collect();
        moves.sort_by_key(|(_, sources)| sources.span().start);
        moves.into_iter().map(|(name, sources)| self.named_move(name, sources, cells)).collect()
    }

    fn named_move(&self, name: &str, list: &Numbers, cells: usize) -> Result<NamedMove, Error> {
        check_name(name, "move").map_err(|error| self.locate(list, error))?;
        let sources = self.cells(list, cells)?;
        let fault = if sources.len() != cells {
            format!("has {}, but the board has {cells}", counted(sources.len(), "cell"))
        } else if let Some(missing) = (0..cells).find(|&cell| !sources.contains(&(cell as Cell))) {
            format!("is not a permutation: cell {missing} is missing")
        } else {
            return Ok(NamedMove { name: name.to_owned(), sources });
        };
        Err(self.error(list, format!("the move {} {fault}; list each cell once", quote(name))))
    }

    /// Converts `list` to cell numbers, and checks that each is on a board of `cells` cells.
    fn cells(&self, list: &Numbers, cells: usize) -> Result<Vec<Cell>, Error> {
        let read = |&number: &i64| {
            Cell::try_from(number).ok().filter(|&cell| usize::from(cell) < cells).ok_or_else(|| {
                let last = cells - 1;
                self.error(list, format!("there is no cell {number}; cells count from 0 to {last}"))
            })
        };
        list.get_ref().iter().map(read).collect()
    }
}

/// Joins two cells if their `key`, in either order, is among `entries`. If several entries join them, the cheapest counts.
fn links<K: Eq + Hash + 'static>(
    entries: Vec<K>,
    costs: &[f64],
    key: impl Fn(usize, usize) -> K + 'static,
) -> Links {
    let mut cheapest = HashMap::new();
    for (entry, &cost) in entries.into_iter().zip(costs.iter().chain(std::iter::repeat(&1.0))) {
        cheapest.entry(entry).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
    }
    Box::new(move |a, b| {
        [key(a, b), key(b, a)].iter().filter_map(|key| cheapest.get(key).copied()).reduce(f64::min)
    })
}
