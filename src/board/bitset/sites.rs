//! Lists a puzzle's *sites*, and the moves between them, for the bitset BFS, a breadth-first search with one
//! bit for each board.
//!
//! That search describes a board by its sequence of tiles and its site. The site is the blank's cell. In a
//! puzzle without a blank, it is the *parity* of the sequence: whether an even or an odd number of swaps
//! sorts it.
//!
//! Each site belongs to one of two bitsets, called halves. Each level is computed from one half
//! into the other, so it never reads what it is writing. If moves are reversible, and every board
//! can be reached only at even depths or only at odd depths, then each board has a bit in just one
//! half. Otherwise the halves are *cumulative*: both have a bit for every board, and each level
//! also copies across the boards that were reached before.

use super::shuffle::{Shift, Shuffle};
use crate::base::multiset::{are_reversible, is_odd};
use crate::board::puzzle::graph::Graph;
use crate::board::puzzle::rules::{BLANK, Code, NamedMove};

#[derive(Clone)]
pub(super) struct BoardSite {
    /// The blank's index in the reading order, if there is a blank.
    pub place: Option<usize>,
    /// Whether the sequences at this site are odd permutations, or `None` if that is not fixed.
    pub is_odd: Option<bool>,
    /// One pair for each move that leads to this site: the index of the site in the other half that
    /// the move comes from, and the index of the shuffle that undoes the move.
    pub moves: Vec<(usize, usize)>,
}

#[derive(Clone)]
pub(super) struct Sites {
    /// The cells whose labels can move, in the order in which they are read to form the sequence.
    pub reading_order: Vec<usize>,
    pub halves: [Vec<BoardSite>; 2],
    pub shuffles: Vec<Shuffle>,
    /// The same shuffles in the form of shifts, if there is a blank.
    pub shifts: Option<Vec<Shift>>,
    pub is_cumulative: bool,
}

impl Sites {
    /// The sites of a puzzle with a blank: one for each cell that the blank can reach.
    ///
    /// With a single root, the halves need not be cumulative in two cases. If the labels are
    /// distinct, every move is one swap, so the parity of a board fixes the parity of its depth. If
    /// the graph is bipartite, the blank's cell does so, whatever the labels.
    pub fn of_blank(graph: &Graph, start: &[Code], blank: usize, many_roots: bool) -> Self {
        let reading_order = reading_order(graph, blank);
        let start_place = reading_order.iter().take_while(|&&cell| cell != blank).count();
        let tiles: Vec<Code> =
            reading_order.iter().map(|&cell| start[cell]).filter(|&code| code != BLANK).collect();
        let (has_parity, is_bipartite) =
            (are_distinct(&tiles) && !many_roots, graph.is_bipartite_around(blank));
        let is_cumulative = many_roots || !(has_parity || is_bipartite);

        // A bipartite graph can be coloured like a chessboard, and the blank changes colour with
        // every move. Unless halves are cumulative, each half then needs the cells of only one
        // colour.
        let steps = graph.distances([blank]);
        let places = [0, 1].map(|half| {
            let is_of_colour = |cell: usize| steps[cell].is_some_and(|steps| steps % 2 == half);
            let in_half = |&place: &usize| {
                is_cumulative || !is_bipartite || is_of_colour(reading_order[place])
            };
            (0..reading_order.len()).filter(in_half).collect::<Vec<_>>()
        });
        let (mut halves, mut shifts) = ([Vec::new(), Vec::new()], Vec::new());
        // The index in `shifts` of each pair (from, to). This is a table rather than a search,
        // because a complete graph has tens of thousands of shifts.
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
                // If a move takes the blank k places, the moving tile passes k - 1 other tiles, and
                // the half changes. So half + place + parity always changes by an even number,
                // which fixes the parity at each site.
                let is_odd =
                    has_parity.then(|| starts_odd ^ ((half + place + start_place) % 2 == 1));
                halves[half].push(BoardSite { place: Some(place), is_odd, moves: moves.collect() });
            }
        }
        let shuffles = shifts.iter().map(|shift| shift.shuffle(tiles.len())).collect();
        Self { reading_order, halves, shuffles, shifts: Some(shifts), is_cumulative }
    }

    /// The sites of a puzzle with named moves. With distinct labels there is one site for each
    /// parity that the moves can produce. Otherwise each half has a single site.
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
        let alternates = !flips.contains(&false)
            && !many_roots
            && are_reversible(shuffles.iter().map(|shuffle| &shuffle.sources[..]));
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

    /// The same sites with every move inverted, or `None` if the moves are reversible anyway.
    pub fn reversed(&self) -> Option<Self> {
        let shuffles = || self.shuffles.iter().map(Shuffle::inverse).collect();
        (self.shifts.is_none()
            && !are_reversible(self.shuffles.iter().map(|shuffle| &shuffle.sources[..])))
        .then(|| Self { shuffles: shuffles(), ..self.clone() })
    }

    /// Splits `board` into the blank's index in the reading order, and the sequence of tiles.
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

/// The cells that the blank can reach, in reading order. A grid is read in lines along its short
/// side, in alternating directions, so that a moving tile passes few others and often none.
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
