//! Keeps the buckets of a search from one end or both, and expands those that come first.
//!
//! Buckets are taken in order of priority, and then of g. If the heuristics are consistent and no move is
//! free, every state that belongs in a bucket is there when its turn comes. A state always has the same
//! estimates, so another copy of it, on either side, can lie only in a bucket with the same estimates.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

use super::bucket::{Bucket, List, Node, Place};
use super::children::Rules;
use super::step::{Expanded, Part, TASK_STATES, Worker, parts, take_unsorted};
use crate::base::cost::{Cost, MAX_COST};
use crate::base::problem::Structure;
use crate::base::report::{Side, Stop};
use crate::engine::estimator::Estimates;
use crate::engine::limits::monitor::Monitor;
use crate::engine::limits::reservation::Reservation;
use crate::engine::moves::{Moves, inverse_bits};
use crate::engine::target::Target;
use crate::platform::threads::map_on_workers;

/// How the search ends if buckets do not suit the problem, so that a search of single states must take
/// over. That is so if a heuristic is not consistent, if a move is free, or if the buckets are tiny.
pub(crate) const UNSUITED: Stop = Stop::Inconsistent;

/// The work of looking at a bucket, counted in looks at a state. The search gives up once its work is
/// [`MOST_WORK`]: so much in all, and so much more for each expansion.
const WORK_PER_BUCKET: u64 = 500;
const MOST_WORK: [u64; 2] = [20_000_000, 300];

/// A step with fewer states stays on one thread.
const WORTH_THREADS: usize = 2048;

/// The problem of an informed search.
pub(crate) struct Informed<'a, S> {
    pub moves: &'a (dyn Moves<S> + Sync),
    pub start: S,
    pub to_goal: &'a (dyn Estimates<S> + Sync),
    pub far_end: FarEnd<'a, S>,
}

pub(crate) enum FarEnd<'a, S> {
    /// For a search from the start alone.
    Test(&'a (dyn Target<S> + Sync)),
    /// The goals, and the heuristic toward the start.
    Goals(Vec<S>, &'a (dyn Estimates<S> + Sync)),
}

/// The priority of a bucket, given its g and its estimates toward the far end and toward its own.
pub(crate) type Priority = fn(Cost, Cost, Cost) -> Option<Cost>;

/// What an algorithm sees of the search.
pub(crate) trait Buckets {
    /// The lowest priority of any open bucket of `side`.
    fn lowest_priority(&self, side: Side) -> Option<Cost>;

    /// How many states the buckets of that priority hold.
    fn waiting(&self, side: Side) -> usize;

    /// The cost of the best solution so far, or `Cost::MAX` if there is none.
    fn best_cost(&self) -> Cost;

    /// The least amount by which the costs of two solutions can differ.
    fn least_gain(&self) -> Cost;

    /// Expands the buckets of `side` with the lowest priority and, among those, the lowest g. No solution
    /// may cost less than `lower_bound`.
    fn expand_first(&mut self, side: Side, lower_bound: Cost) -> Result<(), Stop>;
}

pub(crate) struct BucketSearch<'a, S, const MEMOS: usize> {
    pub(super) rules: Rules<'a, S>,
    pub(super) goal: Option<&'a (dyn Target<S> + Sync)>,
    priority: Priority,
    structure: Structure,
    pub(super) memory: Reservation<'a>,
    workers: Vec<Worker<'a, S, MEMOS>>,
    /// By side: every bucket, open or closed.
    pub(super) buckets: [BTreeMap<Place, Bucket<Node<S, MEMOS>>>; 2],
    /// By side: the priority, the g and the estimates of each open bucket.
    open: [BTreeSet<(Cost, Cost, [Cost; 2])>; 2],
    open_states: usize,
    /// The g of each side at the best meeting, and its state.
    pub(super) best: Option<([Cost; 2], S)>,
    pub(super) dearest_move: Cost,
    work: u64,
}

impl<'a, S: Clone + Eq + Hash + Send + Sync, const MEMOS: usize> BucketSearch<'a, S, MEMOS> {
    /// `MEMOS` is 2 if a heuristic has memos, and otherwise 0.
    pub fn new(
        monitor: &'a Monitor<'a>,
        problem: Informed<'a, S>,
        priority: Priority,
    ) -> Result<Self, Stop> {
        let Informed { moves, start, to_goal, far_end } = problem;
        let (goal, goals, to_start) = match far_end {
            FarEnd::Test(goal) => (Some(goal), Vec::new(), None),
            FarEnd::Goals(goals, to_start) => (None, goals, Some(to_start)),
        };
        let mut samples = vec![start.clone()];
        moves.neighbours(Side::Forward, std::slice::from_ref(&start), &mut samples);
        let inverses = if monitor.costs.is_unit {
            inverse_bits(moves, &samples[..samples.len().min(8)])
        } else {
            Vec::new()
        };
        let rules = Rules { moves, heuristics: [Some(to_goal), to_start], inverses };
        let new_worker = |_| Worker::new(&rules, Reservation::new(monitor, 0));
        let (buckets, open, open_states, best, dearest_move, work) = Default::default();
        let mut search = Self {
            workers: (0..rayon::current_num_threads()).map(new_worker).collect(),
            rules,
            goal,
            priority,
            // Two goals that are an odd distance apart give neighbouring states the same g.
            structure: match moves.structure() {
                Structure::Bipartite if goals.len() > 1 || !monitor.costs.is_unit => {
                    Structure::Undirected
                }
                structure => structure,
            },
            memory: Reservation::new(monitor, moves.heap_bytes_per_state()),
            buckets,
            open,
            open_states,
            best,
            dearest_move,
            work,
        };
        for (side, state) in [(Side::Forward, start)]
            .into_iter()
            .chain(goals.into_iter().map(|goal| (Side::Backward, goal)))
        {
            monitor.check_running()?;
            let memo = |end: usize| {
                search.rules.heuristics[end].and_then(|heuristic| heuristic.memo_of(&state))
            };
            let (place, memos) = (
                search.place_of(&state, 0),
                std::array::from_fn(|end| memo(end).unwrap_or_default()),
            );
            let list = List { nodes: vec![Node { state, memos }], used: 0 };
            search.memory.add_bytes(list.bytes())?;
            search.add(side, place, list, 0)?;
        }
        Ok(search)
    }

