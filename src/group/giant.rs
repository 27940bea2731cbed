//! Telling at a glance that a group has every even rearrangement of the cells that it moves, as most do.
//!
//! By Jordan's theorem, it has if it has one orbit, of n cells, and some member has a cycle of a prime
//! length p with n/2 < p < n − 2. About one member in 1.5 · ln n of such a group shows it.

use super::orbits::Orbits;
use super::permutation::Permutation;

/// The cells of that orbit, if one of `members` is such a proof.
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
