//! The *used-move bits* of frontier search (Korf, Zhang, Thayer and Hohwald, 2005).
//!
//! A state has a bit for each numbered move that leads back to a state from which it was generated.
//! Those moves are never made. So a search cannot fall back into an older level, and need not keep it.

use crate::base::cost::Cost;
use crate::base::problem::Problem;

/// A bit for each numbered move.
pub(crate) type MoveSet = u16;

/// A state that a move has led to.
pub(crate) struct Child<S> {
    pub state: S,
    /// The index of the state from which the move was made, and the move's number, if it has one.
    pub parent: u32,
    pub number: u32,
    pub cost: Cost,
}

/// Whether a copy of a state costs less than a mispredicted branch or a reference would.
pub(super) const fn is_light<S>() -> bool {
    size_of::<S>() <= size_of::<u128>() && !std::mem::needs_drop::<S>()
}

/// Makes move `number` from each of `states` whose `used` moves do not include it. The results replace
/// the first items of `room`, which grows if it must. Returns how many results there are, and how many
/// states were passed over.
///
/// Neither whether a move is used nor whether it is possible can be predicted, so for light states
/// this branches on neither.
#[inline(always)]
pub(super) fn make_move<P: Problem>(
    problem: &P,
    number: usize,
    states: &[P::State],
    used: &[MoveSet],
    room: &mut Vec<P::State>,
) -> (usize, usize) {
    let (bit, make) = (1 << number, problem.numbered_move_fn(number));
    if !is_light::<P::State>() {
        let unused = states.iter().zip(used).filter(|&(_, used)| used & bit == 0);
        room.clear();
        room.extend(unused.filter_map(|(state, _)| make(state)));
        return (room.len(), used.iter().filter(|&used| used & bit != 0).count());
    }
    room.extend_from_slice(states.get(room.len()..).unwrap_or_default());
    let (room, mut unused, mut made) = (&mut room[..states.len()], 0, 0);
    for (state, used) in states.iter().zip(used) {
        room[unused] = state.clone();
        unused += usize::from(used & bit == 0);
    }
    for index in 0..unused {
        let next = make(&room[index]);
        let is_possible = next.is_some();
        room[made] = next.unwrap_or(room[index].clone());
        made += usize::from(is_possible);
    }
    (made, states.len() - unused)
}

/// Like [`make_move`], for at most 256 `states`, and appends each result with the index of its parent.
/// Returns how many states were passed over.
#[inline(always)]
pub(super) fn add_children<P: Problem>(
    problem: &P,
    number: usize,
    states: &[P::State],
    used: &[MoveSet],
    children: &mut Vec<Child<P::State>>,
) -> usize {
    let (make, mut parents, mut unused) = (problem.numbered_move_fn(number), [0u8; 256], 0);
    for (parent, used) in used.iter().enumerate() {
        parents[unused % 256] = parent as u8;
        unused += usize::from(used & 1 << number == 0);
    }
    for &parent in &parents[..unused] {
        if let Some(state) = make(&states[usize::from(parent)]) {
            children.push(Child { state, parent: parent.into(), number: number as u32, cost: 1 });
        }
    }
    used.len() - unused
}
