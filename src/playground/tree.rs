//! Records the first steps of a search as a tree, with the open lists after each step, for the playground
//! web page to draw.
//!
//! A *pass* is one iteration of a search that starts over, such as IDA*. Each pass has its own nodes.

use std::collections::HashMap;
use std::sync::Mutex;

use serde::Serialize;

use super::children::Children;
use crate::base::amount::Amount;
use crate::base::error::Error;
use crate::base::report::Side;
use crate::board::puzzle::{Board, BoardInstance};
use crate::board::solve::to_board;
use crate::engine::{Expansion, OpenNode};
use crate::platform::threads::lock;
use crate::solver::{Algorithm, Setting, Solver, StateRef};

/// The tree has at most this many steps: more than anyone would step through, and few enough to draw.
const MOST_STEPS: usize = 300;
const MOST_NODES: usize = 1_500;

#[derive(Default, Serialize)]
pub(super) struct Tree {
    /// A parent comes before its children.
    pub nodes: Vec<Node>,
    /// By side, the open list before the first step.
    roots: [Vec<usize>; 2],
    pub steps: Vec<Step>,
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
    /// Whether it lies past the bound of its pass, and so is never expanded.
    is_cut: bool,
    is_on_path: bool,
    is_meeting: bool,
}

/// One expansion.
#[derive(Serialize)]
pub(super) struct Step {
    node: usize,
    /// The open list of that node's side afterward, in the order of its turns.
    pub open: Vec<usize>,
    /// The start and end of the range of nodes that this pass has created by then.
    nodes: [usize; 2],
    /// The greatest f, or for iterative deepening the greatest depth, that this pass allows.
    bound: Option<Amount>,
}

/// The solution that the whole search finds, and the index in it of the board at which its sides meet.
#[derive(Clone, Copy, Default)]
pub(super) struct Ending<'a> {
    pub path: &'a [Board],
    pub meeting: Option<usize>,
}

/// An open list just before an expansion. Its first node is the one that is expanded.
type Traced = (Side, Vec<OpenNode<Board>>);

/// Runs the first steps of a search, and returns their tree.
pub(super) fn grow(
    solver: &Solver,
    instance: &BoardInstance,
    ending: Ending,
) -> Result<Tree, Error> {
    let traced = Mutex::new(Vec::<Traced>::new());
    let watcher = |expansion: Expansion<StateRef>| {
        let mut traced = lock(&traced);
        if traced.last().is_none_or(|(_, open)| open.len() < MOST_NODES) {
            let traced = Mutex::new(&mut traced);
            expansion.tell_as(
                &|step| {
                    lock(&traced)
                        .push((step.side, [step.node].into_iter().chain((step.others)()).collect()))
                },
                &to_board,
            );
        }
    };
    let limited = solver.limited(|limits| {
        *limits = limits.clone().within(Some(MOST_STEPS as u64 + 1)).unobserved()
    });
    let result =
        crate::solver::solve(&limited.job(&instance.start, &instance.goal)?, Some(&watcher))?;
    let (traced, children) =
        (std::mem::take(&mut *lock(&traced)), Children::new(solver, instance, &result)?);

    let (tree, numbers, expanded, least_g, first, bound) = Default::default();
    let mut builder = Builder { tree, children, ending, numbers, expanded, least_g, first, bound };
    for side in Side::BOTH
        .into_iter()
        .filter(|&side| side == Side::Forward || result.algorithm.is_two_ended())
    {
        let end = if side == Side::Forward {
            Some(instance.start.clone())
        } else {
            instance.goal.board().or(ending.path.last().cloned())
        };
        let unexpanded = Vec::from_iter(end.map(|board| builder.children.root(side, board)));
        let roots = traced.iter().find(|step| step.0 == side).map_or(&unexpanded, |step| &step.1);
        builder.tree.roots[side as usize] =
            roots.iter().take(MOST_NODES / 2).map(|root| builder.number(side, root)).collect();
    }
    for (at, (side, before)) in traced.iter().enumerate().take(MOST_STEPS) {
        let next = traced[at + 1..].iter().find(|step| step.0 == *side).map(|step| &step.1[..]);
        if builder.tree.nodes.len() < MOST_NODES {
            builder.add_step(*side, before, next);
        }
    }
    Ok(builder.tree)
}

struct Builder<'a> {
    tree: Tree,
    children: Children<'a>,
    ending: Ending<'a>,
    /// The index of each node of this pass, by side, board and parent. A board that is reached again in
    /// another way is another node.
    numbers: HashMap<(usize, Board, Option<usize>), usize>,
    /// The node that was last expanded, by side, board and depth.
    expanded: HashMap<(usize, Board, usize), usize>,
    /// The least g with which each side has reached each board.
    least_g: HashMap<(usize, Board), f64>,
    /// The first node of this pass, and its bound.
    first: usize,
    bound: Option<f64>,
}

