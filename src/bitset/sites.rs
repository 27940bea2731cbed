//! What a board has besides the order of its tiles, and how moves change that.
//!
//! The bits lie in two halves, and the levels take turns: each is pulled into one half from the
//! other, so a level never reads what it writes. Where moves reverse and every board can be reached
//! only at even depths or only at odd ones, each board lives in one half. Otherwise both halves have
//! room for every board, and each level *carries* the one before it across.

use super::shuffle::{Shift, Shuffle};
use crate::base::multiset::is_odd;
use crate::puzzle::graph::Graph;
use crate::puzzle::rules::{BLANK, Code, NamedMove};

#[derive(Clone)]
pub(super) struct BoardSite {
    /// The blank's index in reading order, if there is a blank.
    pub place: Option<usize>,
    /// Whether the sequences here are odd, if all are alike in that.
    pub is_odd: Option<bool>,
    /// For each move that leads here: the site of the other half that it comes from, and the index
    /// of the shuffle that undoes it.
    pub moves: Vec<(usize, usize)>,
}

#[derive(Clone)]
pub(super) struct Sites {
    /// The cells whose labels can move, in the order in which they are read.
    pub reading_order: Vec<usize>,
    pub halves: [Vec<BoardSite>; 2],
    pub shuffles: Vec<Shuffle>,
    /// Those shuffles as shifts, if there is a blank.
    pub shifts: Option<Vec<Shift>>,
    pub is_cumulative: bool,
}

impl Sites {
    /// A site for each cell of the blank. With distinct labels every move swaps two things, so no
    /// level is carried, on any graph. The same holds on a bipartite graph with any labels.
    pub fn of_blank(graph: &Graph, start: &[Code], blank: usize, many_roots: bool) -> Self {
        let reading_order = reading_order(graph, blank);
        let start_place = reading_order.iter().take_while(|&&cell| cell != blank).count();
        let tiles: Vec<Code> =
            reading_order.iter().map(|&cell| start[cell]).filter(|&code| code != BLANK).collect();
        let (has_parity, is_bipartite) =
            (are_distinct(&tiles) && !many_roots, graph.is_bipartite_around(blank));
        let is_cumulative = many_roots || !(has_parity || is_bipartite);

        // Where colours tell the halves apart, each half has the blank on one colour only.
        let steps = graph.distances([blank]);
        let places = [0, 1].map(|half| {
            let is_of_colour = |cell: usize| steps[cell].is_some_and(|steps| steps % 2 == half);
            let in_half = |&place: &usize| {
                is_cumulative || !is_bipartite || is_of_colour(reading_order[place])
            };
            (0..reading_order.len()).filter(in_half).collect::<Vec<_>>()
        });
        let (mut halves, mut shifts) = ([Vec::new(), Vec::new()], Vec::new());
        // By the shift's two places: a complete graph has tens of thousands.
        let mut numbers = vec![None; tiles.len() * tiles.len()];
        let (starts_odd, mut number) = (is_odd(&tiles), |shift: Shift| {
            *numbers[shift.from * tiles.len() + shift.to].get_or_insert_with(|| {
                shifts.push(shift);
                shifts.len() - 1
            })
        });
        for half in 0..2 {
            for &place in &places[half] {
                let neighbours = graph.neighbours(reading_order[place]);
                let others = places[1 - half].iter().copied().enumerate();
                let moves = others
                    .filter(|&(_, to)| neighbours.contains(&(reading_order[to] as u8)))
                    .map(|(site, to)| (site, number(Shift::of_blank(place, to))));
                // A move flips the half and takes a tile past one fewer than the places it goes, so
                // half + place + parity stays even or odd.
                let is_odd =
                    has_parity.then(|| starts_odd ^ ((half + place + start_place) % 2 == 1));
                halves[half].push(BoardSite { place: Some(place), is_odd, moves: moves.collect() });
            }
        }
        let shuffles = shifts.iter().map(|shift| shift.shuffle(tiles.len())).collect();
        Self { reading_order, halves, shuffles, shifts: Some(shifts), is_cumulative }
    }

