//! A map or a maze: a grid of walls and ground, on which a move goes to a neighbouring cell.
//!
//! Cells are numbered row by row. No arcs are stored, only a byte for each cell with a bit for each
//! direction in which it can be left.

use crate::base::cost::{Cost, CostModel};
use crate::base::error::Error;
use crate::base::report::Side;
use crate::base::words::quote;
use crate::engine::DenseGraph;
use crate::text::numbers::whole_number;

/// The name of each direction, and its steps in x and y. The first four are the straight ones.
pub(super) const DIRECTIONS: [(&str, isize, isize); 8] = [
    ("U", 0, -1),
    ("L", -1, 0),
    ("R", 1, 0),
    ("D", 0, 1),
    ("UL", -1, -1),
    ("UR", 1, -1),
    ("DL", -1, 1),
    ("DR", 1, 1),
];

/// What a cell is made of. The low four bits are the cost of stepping onto it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Terrain(u8);

impl Terrain {
    pub const WALL: Self = Self(0);
    pub const FLOOR: Self = Self(1);
    /// Water can be crossed, but can be neither entered from land nor left for it.
    pub const WATER: Self = Self(0x11);

    /// Ground that costs from 1 to 9.
    pub fn ground(cost: u8) -> Self {
        Self(cost)
    }

    pub fn cost(self) -> u8 {
        self.0 & 15
    }

    fn joins(self, other: Self) -> bool {
        self != Self::WALL && other != Self::WALL && (self == Self::WATER) == (other == Self::WATER)
    }
}

/// A map as a file gives it.
#[derive(Clone, Default)]
pub(super) struct Layout {
    pub width: usize,
    pub terrain: Vec<Terrain>,
    /// The cells that the file marks as the start and as goals.
    pub start: Option<u32>,
    pub goals: Vec<u32>,
}

impl Layout {
    pub fn height(&self) -> usize {
        self.terrain.len() / self.width
    }

    /// The x and y of `cell`.
    #[inline]
    pub fn place(&self, cell: u32) -> [u32; 2] {
        [cell % self.width as u32, cell / self.width as u32]
    }

    /// The cell that is `dx` and `dy` from `cell`, if the same terrain covers the rectangle between
    /// them. So a diagonal step cuts no corner.
    pub fn step(&self, cell: u32, dx: isize, dy: isize) -> Option<u32> {
        let [x, y] = self.place(cell).map(|place| place as usize);
        let to_x = x.checked_add_signed(dx).filter(|&x| x < self.width)?;
        let corners =
            [(to_x, y), (x, y.checked_add_signed(dy)?), (to_x, y.checked_add_signed(dy)?)];
        let corners = corners.map(|(x, y)| y * self.width + x);
        let is_open = |&corner: &usize| {
            self.terrain.get(corner).is_some_and(|&other| self.terrain[cell as usize].joins(other))
        };
        corners.iter().all(is_open).then_some(corners[2] as u32)
    }
}

pub(super) struct GridMap {
    pub layout: Layout,
    /// The cost of a diagonal step onto plain floor, or `None` if a cell has only four neighbours.
    pub diagonal: Option<f64>,
    pub costs: CostModel,
    /// For each cell, a bit for each of the [`DIRECTIONS`] that is open.
    exits: Vec<u8>,
    /// For each value of such a byte: what each open step adds to a cell's number, and its ticks.
    steps: Vec<Vec<(i32, Cost)>>,
    arc_count: usize,
}

impl GridMap {
    pub fn new(layout: Layout, diagonal: Option<f64>) -> Result<Self, Error> {
        let step_costs = || [1.0].into_iter().chain(diagonal);
        let costs = CostModel::of_all(step_costs());
        costs.check_holds(8, step_costs())?;
        let directions = &DIRECTIONS[..if diagonal.is_some() { 8 } else { 4 }];
        let exits_of = |cell| {
            let is_open = directions.iter().map(|&(_, dx, dy)| layout.step(cell, dx, dy).is_some());
            is_open.rev().fold(0, |bits, is_open| 2 * bits + u8::from(is_open))
        };
        let exits = Vec::from_iter((0..layout.terrain.len() as u32).map(exits_of));
        let steps_of = |bits: usize| {
            let open = directions.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
            let cost = |dx, dy| costs.ticks(diagonal.filter(|_| dx * dy != 0).unwrap_or(1.0));
            open.map(|(_, &(_, dx, dy))| ((dy * layout.width as isize + dx) as i32, cost(dx, dy)))
                .collect()
        };
        let steps = (0..1 << directions.len()).map(steps_of).collect();
        let arc_count = exits.iter().map(|bits| bits.count_ones() as usize).sum();
        Ok(Self { layout, diagonal, costs, exits, steps, arc_count })
    }

    pub fn has_costs(&self) -> bool {
        self.diagonal.is_some_and(|cost| cost != 1.0)
            || self.layout.terrain.iter().any(|terrain| terrain.cost() > 1)
    }

    /// The cell that `text` names as `x,y`.
    pub fn cell(&self, text: &str) -> Result<u32, Error> {
        let Layout { width, terrain, .. } = &self.layout;
        let parts = text
            .split(|c: char| c.is_whitespace() || ",;()[]".contains(c))
            .filter(|part| !part.is_empty());
        let [Some(x), Some(y)] = Vec::from_iter(parts.take(3).map(whole_number))[..] else {
            return Err(Error::input(format!(
                "{} is not a cell; write x,y, counted from 0 at the top left",
                quote(text)
            )));
        };
        let (cell, height) = (y as usize * width + x as usize, self.layout.height());
        if x as usize >= *width || y as usize >= height {
            Err(Error::input(format!(
                "the cell {x},{y} is outside the map, which is {width} wide and {height} high"
            )))
        } else if terrain[cell] == Terrain::WALL {
            Err(Error::input(format!(
                "the cell {x},{y} is a wall; x counts columns and y rows, from 0 at the top left"
            )))
        } else {
            Ok(cell as u32)
        }
    }
}

impl DenseGraph for GridMap {
    fn node_count(&self) -> usize {
        self.exits.len()
    }

    fn arc_count(&self) -> usize {
        self.arc_count
    }

    #[inline(always)]
    fn arcs(&self, side: Side, cell: u32) -> impl ExactSizeIterator<Item = (u32, Cost)> {
        self.steps[usize::from(self.exits[cell as usize])].iter().map(move |&(offset, ticks)| {
            let other = cell.wrapping_add_signed(offset);
            let entered = if side == Side::Forward { other } else { cell };
            (
                other,
                ticks
                    * Cost::from(
                        self.layout
                            .terrain
                            .get(entered as usize)
                            .map_or(1, |terrain| terrain.cost()),
                    ),
            )
        })
    }
}