impl Builder<'_> {
    /// Adds an expansion, given its side's open list `before` it and, if the trace has that, at its `next` turn.
    fn add_step(
        &mut self,
        side: Side,
        before: &[OpenNode<Board>],
        next: Option<&[OpenNode<Board>]>,
    ) {
        let (parent, has_passes) = (&before[0], self.children.algorithm.holds_one_path());
        if has_passes && parent.moves == 0 {
            self.begin_pass(parent);
        }
        let node = self.number(side, parent);
        let waiting = Vec::from_iter(before[1..].iter().map(|other| self.number(side, other)));
        self.expanded.insert((side as usize, parent.state.clone(), parent.moves), node);

        let mut opened = Vec::new();
        for child in self.children.of(side, parent) {
            if self.is_cut(&child) {
                let number = self.number(side, &child);
                self.tree.nodes[number].is_cut = true;
            } else if has_passes || self.is_new(side, &child) {
                self.number(side, &child);
                opened.push(child);
            }
        }
        let open = match next.filter(|next| !has_passes || next[0].moves > 0) {
            Some(next) => next.iter().map(|other| self.number(side, other)).collect(),
            None => self.last_open_list(side, waiting, &opened),
        };
        let (nodes, bound) = ([self.first, self.tree.nodes.len()], self.bound.map(Amount::new));
        self.tree.steps.push(Step { node, open, nodes, bound });
    }

    /// Raises the bound to the least f that was cut off, or the depth limit by 1.
    fn begin_pass(&mut self, root: &OpenNode<Board>) {
        let cut = self.tree.nodes[self.first..]
            .iter()
            .filter(|node| node.is_cut)
            .filter_map(|node| Some(node.f?.0));
        self.bound = Some(match root.estimate {
            Some((_, f)) => cut.reduce(f64::min).unwrap_or(f),
            None => self.bound.unwrap_or(0.0) + 1.0,
        });
        if !self.tree.steps.is_empty() {
            (self.numbers, self.expanded, self.first) =
                (HashMap::new(), HashMap::new(), self.tree.nodes.len());
        }
    }

    fn is_cut(&self, child: &OpenNode<Board>) -> bool {
        self.bound.is_some_and(|bound| match child.estimate {
            Some((_, f)) => Amount::new(bound).is_below(Amount::new(f)),
            None => child.g >= bound && self.ending.path.last() != Some(&child.state),
        })
    }

    /// Whether a search that remembers its boards would open `child`.
    fn is_new(&self, side: Side, child: &OpenNode<Board>) -> bool {
        let algorithm = self.children.algorithm;
        let reopens = algorithm.takes(Setting::Costs)
            && ![Algorithm::Greedy, Algorithm::Beam].contains(&algorithm);
        self.least_g
            .get(&(side as usize, child.state.clone()))
            .is_none_or(|&g| reopens && Amount::new(child.g).is_below(Amount::new(g)))
    }

    /// The open list after a side's last expansion: those that were `waiting`, and the children that it `opened`.
    fn last_open_list(
        &mut self,
        side: Side,
        mut waiting: Vec<usize>,
        opened: &[OpenNode<Board>],
    ) -> Vec<usize> {
        let mut new = Vec::from_iter(opened.iter().map(|child| self.number(side, child)));
        let (nodes, algorithm) = (&self.tree.nodes, self.children.algorithm);
        waiting.retain(|&old| {
            algorithm.holds_one_path()
                || new.iter().all(|&child| nodes[child].board != nodes[old].board)
        });
        let is_newest_first = !matches!(
            algorithm,
            Algorithm::Bfs
                | Algorithm::Bidir
                | Algorithm::Ucs
                | Algorithm::BidirUcs
                | Algorithm::Beam
        );
        if is_newest_first && !matches!(algorithm, Algorithm::Dfs | Algorithm::Iddfs) {
            new.reverse();
        }
        let mut open = if is_newest_first { [new, waiting] } else { [waiting, new] }.concat();
        if algorithm.takes(Setting::Ties) || algorithm == Algorithm::Nbs {
            let key = |number: usize| {
                (
                    nodes[number].f.unwrap_or(nodes[number].g).0,
                    nodes[number].h.unwrap_or_default().0,
                )
            };
            open.sort_by(|&a, &b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
        }
        open
    }

    /// The index of `node`, which is added if it is new.
    fn number(
        &mut self,
        side: Side,
        OpenNode { state, parent, moves, g, estimate }: &OpenNode<Board>,
    ) -> usize {
        let parent = parent
            .clone()
            .and_then(|parent| self.expanded.get(&(side as usize, parent, moves - 1)).copied());
        let (Ending { path, meeting }, is_backward) = (self.ending, side == Side::Backward);
        *self.numbers.entry((side as usize, state.clone(), parent)).or_insert_with(|| {
            let place = if is_backward { path.len().checked_sub(moves + 1) } else { Some(*moves) };
            let is_own_half = meeting.zip(place).is_none_or(|(meeting, place)| {
                if is_backward { place >= meeting } else { place <= meeting }
            });
            let is_on_path = is_own_half
                && place.and_then(|place| path.get(place)) == Some(state)
                && parent.is_none_or(|parent| self.tree.nodes[parent].is_on_path);
            let (h, f) = estimate.map(|(h, f)| (Amount::new(h), Amount::new(f))).unzip();
            let least = self.least_g.entry((side as usize, state.clone())).or_insert(*g);
            *least = least.min(*g);
            self.tree.nodes.push(Node {
                board: state.to_string(),
                parent,
                is_backward,
                depth: *moves,
                g: Amount::new(*g),
                h,
                f,
                is_cut: false,
                is_on_path,
                is_meeting: is_on_path && place == meeting,
            });
            self.tree.nodes.len() - 1
        })
    }
}
