//! Generates, or *deals*, random starts from which the goal can be reached. The caller may ask for an exact
//! *depth*, which is the length of a shortest solution.
//!
//! If the candidates are few enough to list, each gets a random key and those with the lowest keys are taken,
//! which is a uniform sample. Otherwise the puzzle may have a method of its own. Failing that, random walks
//! from the goal find states at the wanted depth.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::instance::AnyInstance;
use super::numbered::NumberedStates;
use super::prepared::Searchable;
use super::sampler::{Deal, MAX_BOARDS, Sampler, Shortfall};
use super::settings::Solver;
use super::state::StateRef;
use crate::base::error::Error;
use crate::base::report::{Outcome, Side, Stop};
use crate::engine::{Monitor, Reservation};

/// Deals starts for the goal of `instance`. If a limit stops the deal, this returns the starts that
/// were dealt so far, and the cause.
pub(crate) fn deal(
    solver: &Solver,
    instance: &dyn AnyInstance,
    deal: Deal,
) -> Result<(Vec<StateRef>, Option<Stop>), Error> {
    // A depth is a number of moves, and a heuristic for costs may overestimate that.
    let mut solver = solver.clone();
    solver.counts_moves = true;
    solver.choice.heuristic.take_if(|_| instance.has_costs());
    let solver = &solver;
    let job = instance.job(solver)?;
    solver.choice.check_exact("dealing")?;
    let (context, searchable, noun) = (job.context(), job.blind(), job.noun());
    let obstacle = job.backward_obstacle();
    if deal.count > MAX_BOARDS {
        return Err(Error::input(format!(
            "at most {MAX_BOARDS} {noun}s can be dealt at once, not {}",
            deal.count
        )));
    } else if let Some(why) = obstacle.as_ref().filter(|_| deal.depth.is_some()) {
        return Err(Error::unsupported(format!("dealing at a depth is not possible: {why}")));
    }
    let distance = |state| {
        let solver =
            solver.limited(|limits| *limits = limits.remaining(context.started, 0).unobserved());
        match instance.starting_at(state).solve(&solver, None).map_err(Shortfall::Refused)?.outcome
        {
            Outcome::Stopped { cause, .. } => Err(cause.into()),
            outcome => Ok(outcome.length()),
        }
    };
    let limits = context.limits().unobserved();
    let monitor = &Monitor::new(&limits);
    let mut sampler =
        Sampler { deal, monitor, domain: &*job, distance: &distance, draws: 0, dealt: Vec::new() };
    match sample(&mut sampler, &*searchable, obstacle.is_none()) {
        Ok(()) => Ok((sampler.dealt, None)),
        Err(Shortfall::Stopped(cause)) => Ok((sampler.dealt, Some(cause))),
        Err(Shortfall::Refused(_)) if deal.repeats && !sampler.dealt.is_empty() => {
            Ok((sampler.dealt.into_iter().cycle().take(deal.count).collect(), None))
        }
        Err(Shortfall::Refused(error)) => Err(error),
    }
}

fn sample(
    sampler: &mut Sampler,
    searchable: &dyn Searchable,
    can_list: bool,
) -> Result<(), Shortfall> {
    let (memory, domain) = (Reservation::new(sampler.monitor, 0), sampler.domain);
    memory.add_bytes(sampler.deal.count * searchable.erased_bytes() * 3 / 2)?;
    if can_list && pick_from_levels(sampler, searchable)? || domain.deal_unlisted(sampler)? {
        return Ok(());
    }
    let Some(depth) = sampler.deal.depth else {
        let message = format!(
            "the {}s that can reach the goal cannot all be listed; give a depth",
            domain.noun()
        );
        return Err(Shortfall::Refused(Error::unsupported(message)));
    };
    let mut states = searchable.numbered_from_goals(sampler.monitor)?;
    sampler.collect(&mut |sampler| {
        // The states of earlier walks are not needed again.
        states.space().keep_only(&mut [])?;
        walk_away(sampler, &mut *states, depth)
    })
}

/// Lists the candidates, and deals those with the lowest random keys. Returns false if there are
/// too many to list.
fn pick_from_levels(sampler: &mut Sampler, searchable: &dyn Searchable) -> Result<bool, Shortfall> {
    let Sampler { deal, monitor, domain, .. } = *sampler;
    let (most, mut lowest) = (domain.most_listed(deal), BTreeMap::new());
    let (mut listed, mut candidates, mut is_too_many) = (0, 0, most == 0);
    if !is_too_many {
        searchable.levels_from_goals(monitor, &mut |depth, width, states| {
            if deal.depth.is_none_or(|wanted| wanted == depth) {
                candidates += width;
                for state in states {
                    monitor.check()?;
                    let bytes = domain.bytes_of(&*state);
                    lowest.insert((deal.key(&bytes), bytes), state);
                    if lowest.len() > deal.count {
                        lowest.pop_last();
                    }
                }
            }
            listed += width;
            let is_done = deal.depth == Some(depth);
            is_too_many = !is_done && listed > most;
            Ok(if is_done || is_too_many {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        })?;
    }
    if !is_too_many {
        sampler.dealt = lowest.into_values().collect();
        sampler.ensure_enough(candidates as u64)?;
    }
    Ok(!is_too_many)
}

/// Looks for a state at `depth`, by random walks away from the goal.
///
/// Each walk makes as many moves as are still missing, so it cannot overshoot. A search then finds
/// the true distance of its last state. The next walk continues from that state, unless it is
/// nearer to the goal than the state at which the walk began.
fn walk_away(
    sampler: &mut Sampler,
    states: &mut dyn NumberedStates,
    depth: usize,
) -> Result<Option<StateRef>, Shortfall> {
    const WALKS: usize = 100;
    let goals = states.space().roots(Side::Backward);
    let (mut best, mut reached, mut choices) = (goals[sampler.below(goals.len())], 0, Vec::new());
    for _ in 0..WALKS {
        let (mut before, mut here) = (best, best);
        for _ in reached..depth {
            sampler.monitor.check()?;
            states.space().expand(Side::Backward, here, &mut choices)?;
            choices.retain(|edge| edge.to != before);
            let next =
                if choices.is_empty() { before } else { choices[sampler.below(choices.len())].to };
            (before, here) = (here, next);
        }
        match (sampler.distance)(states.state(here))? {
            Some(distance) if distance == depth => return Ok(Some(states.state(here))),
            Some(distance) if (reached..depth).contains(&distance) => {
                (best, reached) = (here, distance)
            }
            _ => {}
        }
    }
    Ok(None)
}