    pub(super) fn place_of(&self, state: &S, g: Cost) -> Place {
        Place {
            estimates: self
                .rules
                .heuristics
                .map(|heuristic| heuristic.map_or(0, |heuristic| heuristic.estimate(state))),
            g,
        }
    }

    /// Puts a list, whose bytes have been counted, into its bucket. Its states are `moves` from their end.
    fn add(
        &mut self,
        side: Side,
        place: Place,
        list: List<Node<S, MEMOS>>,
        moves: usize,
    ) -> Result<(), Stop> {
        let [ahead, behind] = ahead_and_behind(side, place);
        if place.g + ahead >= self.best_cost() {
            self.memory.remove_bytes(list.bytes());
            return Ok(());
        }
        let priority = (self.priority)(place.g, ahead, behind).ok_or(UNSUITED)?;
        if self.open[side as usize].insert((priority, place.g, place.estimates)) {
            self.memory.add_bytes(2 * size_of::<(Place, Bucket<S>)>())?;
        }
        self.open_states += list.nodes.len();
        self.memory.add_states(list.nodes.len() as u64)?;
        self.memory.monitor.see_frontier(self.open_states as u64, moves);
        let bucket = self.buckets[side as usize].entry(place).or_default();
        bucket.moves = bucket.moves.max(moves);
        bucket.add(list);
        Ok(())
    }

    /// The places, on its own side and on the other, in which the states at `place` must be looked for.
    fn to_check(&self, side: Side, place: Place, lower_bound: Cost) -> [Vec<Place>; 2] {
        // A move back leads at most two moves' cost lower. With used moves, only an odd cycle does.
        let reach = match self.structure {
            Structure::Directed => MAX_COST,
            _ if self.rules.inverses.is_empty() => 2 * self.dearest_move,
            Structure::Undirected => 1,
            Structure::Bipartite => 0,
        };
        let costs = [
            place.g.saturating_sub(reach)..place.g,
            lower_bound.saturating_sub(place.g)..self.best_cost() - place.g,
        ];
        let places = |side: Side, costs| {
            self.buckets[side as usize]
                .range(place.with_costs(costs))
                .map(|(&place, _)| place)
                .collect()
        };
        [places(side, costs[0].clone()), places(side.opposite(), costs[1].clone())]
    }

    /// Sorts the buckets at `places` by shard.
    fn sort(&mut self, places: &[(Side, Place)]) -> Result<(), Stop> {
        let mut tasks = Vec::new();
        for &(side, place) in places {
            let bucket = self.buckets[side as usize].get_mut(&place).expect("the bucket exists");
            tasks.extend(take_unsorted(bucket).into_iter().map(|lists| (side, place, lists)));
        }
        let memory = &self.memory;
        let sort = |worker: &mut Worker<S, MEMOS>, (side, place, lists)| {
            Ok((side, place, worker.sort(memory, lists)?))
        };
        for (side, place, run) in map_on_workers(&mut self.workers, tasks, sort)? {
            self.buckets[side as usize].entry(place).or_default().runs.push(run);
        }
        Ok(())
    }

