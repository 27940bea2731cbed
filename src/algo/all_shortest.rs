//! Every shortest solution, once their length is known.
//!
//! There can be far too many to list, so they are held as layers: layer `d` is the states that lie
//! `d` moves along some shortest solution. Any walk from each layer to the next is one.

use hashbrown::HashSet;

use crate::base::problem::{Predecessors, Problem};
use crate::base::report::{Side, Stop};
use crate::engine::{
    BatchHeuristic, BfsLevels, DepthFirst, Direction, Hasher, Keep, Node, Nowhere, Reservation,
    TwoWay,
};

pub(crate) type Layer<S> = HashSet<S, Hasher>;

/// Grows balls until their radii add up to `length`, and walks back from where they overlap.
/// Without a list of `goals` the forward ball goes all the way.
pub(crate) fn by_levels<P: Predecessors<State: Send + Sync> + Sync>(
    memory: &Reservation,
    problem: &P,
    start: P::State,
    goals: Option<impl Iterator<Item = P::State>>,
    is_goal: impl Fn(&P::State) -> bool,
    length: usize,
) -> Result<Vec<Layer<P::State>>, Stop> {
    let (monitor, two_ended) = (memory.monitor, goals.is_some());
    let (ahead, behind) = (TwoWay(problem, Side::Forward), TwoWay(problem, Side::Backward));
    let mut forward = BfsLevels::new(monitor, ahead, [start], Keep::EveryLevel)?;
    let mut backward =
        BfsLevels::new(monitor, behind, goals.into_iter().flatten(), Keep::EveryLevel)?;
    for _ in 0..length {
        let smaller = if two_ended && backward.width() < forward.width() {
            &mut backward
        } else {
            &mut forward
        };
        smaller.grow_parallel(&Nowhere)?;
    }
    let mut middle = Layer::default();
    if two_ended {
        forward.overlap(&backward, |state| memory.insert(&mut middle, state.clone()).map(drop))?;
    } else {
        middle = select(memory, forward.level(forward.depth()), is_goal)?;
    }

    let mut layers = walk_back(memory, &forward, ahead, middle.clone())?;
    layers.reverse();
    layers.extend(walk_back(memory, &backward, behind, middle)?.into_iter().skip(1));
    Ok(layers)
}

/// The layers from `outermost`, a part of the ball's frontier, in to its centre.
fn walk_back<D: Direction>(
    memory: &Reservation,
    ball: &BfsLevels<D>,
    direction: D,
    outermost: Layer<D::State>,
) -> Result<Vec<Layer<D::State>>, Stop> {
    let mut layers = vec![outermost];
    for depth in (0..ball.depth()).rev() {
        let scratch = Reservation::new(memory.monitor, 0);
        let (mut parents, mut listed) = (Layer::default(), Vec::new());
        for state in &layers[layers.len() - 1] {
            memory.monitor.check()?;
            direction.inward(state, |parent| listed.push(parent));
            listed
                .drain(..)
                .try_for_each(|parent| scratch.insert(&mut parents, parent).map(drop))?;
        }
        layers.push(select(memory, ball.level(depth), |state| parents.contains(state))?);
    }
    Ok(layers)
}

/// Runs IDA*'s last pass to its end.
pub(crate) fn by_depth_first<P: Problem, H: BatchHeuristic<P::State>>(
    memory: &Reservation,
    problem: &P,
    heuristic: &H,
    start: P::State,
    is_goal: impl Fn(&P::State) -> bool,
    length: usize,
) -> Result<Vec<Layer<P::State>>, Stop> {
    let monitor = memory.monitor;
    let mut layers = vec![Layer::default(); length + 1];
    let estimate = heuristic.estimate(&start);
    let pass = DepthFirst {
        monitor,
        problem,
        heuristic,
        is_goal: &is_goal,
        bound: length as u64,
        pruning: None,
        lookahead: None,
        trace: None,
    };
    pass.for_each_path(Node::root(start, estimate), |path| {
        layers
            .iter_mut()
            .zip(path)
            .try_for_each(|(layer, state)| memory.insert(layer, state.clone()).map(drop))
    })?;
    Ok(layers)
}

fn select<'s, S: Clone + Eq + std::hash::Hash + 's>(
    memory: &Reservation,
    states: impl Iterator<Item = &'s S>,
    is_wanted: impl Fn(&S) -> bool,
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
