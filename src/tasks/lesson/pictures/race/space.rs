//! A whole small state space with numbered boards, which logs what a search asks of it.

use std::cell::RefCell;
use std::collections::HashMap;

use serde::Serialize;

use crate::base::problem::{Predecessors, Problem, Structure};
use crate::puzzle::Board;

/// Every board that can be reached from a start, which is board 0. Each move can be undone.
pub struct WholeSpace {
    pub boards: Vec<Board>,
    /// The fewest moves from the start to each board.
    pub depths: Vec<usize>,
    pub neighbours: Vec<Vec<usize>>,
    log: RefCell<Vec<Expansion>>,
}

/// A search listed the neighbours of a board.
#[derive(Serialize)]
pub struct Expansion {
    state: usize,
    is_backward: bool,
}

impl WholeSpace {
    pub fn around(start: &Board) -> Self {
        let (mut boards, mut depths, mut neighbours) = (vec![start.clone()], vec![0], Vec::new());
        let mut numbers = HashMap::from([(start.clone(), 0)]);
        while let Some(board) = boards.get(neighbours.len()) {
            let depth = depths[neighbours.len()];
            let numbered = board.neighbours().into_iter().map(|next| {
                *numbers.entry(next).or_insert_with_key(|next| {
                    boards.push(next.clone());
                    depths.push(depth + 1);
                    boards.len() - 1
                })
            });
            neighbours.push(numbered.collect());
        }
        Self { boards, depths, neighbours, log: RefCell::default() }
    }

    /// The steps since the last call.
    pub fn take_log(&self) -> Vec<Expansion> {
        self.log.take()
    }

    fn expand(&self, step: Expansion, visit: impl FnMut(usize)) {
        self.neighbours[step.state].iter().copied().for_each(visit);
        self.log.borrow_mut().push(step);
    }
}

impl Problem for WholeSpace {
    type State = usize;

    fn successors(&self, &state: &usize, visit: impl FnMut(usize)) {
        self.expand(Expansion { state, is_backward: false }, visit);
    }

    /// BAE* ends sooner in a bipartite space, so the race must know as much as the solver does.
    fn structure(&self) -> Structure {
        let has_move_within_level =
            self.neighbours.iter().zip(&self.depths).any(|(neighbours, &depth)| {
                neighbours.iter().any(|&next| self.depths[next] == depth)
            });
        if has_move_within_level { Structure::Undirected } else { Structure::Bipartite }
    }
}

impl Predecessors for WholeSpace {
    fn predecessors(&self, &state: &usize, visit: impl FnMut(usize)) {
        self.expand(Expansion { state, is_backward: true }, visit);
    }
}
