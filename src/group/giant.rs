//! A quick test for a *giant*: a group that contains every even permutation of the cells that it
//! moves. Most puzzles' groups are giants, and a giant's stabiliser chain can be written down
//! directly.
//!
//! By Jordan's theorem, a group is a giant if the n cells that it moves form one orbit, and some
//! member has a cycle of prime length p with n/2 < p < n − 2. In a giant, about one member in 1.5 ·
//! ln n has such a cycle, so a few random members are likely to include one.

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
