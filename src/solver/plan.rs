//! Turns the caller's choice of algorithm and heuristic into a list of *stages*: searches to try in order
//! until one gives an answer. It fills in defaults for whatever was not chosen. If the choice does not apply
//! to the problem, the error says what would work.

use super::choice::HeuristicChoice;
use super::job::Job;
use super::stage::Stage;
use super::strategy::Algorithm;
use super::switch::Switch;
use crate::base::error::Error;

/// The stages to try, in order. There is at least one.
pub(crate) fn plan(job: &dyn Job) -> Result<Vec<Stage>, Error> {
    let choice = job.context().solver.choice;
    let algorithm = match choice.algorithm {
        Some(algorithm) => algorithm,
        None if choice.custom_heuristic().is_some() => Algorithm::Astar,
        None if choice.heuristic.is_some() || choice.is_stepwise() => job.default_algorithm(),
        None => return choice.check("").map(|()| job.portfolio()),
    };
    if let Some(why) = obstacle(job, algorithm) {
        let able = Algorithm::EVERY.iter().filter(|&&other| obstacle(job, other).is_none());
        return Err(refusal(algorithm.name(), &why, able.map(|other| other.name()).collect()));
    }
    choice.check("")?;
    if choice.tuning.pruning == Some(Switch::On)
        && let Some(why) = pruning_obstacle(job)
    {
        return Err(Error::unsupported(format!("pruning cannot be on: {why}")));
    }
    job.refine(match choice.heuristic {
        Some(HeuristicChoice::Custom(_)) if algorithm.is_specialised() => {
            return Err(Error::unsupported(format!(
                "`{algorithm}` takes only a built-in heuristic"
            )));
        }
        Some(HeuristicChoice::Custom(custom))
            if algorithm.is_two_ended() && !custom.takes_target =>
        {
            return Err(Error::unsupported(format!(
                "`{algorithm}` takes only a built-in heuristic, or a function of a state \
                 and a target, since it searches from both ends"
            )));
        }
        Some(HeuristicChoice::Custom(custom))
            if custom.takes_target && job.backward_obstacle().is_some() =>
        {
            return Err(Error::unsupported(
                "a heuristic that takes a target needs goals that can be listed",
            ));
        }
        Some(HeuristicChoice::Custom(_)) => Stage::blind(algorithm),
        _ if algorithm.is_informed() => Stage::informed(algorithm, settle_heuristic(job)?),
        _ => Stage::blind(algorithm),
    })
}

/// The built-in heuristic that the caller chose, or else the domain's default.
pub(crate) fn settle_heuristic(job: &dyn Job) -> Result<&'static str, Error> {
    let Some(name) = job.context().solver.choice.built_in_heuristic() else {
        return Ok(job.default_heuristic());
    };
    let offers = job.heuristics();
    let offer = offers.iter().find(|offer| offer.name == name);
    let Some(why) = offer.map_or(Some("it is for another kind of problem"), |offer| offer.obstacle)
    else {
        return Ok(name);
    };
    let able = offers.iter().filter(|offer| offer.obstacle.is_none());
    Err(refusal(name, why, able.map(|offer| offer.name).collect()))
}

/// The reason why `algorithm` does not apply to `job`, or `None` if it does.
fn obstacle(job: &dyn Job, algorithm: Algorithm) -> Option<String> {
    if algorithm.needs_graph() && !job.is_graph() {
        return Some("it needs a graph or a map".into());
    }
    let specialised =
        algorithm.is_specialised().then(|| job.specialised_obstacle(algorithm)).flatten();
    specialised
        .map(String::from)
        .or_else(|| algorithm.is_two_ended().then(|| job.backward_obstacle())?)
}

fn pruning_obstacle(job: &dyn Job) -> Option<&'static str> {
    if job.context().solver.choice.tuning.is_stepwise() {
        Some("an order of moves or a trace follows the textbook's search")
    } else if job.has_costs() {
        Some("it needs moves that all cost 1")
    } else {
        job.specialised_obstacle(Algorithm::Idastar)
    }
}

fn refusal(name: &str, why: &str, able: Vec<&str>) -> Error {
    let able = able.join(", ");
    Error::unsupported(format!("`{name}` cannot serve this puzzle: {why}; use one of {able}"))
}
