//! Finding every shortest solution, once their length is known.
//!
//! There can be far too many to list, so they are held as layers: layer `d` is the states that lie
//! `d` moves along some shortest solution. Any path that goes from each layer to the next is a solution.
//!
//! The layers are found either by breadth-first search from both ends, or by running the last iteration of
//! IDA* to its end.

use std::hash::Hash;
use std::slice;

use hashbrown::HashSet;

use crate::base::report::{Side, Stop};
use crate::engine::{
    BfsLevels, Hasher, Keep, Moves, Nowhere, Pass, Reservation, Target, TreeWalker,
};

pub(crate) type Layer<S> = HashSet<S, Hasher>;

/// Searches breadth first from both ends until the depths add up to `length`, and then walks back
/// from the states where the frontiers meet. Without a list of `goals`, the forward side goes all the way.
pub(crate) fn by_levels<S: Clone + Eq + Hash + Send + Sync>(
    memory: &Reservation,
    moves: &(dyn Moves<S> + Sync),
    start: S,
    goals: Option<Box<dyn Iterator<Item = S> + '_>>,
    goal: &dyn Target<S>,
    length: usize,
) -> Result<Vec<Layer<S>>, Stop> {
    let (monitor, is_two_ended) = (memory.monitor, goals.is_some());
    let mut forward = BfsLevels::from_start(monitor, moves, start, Keep::EveryLevel)?;
    let goals = &mut goals.into_iter().flatten();
    let mut backward = BfsLevels::new(monitor, moves, Side::Backward, goals, Keep::EveryLevel)?;
    for _ in 0..length {
        let is_backward = is_two_ended && backward.width() < forward.width();
        if is_backward { &mut backward } else { &mut forward }.grow_parallel(moves, &Nowhere)?;
    }
    let mut middle = Layer::default();
    if is_two_ended {
        forward
            .overlap(&backward, &mut |state| memory.insert(&mut middle, state.clone()).map(drop))?;
    } else {
        middle = select(memory, forward.level(forward.depth()), &mut |state| goal.includes(state))?;
    }

    let mut layers = walk_back(memory, moves, &forward, middle.clone())?;
    layers.reverse();
    layers.extend(walk_back(memory, moves, &backward, middle)?.into_iter().skip(1));
    Ok(layers)
}

/// The layers from `outermost`, which is a part of the frontier of `levels`, back to its roots.
fn walk_back<S: Clone + Eq + Hash>(
    memory: &Reservation,
    moves: &dyn Moves<S>,
    levels: &BfsLevels<S>,
    outermost: Layer<S>,
) -> Result<Vec<Layer<S>>, Stop> {
    let (mut layers, mut neighbours) = (vec![outermost], Vec::new());
    for depth in (0..levels.depth()).rev() {
        let (outer, scratch) = (&layers[layers.len() - 1], Reservation::new(memory.monitor, 0));
        let mut parents = Layer::default();
        for state in outer.iter().filter(|_| moves.has_predecessors()) {
            memory.monitor.check()?;
            moves.neighbours(levels.side().opposite(), slice::from_ref(state), &mut neighbours);
            neighbours
                .drain(..)
                .try_for_each(|parent| scratch.insert(&mut parents, parent).map(drop))?;
        }
        // Without predecessors, each state of the level has to be expanded again.
        let is_parent = &mut |state: &S| {
            if moves.has_predecessors() {
                return parents.contains(state);
            }
            moves.neighbours(levels.side(), slice::from_ref(state), &mut neighbours);
            neighbours.drain(..).any(|next| outer.contains(&next))
        };
        let layer = select(memory, levels.level(depth), is_parent)?;
        layers.push(layer);
    }
    Ok(layers)
}

/// Runs the last pass of IDA* to its end, and not only to the first goal.
pub(crate) fn by_depth_first<S: Clone + Eq + Hash>(
    memory: &Reservation,
    walker: &dyn TreeWalker<S>,
    length: usize,
) -> Result<Vec<Layer<S>>, Stop> {
    let mut layers = vec![Layer::default(); length + 1];
    let pass = Pass {
        monitor: memory.monitor,
        bound: length as u64,
        pruning: None,
        lookahead: None,
        trace: None,
    };
    pass.for_each_path(walker, &mut |path| {
        layers
            .iter_mut()
            .zip(path)
            .try_for_each(|(layer, state)| memory.insert(layer, state.clone()).map(drop))
    })?;
    Ok(layers)
}

fn select<'s, S: Clone + Eq + Hash + 's>(
    memory: &Reservation,
    states: impl Iterator<Item = &'s S>,
    is_wanted: &mut dyn FnMut(&S) -> bool,
) -> Result<Layer<S>, Stop> {
    let mut layer = Layer::default();
    for (index, state) in states.enumerate() {
        if index % 4096 == 0 {
            memory.monitor.check()?;
        }
        if is_wanted(state) {
            memory.insert(&mut layer, state.clone())?;
        }
    }
    Ok(layer)
}
