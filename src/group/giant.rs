//! A quick test of whether a puzzle's moves can make every *even* permutation (one made by an even number of
//! swaps) of the cells that they move. The set of all permutations that the moves can make, their *group*, is
//! then called a *giant*. Most puzzles' groups are giants. A giant's structure is known, so the slow general
//! algorithm that works out a group's members can be skipped.
//!
//! By Jordan's theorem, a group is a giant if it can take a label from any of the n cells that it moves to
//! any other, and some member has a cycle (cells whose labels it rotates) of prime length p with
//! n/2 < p < n − 2. In a giant, about one member in 1.5 · ln n has such a cycle, so a few random members are
//! likely to include one. If none does, the test proves nothing.

use super::orbits::Orbits;
use super::permutation::Permutation;

/// Returns the cells that the group moves, if one of `members` proves that the group is a giant.
/// `None` proves nothing.
pub(super) fn orbit_of_giant(
    cells: usize,
    orbits: &Orbits,
    mut members: impl Iterator<Item = Permutation>,
) -> Option<Vec<usize>> {
    let moved: Vec<usize> =
        (0..cells).filter(|&cell| orbits.orbit_of(cell).nth(1).is_some()).collect();
    let size = moved.len();
    if size < 8 || moved.iter().any(|&cell| orbits.first_of(cell) != moved[0]) {
        return None;
    }
    let proves = |length: usize| {
        2 * length > size
            && length + 2 < size
            && (2..length).all(|factor| !length.is_multiple_of(factor))
    };
    let is_proof =
        |member: Permutation| moved.iter().any(|&cell| proves(member.cycle_length(cell)));
    members.any(is_proof).then_some(moved)
}
