//! Solves a board whose goal is mostly `?`, which matches any label, by a breadth-first search backward from
//! the goal's *pattern*.
//!
//! The pattern is the goal with `?` taken as one more label. Undoing a move gives the pattern that a board must
//! match one move earlier, so the search ends at the first pattern that the start matches. It visits only the
//! arrangements of the few labels that the goal names, while a forward search would visit whole boards.

use crate::algo::bfs;
use crate::base::report::{Answer, Side};
use crate::board::puzzle::board::{Board, Goal};
use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::rules::{BLANK, Code};
use crate::engine::{Monitor, Moves};

/// `moves` are the puzzle's own, which move any labels in the same way.
pub(super) fn shortest_path<B: Packed>(
    monitor: &Monitor,
    moves: &dyn Moves<B>,
    start: &Board,
    goal: &Goal,
) -> Answer<B> {
    let open = (1..=Code::MAX)
        .find(|&code| !goal.cells.contains(&Some(code)))
        .expect("many cells are open");
    let cells = Vec::from_iter(goal.cells.iter().map(|wanted| wanted.unwrap_or(open)));
    // A move needs the blank, so a goal that does not place it has a pattern for each open cell.
    let with_blank =
        |blank: usize| B::pack(&[&cells[..blank], &[BLANK], &cells[blank + 1..]].concat());
    let patterns = match start.rules.has_blank() && !cells.contains(&BLANK) {
        true => (0..cells.len()).filter(|&cell| cells[cell] == open).map(with_blank).collect(),
        false => vec![B::pack(&cells)],
    };
    let matches = |pattern: &B, board: &B| {
        (0..cells.len()).all(|cell| [open, board.get(cell)].contains(&pattern.get(cell)))
    };

    let (mut path, mut successors) = (vec![B::pack(&start.cells)], Vec::new());
    let is_start = |pattern: &B| matches(pattern, &path[0]);
    let Some(backward) = bfs::backward(monitor, moves, &mut patterns.into_iter(), &is_start)?
    else {
        return Ok(None);
    };
    for pattern in backward.iter().rev().skip(1) {
        moves.neighbours(Side::Forward, &path[path.len() - 1..], &mut successors);
        path.extend(successors.drain(..).find(|next| matches(pattern, next)));
    }
    Ok(Some(path))
}
