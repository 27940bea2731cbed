//! Records the first steps of a search as a tree, with the open list at each step, for the playground web
//! page to draw.
//!
//! A *pass* is one iteration of a search that starts over, such as IDA*. Each pass has its own
//! nodes.

use std::collections::HashMap;
use std::sync::Mutex;

use serde::Serialize;

use crate::base::amount::Amount;
use crate::base::error::Error;
use crate::base::report::Side;
use crate::board::puzzle::{Board, BoardInstance};
use crate::board::solve::to_board;
use crate::engine::{Expansion, OpenNode};
use crate::platform::threads::lock;
use crate::solver::{Setting, Solver, StateRef};

/// The tree has at most this many steps: more than anyone would step through, and few enough to draw.
const MOST_STEPS: u64 = 300;
const MOST_NODES: usize = 1_500;

#[derive(Default, Serialize)]
pub(super) struct Tree {
    /// A parent comes before its children.
    pub nodes: Vec<Node>,
    pub steps: Vec<Step>,
    /// The index of each node, by side, board, g and parent. A board that is reached again in
    /// another way is another node.
    #[serde(skip)]
    numbers: HashMap<(bool, Board, usize, Option<usize>), usize>,
    /// The node that was last expanded in this pass, by side, board and g.
    #[serde(skip)]
    expanded: HashMap<(bool, Board, usize), usize>,
    /// The first node of this pass.
    #[serde(skip)]
    first: usize,
}

#[derive(Clone, Serialize)]
pub(super) struct Node {
    pub board: String,
    parent: Option<usize>,
    is_backward: bool,
    /// The moves from its side's end.
    depth: usize,
    pub g: Amount,
    pub h: Option<Amount>,
    pub f: Option<Amount>,
    /// Whether the final path has this board, `g` moves from the end at which this side began.
    is_on_path: bool,
}

#[derive(Serialize)]
pub(super) struct Step {
    /// The open list of the side that takes this step. Its first node is about to be expanded.
    pub open: Vec<usize>,
    /// The true length of the open list, which may be too long to list whole.
    frontier: usize,
    /// The start and end of the range of nodes that this pass has created so far.
    nodes: [usize; 2],
}

/// Runs the first steps of a search, and returns their tree. `path` is the path that the same
/// search finds in the end, and its nodes are marked.
pub(super) fn grow(
    solver: &Solver,
    instance: &BoardInstance,
    path: &[Board],
) -> Result<Tree, Error> {
    let tree = Mutex::new(Tree::default());
    let solver =
        solver.limited(|limits| *limits = limits.clone().within(Some(MOST_STEPS)).unobserved());
    let watcher = |expansion: Expansion<StateRef>| {
        expansion.tell_as(&|step| lock(&tree).add(step), &to_board)
    };
    let result =
        crate::solver::solve(&solver.job(&instance.start, &instance.goal)?, Some(&watcher))?;
    let is_whole = result.outcome.any_path().is_some();
    let mut tree = std::mem::take(&mut *lock(&tree));
    for node in &mut tree.nodes {
        node.is_on_path = along(path, node.is_backward, node.depth).as_ref() == Some(&node.board);
    }
    if is_whole {
        tree.finish(path, result.algorithm.takes(Setting::Costs));
    }
    Ok(tree)
}

impl Tree {
    fn add(&mut self, expansion: Expansion<Board>) {
        if self.nodes.len() >= MOST_NODES {
            return;
        }
        let is_backward = expansion.side == Side::Backward;
        let key = (is_backward, expansion.node.state.clone(), expansion.node.moves);
        if expansion.node.moves == 0 && self.expanded.contains_key(&key) {
            (self.numbers, self.expanded, self.first) =
                (HashMap::new(), HashMap::new(), self.nodes.len());
        }
        let listed = std::iter::once(expansion.node).chain((expansion.others)()).take(MOST_NODES);
        let open: Vec<usize> = listed.map(|waiting| self.number(is_backward, waiting)).collect();
        self.expanded.insert(key, open[0]);
        self.steps.push(Step {
            open,
            frontier: expansion.frontier,
            nodes: [self.first, self.nodes.len()],
        });
    }

    /// Adds the node for the last step along the path. The trace shows the open list only before
    /// each expansion, so it misses the children of the last one.
    fn finish(&mut self, path: &[Board], sees_costs: bool) {
        let mut expanded = self.steps.iter().rev().map(|step| step.open[0]);
        let Some(parent) = expanded.find(|&node| self.nodes[node].is_on_path) else { return };
        let Node { is_backward, depth, g, h, is_on_path, .. } = self.nodes[parent];
        let is_new = |board: &String| {
            self.nodes[self.first..]
                .iter()
                .all(|node| node.board != *board || node.is_backward != is_backward)
        };
        if let Some(board) = along(path, is_backward, depth + 1).filter(is_new) {
            let from = if is_backward { path.len() - depth - 2 } else { depth };
            let cost = if sees_costs { path[from].move_cost(&path[from + 1]) } else { 1.0 };
            let h = h.and((depth + 2 == path.len()).then_some(Amount(0.0)));
            self.nodes.push(Node {
                board,
                parent: Some(parent),
                is_backward,
                depth: depth + 1,
                g: Amount::new(g.0 + cost),
                h,
                f: None,
                is_on_path,
            });
        }
    }

    fn number(
        &mut self,
        is_backward: bool,
        OpenNode { state, parent, moves, g, estimate }: OpenNode<Board>,
    ) -> usize {
        let parent =
            parent.and_then(|parent| self.expanded.get(&(is_backward, parent, moves - 1)).copied());
        *self.numbers.entry((is_backward, state, moves, parent)).or_insert_with_key(|key| {
            let (h, f) = estimate.map(|(h, f)| (Amount::new(h), Amount::new(f))).unzip();
            self.nodes.push(Node {
                board: key.1.to_string(),
                parent,
                is_backward,
                depth: moves,
                g: Amount::new(g),
                h,
                f,
                is_on_path: false,
            });
            self.nodes.len() - 1
        })
    }
}

/// The board of `path` that is `moves` from its start, or from its end if `is_backward`.
fn along(path: &[Board], is_backward: bool, moves: usize) -> Option<String> {
    let place = if is_backward { path.len().checked_sub(moves + 1)? } else { moves };
    path.get(place).map(Board::to_string)
}