    /// With distinct labels, a site for each parity that the moves can make; otherwise just one.
    pub fn of_moves(moves: &[NamedMove], start: &[Code], many_roots: bool) -> Self {
        let moves_cell =
            |&cell: &usize| moves.iter().any(|named| usize::from(named.sources[cell]) != cell);
        let reading_order: Vec<usize> = (0..start.len()).filter(moves_cell).collect();
        let place = |cell: u8| reading_order.partition_point(|&other| other < cell.into()) as u8;
        let shuffle = |named: &NamedMove| Shuffle {
            sources: reading_order.iter().map(|&cell| place(named.sources[cell])).collect(),
        };
        let shuffles: Vec<Shuffle> = moves.iter().map(|named| shuffle(named).inverse()).collect();
        let flips: Vec<bool> = shuffles.iter().map(Shuffle::is_odd).collect();

        let tiles: Vec<Code> = reading_order.iter().map(|&cell| start[cell]).collect();
        let (first, other) = (Some(is_odd(&tiles)), Some(!is_odd(&tiles)));
        let alternates = !flips.contains(&false) && !many_roots && are_reversible(&shuffles);
        let parities = match are_distinct(&tiles) {
            false => [vec![None], vec![None]],
            true if !flips.contains(&true) => [vec![first], vec![first]],
            true if alternates => [vec![first], vec![other]],
            true => [vec![first, other], vec![first, other]],
        };
        let halves = [0, 1].map(|half| {
            let site = |(nth, &is_odd): (usize, &Option<bool>)| {
                let source = |flips: &bool| (nth + usize::from(*flips)) % parities[half].len();
                BoardSite {
                    place: None,
                    is_odd,
                    moves: flips.iter().map(source).zip(0..).collect(),
                }
            };
            parities[half].iter().enumerate().map(site).collect()
        });
        Self {
            reading_order,
            halves,
            shuffles,
            shifts: None,
            is_cumulative: parities[0] == parities[1],
        }
    }

    /// The same sites with every move turned round, unless that changes nothing.
    pub fn reversed(&self) -> Option<Self> {
        let shuffles = || self.shuffles.iter().map(Shuffle::inverse).collect();
        (self.shifts.is_none() && !are_reversible(&self.shuffles))
            .then(|| Self { shuffles: shuffles(), ..self.clone() })
    }

    /// The blank's place, and the sequence of tiles.
    pub fn read(&self, board: &[Code]) -> (Option<usize>, Vec<Code>) {
        let mut tiles: Vec<Code> = self.reading_order.iter().map(|&cell| board[cell]).collect();
        let place = self.shifts.as_ref().and(tiles.iter().position(|&code| code == BLANK));
        place.map(|place| tiles.remove(place));
        (place, tiles)
    }
}

fn are_distinct(tiles: &[Code]) -> bool {
    tiles.iter().enumerate().all(|(at, tile)| !tiles[..at].contains(tile))
}

fn are_reversible(shuffles: &[Shuffle]) -> bool {
    shuffles.iter().all(|shuffle| shuffles.contains(&shuffle.inverse()))
}

/// A grid is read along its short side, there and back, so that a moving tile passes few others
/// and often none.
fn reading_order(graph: &Graph, blank: usize) -> Vec<usize> {
    let steps = graph.distances([blank]);
    let mut cells: Vec<usize> = (0..graph.cells()).filter(|&cell| steps[cell].is_some()).collect();
    if let Some(grid) = graph.grid() {
        cells.sort_by_key(|&cell| {
            let (row, column) = grid.locate(cell);
            let (line, along) =
                if grid.columns > grid.rows { (column, row) } else { (row, column) };
            (line, if line % 2 == 0 { along } else { usize::MAX - along })
        });
    }
    cells
}
