//! Lets the tools that work on any kind of problem name, play and draw the moves of a [`Query`].

use std::sync::Arc;

use super::answer::{edge_cost, play, step_on_map};
use super::grid::Terrain;
use super::job::GraphJob;
use super::picture::Picture;
use super::query::{Query, number_of};
use crate::base::error::Error;
use crate::base::problem::Structure;
use crate::solver::Sketch;
use crate::solver::{
    Algorithm, AnyInstance, AnyState, CostRule, GraphSize, InstanceRef, Job, Move, Notation,
    Played, Solver, StateRef, Style,
};

impl AnyInstance for Query {
    fn puzzle_name(&self) -> &str {
        &self.graph.name
    }

    fn start(&self) -> StateRef {
        self.node(self.start)
    }

    fn goal_text(&self) -> String {
        Vec::from_iter(self.goals.iter().map(|&goal| self.network().name(goal))).join(" or ")
    }

    fn is_goal(&self, state: &dyn AnyState) -> bool {
        self.goals.contains(&number_of(state))
    }

    fn starting_at(&self, start: StateRef) -> InstanceRef {
        Arc::new(Self { start: number_of(&*start), ..self.clone() })
    }

    /// A move is named by its direction on a map, and by the node that it leads to in a graph.
    fn step(&self, from: &dyn AnyState, to: &dyn AnyState, _: Notation) -> Result<Move, Error> {
        let (network, ends) = (self.network(), [from, to].map(number_of));
        let step = match network.map() {
            _ if ends.iter().any(|&node| node as usize >= network.numbers()) => None,
            Some(map) => step_on_map(map, ends[0], ends[1]).map(|(name, cost)| (name.into(), cost)),
            None => edge_cost(network, ends[0], ends[1]).map(|cost| (to.to_string(), cost)),
        };
        let (name, cost) =
            step.ok_or_else(|| Error::input(format!("no single move leads from {from} to {to}")))?;
        Ok(Move { name, unambiguous_name: None, cost })
    }

    fn play(&self, answer: &str, _: Option<Notation>) -> (Style, Played) {
        play(self, answer)
    }

    fn job<'a>(&'a self, solver: &'a Solver) -> Result<Box<dyn Job + 'a>, Error> {
        Ok(Box::new(GraphJob::new(self, solver)?))
    }

    fn check_notation(&self, notation: Notation) -> Result<(), Error> {
        let refusal = || {
            Error::unsupported(format!(
                "the `{notation}` notation is for boards; a graph or a map has only one"
            ))
        };
        if notation == Notation::Tile { Ok(()) } else { Err(refusal()) }
    }

    fn has_costs(&self) -> bool {
        self.network().has_costs
    }

    fn cost_rule(&self) -> Option<CostRule> {
        self.graph.cost_rule
    }

    fn graph_size(&self) -> Option<GraphSize> {
        let network = self.network();
        Some(GraphSize {
            nodes: network.nodes,
            edges: network.edges(),
            directed: network.structure == Structure::Directed,
        })
    }

    fn move_separator(&self) -> &'static str {
        if self.network().has_spaces { ", " } else { " " }
    }

    /// IDA* is very slow where many paths lead to each node. Threads help only in wide levels, which
    /// maps and roads do not have.
    fn is_usual(&self, algorithm: Algorithm) -> bool {
        let is_network = self.network().map().is_none() && !self.has_costs();
        algorithm.is_usual(self.has_costs())
            && !algorithm.holds_one_path()
            && (is_network || !algorithm.is_parallel())
    }

    fn sketch(&self) -> Result<Box<dyn Sketch + '_>, Error> {
        Ok(Box::new(
            Picture::new(self)
                .ok_or_else(|| Error::unsupported("a picture of a graph needs --coordinates"))?,
        ))
    }

    fn draw_path(&self, path: &[StateRef]) -> Option<Vec<String>> {
        let layout = &self.network().map()?.layout;
        let symbol = |terrain: &Terrain| match *terrain {
            Terrain::WALL => '█',
            Terrain::FLOOR => ' ',
            Terrain::WATER => '~',
            ground => char::from(b'0' + ground.cost()),
        };
        let mut cells = Vec::from_iter(layout.terrain.iter().map(symbol));
        path.iter().for_each(|state| cells[number_of(&**state) as usize] = '*');
        self.goals.iter().for_each(|&goal| cells[goal as usize] = 'G');
        cells[self.start as usize] = 'S';
        Some(cells.chunks(layout.width).map(String::from_iter).collect())
    }
}