    /// Expands the buckets at `places`, and leaves the search as it was.
    fn expand(
        &mut self,
        side: Side,
        places: &[Place],
        lower_bound: Cost,
    ) -> Result<Vec<Expanded<Node<S, MEMOS>>>, Stop> {
        let checked =
            Vec::from_iter(places.iter().map(|&place| self.to_check(side, place, lower_bound)));
        let mut large = Vec::new();
        for (&place, [earlier, opposite]) in places
            .iter()
            .zip(&checked)
            .filter(|(place, _)| self.buckets[side as usize][place].len > TASK_STATES)
        {
            large.extend(earlier.iter().chain([&place]).map(|&place| (side, place)));
            large.extend(opposite.iter().map(|&place| (side.opposite(), place)));
        }
        self.sort(&large)?;

        let (own, other) = (&self.buckets[side as usize], &self.buckets[side.opposite() as usize]);
        let checked = Vec::from_iter(checked.iter().map(|[earlier, opposite]| {
            (
                Vec::from_iter(earlier.iter().map(|place| &own[place])),
                Vec::from_iter(opposite.iter().map(|place| (place.g, &other[place]))),
            )
        }));
        let (mut tasks, mut states) = (Vec::new(), 0);
        for (&place, (earlier, opposite)) in places.iter().zip(&checked) {
            let bucket = &own[&place];
            let read =
                earlier.iter().chain(opposite.iter().map(|(_, bucket)| bucket)).chain([&bucket]);
            self.work += read.map(|bucket| WORK_PER_BUCKET + bucket.len as u64).sum::<u64>();
            states += bucket.len;
            tasks.extend(parts(bucket.len).map(|shards| Part {
                side,
                place,
                shards,
                bucket,
                earlier,
                opposite,
            }));
        }
        // The largest go first, so that the threads end together.
        tasks.sort_by_key(|part| std::cmp::Reverse(part.bucket.len * part.shards.len()));
        let threads = if states < WORTH_THREADS { 1 } else { self.workers.len() };
        let (shared, goal) = ((&self.rules, &self.memory), self.goal);
        let parts = map_on_workers(&mut self.workers[..threads], tasks, |worker, part| {
            worker.expand(shared, goal, part)
        })?;
        Ok(parts.into_iter().flatten().collect())
    }

    /// Empties an open bucket.
    fn close(&mut self, side: Side, place: Place) {
        let bucket = self.buckets[side as usize].get_mut(&place).expect("the bucket exists");
        let old = std::mem::replace(bucket, Bucket { moves: bucket.moves, ..Bucket::default() });
        self.memory.remove_bytes(old.bytes());
        self.memory.remove_states(old.len as u64);
        self.open_states -= old.len;
    }
}

impl<S: Clone + Eq + Hash + Send + Sync, const MEMOS: usize> Buckets
    for BucketSearch<'_, S, MEMOS>
{
    fn lowest_priority(&self, side: Side) -> Option<Cost> {
        self.open[side as usize].first().map(|&(priority, ..)| priority)
    }

    fn waiting(&self, side: Side) -> usize {
        let first = self.open[side as usize]
            .iter()
            .take_while(|key| Some(key.0) == self.lowest_priority(side));
        first
            .map(|&(_, g, estimates)| self.buckets[side as usize][&Place { estimates, g }].len)
            .sum()
    }

    fn best_cost(&self) -> Cost {
        self.best.as_ref().map_or(Cost::MAX, |([forward, backward], _)| forward + backward)
    }

    /// With one goal and no odd cycles, the lengths of two solutions differ by 2 or more.
    fn least_gain(&self) -> Cost {
        if self.structure == Structure::Bipartite && self.goal.is_none() {
            2
        } else {
            self.memory.monitor.costs.step
        }
    }

    fn expand_first(&mut self, side: Side, lower_bound: Cost) -> Result<(), Stop> {
        let open = &mut self.open[side as usize];
        let &(priority, g, _) = open.first().expect("there is an open bucket");
        let first =
            Vec::from_iter(open.iter().copied().take_while(|key| (key.0, key.1) == (priority, g)));
        first.iter().for_each(|key| _ = open.remove(key));
        let first =
            Vec::from_iter(first.into_iter().map(|(_, g, estimates)| Place { estimates, g }));
        let is_promising =
            |place: &Place| place.g + ahead_and_behind(side, *place)[0] < self.best_cost();
        let parts = self.expand(
            side,
            &Vec::from_iter(first.iter().copied().filter(is_promising)),
            lower_bound,
        )?;
        first.into_iter().for_each(|place| self.close(side, place));

        for Expanded { place, closed, children, meeting } in parts {
            if let Some((other_g, node)) =
                meeting.filter(|(other_g, _)| g + other_g < self.best_cost())
            {
                self.best = Some((
                    if side == Side::Forward { [g, other_g] } else { [other_g, g] },
                    node.state,
                ));
            }
            self.memory.add_states(closed.nodes.len() as u64)?;
            let bucket = self.buckets[side as usize].entry(place).or_default();
            let (moves, [ahead, behind]) = (bucket.moves + 1, ahead_and_behind(side, place));
            bucket.add(closed);
            for (child, list) in children {
                let (cost, [next_ahead, next_behind]) =
                    (child.g - g, ahead_and_behind(side, child));
                if cost == 0 || ahead > next_ahead + cost || next_behind > behind + cost {
                    return Err(UNSUITED);
                }
                self.dearest_move = self.dearest_move.max(cost);
                self.add(side, child, list, moves)?;
            }
        }
        let most_work = MOST_WORK[0] + MOST_WORK[1] * self.memory.monitor.expanded();
        if self.work > most_work { Err(UNSUITED) } else { Ok(()) }
    }
}

/// The estimates toward the end that `side` is heading for, and toward its own.
fn ahead_and_behind(side: Side, place: Place) -> [Cost; 2] {
    [place.estimates[side as usize], place.estimates[side.opposite() as usize]]
}
