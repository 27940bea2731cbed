//! Reads the moves of a puzzle file. A `[slide]` table becomes the graph of cells on which the
//! blank moves, and a `[moves]` table becomes a list of named permutations.

use std::collections::BTreeMap;

use foldhash::HashSet;
use toml::Spanned;

use super::layout::check_name;
use super::source::{Numbers, PuzzleSource, SlideKeys};
use crate::base::error::Error;
use crate::base::words::{counted, quote};
use crate::board::puzzle::graph::{Cell, Graph, Grid};
use crate::board::puzzle::rules::NamedMove;

const MAX_NAMED_MOVES: usize = 256;

impl SlideKeys {
    pub fn is_ring(&self) -> bool {
        self.wrap.as_ref().is_some_and(|wrap| *wrap.get_ref())
    }
}

impl PuzzleSource {
    /// The graph that `[slide]` describes.
    pub fn graph(&self, slide: &Spanned<SlideKeys>, shape: Grid) -> Result<Graph, Error> {
        let keys = slide.get_ref();
        if let Some(wrap) = keys.wrap.as_ref().filter(|_| keys.is_ring() && keys.steps.is_none()) {
            return Err(self.error(wrap, "`wrap` goes only with `steps`"));
        }
        match (&keys.steps, &keys.offsets, &keys.edges) {
            (Some(steps), None, None) => self.graph_of_steps(steps, keys.is_ring(), shape),
            (None, Some(offsets), None) => self.graph_of_offsets(offsets.get_ref(), shape),
            (None, None, Some(edges)) => self.graph_of_edges(edges.get_ref(), shape),
            _ => Err(self.error(slide, "give exactly one of `steps`, `offsets` and `edges`")),
        }
    }

    fn graph_of_steps(&self, steps: &Numbers, wrap: bool, shape: Grid) -> Result<Graph, Error> {
        if let Some(step) = steps.get_ref().iter().find(|&&step| step < 1) {
            return Err(self.error(
                steps,
                format!("a step is 1 or more, not {step}; each works in both directions"),
            ));
        }
        let cells = shape.cells() as i64;
        let wrapped = |distance: i64| if wrap { distance.rem_euclid(cells) } else { distance };
        let steps: HashSet<i64> = steps.get_ref().iter().map(|&step| wrapped(step)).collect();
        Ok(graph(shape, |a, b| steps.contains(&wrapped(b as i64 - a as i64))))
    }

    fn graph_of_offsets(&self, offsets: &[Numbers], shape: Grid) -> Result<Graph, Error> {
        let read = |offset: &Numbers| match offset.get_ref()[..] {
            [0, 0] => Err(self.error(offset, "the offset [0, 0] moves nothing; remove it")),
            [rows, columns] => Ok((rows.unsigned_abs(), columns.unsigned_abs())),
            _ => Err(self.error(offset, "an offset is rows and columns, as in [1, 2]")),
        };
        let offsets: HashSet<(u64, u64)> = offsets.iter().map(read).collect::<Result<_, _>>()?;
        Ok(graph(shape, |a, b| {
            let (a, b) = (shape.locate(a), shape.locate(b));
            offsets.contains(&(a.0.abs_diff(b.0) as u64, a.1.abs_diff(b.1) as u64))
        }))
    }

    fn graph_of_edges(&self, edges: &[Numbers], shape: Grid) -> Result<Graph, Error> {
        let read = |edge: &Numbers| match self.cells(edge, shape.cells())?[..] {
            [a, b] if a != b => Ok((usize::from(a), usize::from(b))),
            _ => Err(self.error(edge, "an edge joins two different cells, as in [0, 1]")),
        };
        let edges: HashSet<(usize, usize)> = edges.iter().map(read).collect::<Result<_, _>>()?;
        Ok(graph(shape, |a, b| edges.contains(&(a, b))))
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

fn graph(shape: Grid, joined: impl Fn(usize, usize) -> bool) -> Graph {
    Graph::new(shape.cells(), shape.columns, joined)
}
